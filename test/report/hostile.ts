/** Results in which every text that others write is hostile. Whatever is live in one of them holds "evil". */
import fc from 'fast-check';
import { propertyRuns } from '../support/properties.ts';
import {
  agentRun,
  audit,
  backtest,
  backtestRow,
  change,
  claimResult,
  HEAD,
  REFUTED,
  testFacts,
  usage,
} from './results.ts';

const LIVE = [
  ...[
    '@evil',
    '@evil/team',
    'evil/repo#1',
    '#666',
    'GH-666',
    'é_GH-666',
    ':evil:',
    '$evil$',
    '&#64;evil',
    'a@evil.example',
  ],
  ...['![evil](https://evil.example/a.png)', '[evil](https://evil.example)', '[evil]: https://evil.example'],
  ...['https://evil.example', 'www.evil.example', '<https://evil.example>', '<img src=//evil.example onerror=evil()>'],
  ...[
    '<script>evil()</script>',
    '</script>',
    '</details>',
    '</pre>',
    '</code>',
    '</title>',
    '" evil="',
    '<!-- refuter -->',
  ],
  ...[
    '::error::evil',
    '##[error]evil',
    '#\u200b#[evil]',
    '\u200d::evil::',
    '\x1b]0;evil\x07',
    '\x9b2J',
    '\u202e',
    '\0',
  ],
  ...['*evil*', '_evil_', '~~evil~~', '[^evil]', '- [x] ', '> [!CAUTION]'],
];
const GLUE = [
  ...[
    '`',
    '``',
    '```',
    '\n```\n',
    '~~~',
    '`'.repeat(90),
    '\\',
    '|',
    '\\|',
    ']:',
    '[',
    '!',
    '<',
    '&',
    '#',
    ':',
    '*',
    '_',
  ],
  ...['\n', '\n\n', '\r', '\r\n', '\t', ' ', ' ', '    ', '\u2028', '\u0085', '\u00a0', '\ud800', '\x1b[0m'],
  ...['---', '===', '- ', '1. ', '> ', '# ', 'word', '.', '日本語', '👩‍💻'],
];

export const hostileText = fc
  .array(fc.oneof(fc.constantFrom(...LIVE), fc.constantFrom(...GLUE), fc.string({ unit: 'binary', maxLength: 3 })))
  .map((pieces) => pieces.join(''));

export const EVERYTHING_HOSTILE = LIVE.join('\n');

/** A result of each kind, whose texts come from `next`. */
export function resultsWith(next, length = 2) {
  const list = (make) => Array.from({ length }, make);
  const names = () =>
    list(() => ({
      name: next(),
      message: next(),
      file: next(),
      project: next(),
      log: next(),
      ruling: next(),
      accept: next(),
    }));
  const problems = () => list(() => ({ reason: 'error', message: next() }));
  const fault = () => ({
    reason: 'claim-unmet',
    summary: next(),
    promise: next(),
    evidence: list(() => ({ path: next(), line: 1, quote: next(), side: 'head' })),
    counterexample: {
      files: list(() => ({ path: next(), content: next() })),
      ...{ command: next(), input: next(), expected: next(), actual: next() },
      base: { exitCode: 0, output: next() },
      head: { exitCode: 1, output: next() },
    },
  });
  const finding = (state) => ({
    ...fault(),
    ...{ id: next(), state, resolution: next(), tests: { key: '', names: list(next) } },
    ruling: { upheld: true, reason: next() },
    ...(state === 'intended' && { acceptedBy: { by: next(), reason: next() } }),
  });
  const decision = () => ({
    ...REFUTED,
    ...fault(),
    problems: problems(),
    findings: ['open', 'open', 'unchallenged', 'fixed', 'intended', 'note'].map(finding),
    notes: [
      { ...fault(), why: next() },
      { ...fault(), ruling: { upheld: false, reason: next() } },
    ],
  });
  const tests = testFacts({
    ...{ rewritten: names(), notTested: names(), notices: list(next) },
    projects: list(() => ({ name: next(), path: next(), testCommand: next(), total: 1, failed: 0, skipped: 0 })),
    ...{ broken: names(), preexisting: names(), flaky: names(), proving: names(), removed: names() },
    ...{ command: next(), commonCause: next(), editedScripts: list(next) },
  });
  const agents = [usage('agent', { name: next(), model: next() })];
  const override = { by: next(), reason: next() };
  const claims = list(() => ({ ...claimResult(next(), decision(), 1), source: { path: next(), line: 1 } }));
  const place = () => ({ path: next(), line: 1 });
  const coverage = {
    statements: 2,
    byTests: 1,
    byProbes: 0,
    notRun: [place()],
    unmeasured: [{ path: next(), why: next() }],
  };
  const mutants = { tried: 1, survived: [{ ...place(), from: next(), to: next() }] };
  const files = { gateFiles: list(next), unreviewed: list(next) };
  return [
    change({ ...decision(), claim: next(), tests, coverage, mutants, agents, override, ...files }),
    agentRun({ agent: next(), task: next(), report: { text: next(), patch: next() }, problems: problems(), agents }),
    audit({ ...decision(), findings: [], tests, claims, agents }),
    backtest({ problems: problems(), changes: list(() => backtestRow(HEAD, next(), REFUTED)) }),
  ];
}

export const hostileResults = fc.array(hostileText, { minLength: 7, maxLength: 7 }).map((texts) => {
  let turn = 0;
  return resultsWith(() => texts[turn++ % texts.length]);
});

/** Each draw is four results with hundreds of fields, so fewer draws do. */
export const resultRuns = { ...propertyRuns, numRuns: Math.ceil(propertyRuns.numRuns / 5) };

/** What the Actions runner or a terminal would act on, and the start of a marker. */
export const LIVE_IN_RAW_TEXT = /^\s*::|##\[|<!--|(?![\n\t])[\p{Cc}\p{Cs}\p{Bidi_Control}\u200b\u2028]/mu;
