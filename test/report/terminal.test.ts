import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { headline } from '../../src/report/headline.ts';
import { renderTerminal } from '../../src/report/terminal.ts';
import { hostileResults, LIVE_IN_RAW_TEXT, resultRuns } from './hostile.ts';
import {
  agentRun,
  audit,
  backtest,
  change,
  EVERY_STATE,
  finding,
  findingWith,
  inconclusive,
  NOTE,
  REFUTED,
  refutedBy,
  testFacts,
} from './results.ts';

const plain = (result) => renderTerminal(result, { color: false, out: 'out' });

test('a refutation reads from the verdict down to where the report is', () => {
  const tests = testFacts({ failed: 1, broken: [{ name: 'caps at the top', message: '12\n!== 9' }] });
  expect(plain(change({ ...REFUTED, tests, sandbox: 'none' }))).toBe(`REFUTED: the change breaks something that worked

No sandbox. The change's code ran unconfined, because of the setting \`sandbox: none\`.

Finding a1b2c3 · open · regression
\`clamp(0, -5, 5)\` gives -5, because \`value || low\` takes 0 for a missing value.

  Input     clamp(0, -5, 5)
  Expected  0
  Actual    -5

- src/clamp.js:2: return Math.max(value || low, low);

Counterexample: passes on base, fails (exit 1) on head
    node probe.js

To check a fix, run \`refuter replay out\`; \`--keep\` leaves the probe in your tree as a test.

If this is intended, someone with write access, other than the author, can accept it on the pull request with the comment \`/refuter intended a1b2c3 reason\`.

Suite: npm test · 42 tests, 1 failed

Broken by this change (1):
- caps at the top: 12 !== 9

$0.12 · 48 s · out/report.html
`);
});

test('every finding has its id and state, but for one that was fixed before, and notes are counted', () => {
  const text = plain(change({ ...refutedBy(...EVERY_STATE), notes: [NOTE] }));
  expect(text.match(/(?<=^Finding |^- )\w+ · \w+/gm)).toEqual([
    'a1b2c3 · open',
    'd4e5f6 · fixed',
    '778899 · intended',
    'ffeedd · note',
  ]);
  expect(text).toContain('also has 1 note, which does not block');
});

test("a summary's block of code is indented, and has no fence", () => {
  const summary = 'This throws:\n```js\nif (a) {\n  b();\n}\n```\nIt did not.';
  expect(plain(change({ summary }))).toContain('This throws:\n\n    if (a) {\n      b();\n    }\n\nIt did not.');
});

test('an untested file has its cause, its log and the lines to paste', () => {
  const notTested = [{ name: 'a.py', message: 'No module', log: 'logs/head.log', accept: 'a.py' }];
  expect(plain(change({ tests: testFacts({ notTested }) }))).toMatch(
    /a\.py: No module\n +out\/logs\/head\.log\n.*\nknown-failures:\n {2}- a\.py\n/s,
  );
});

test('a command of several lines keeps its line breaks', () => {
  const tests = testFacts({ command: 'make\nmake test' });
  const text = plain(change({ ...refutedBy(findingWith({ command: 'cd api\nnode probe.js' })), tests }));
  expect(text).toContain('\n    cd api\n    node probe.js\n');
  expect(text).toContain('\n    make\n    make test\n');
});

test.each([REFUTED, inconclusive('not-tested', 'One test guards nothing.')])(
  'a coding agent is told what fails, and nothing of how to loosen the gate: $verdict',
  (decision) => {
    const notTested = [
      { name: 'a.py', message: 'No module', accept: 'a.py' },
      { name: 'b.py', message: 'It vanished' },
    ];
    const problems = [{ reason: 'budget', message: 'Raise max-cost.' }];
    const result = change({ ...decision, problems, tests: testFacts({ notTested }), gateFiles: ['refuter.yml'] });
    const advice = /pull request|\/refuter|known-failures|max-cost|by hand/g;
    expect(new Set(plain(result).match(advice)).size).toBe(5);
    const text = renderTerminal(result, { color: false, out: 'out', reader: 'agent' });
    expect(text).not.toMatch(advice);
    expect(text).toContain('a.py: No module');
    expect(/node probe\.js.*-5 !== 0.*refuter replay out/s.test(text)).toBe(decision === REFUTED);
  },
);

test('a headline is cut to the length that is asked for', () => {
  expect(headline(change(REFUTED), 19)).toBe('REFUTED: the change…');
});

test('a backtest gives the figures, each verdict, and what its reasons mean', () => {
  expect(plain(backtest())).toContain(`
  Would have been blocked  50%
  Inconclusive             0%
  Median cost              $0.06
  Median time              24 s

Commit   Verdict             Gate     Cost   Time  Change
ccccccc  REFUTED regression  blocked  $0.06  24 s  Simplify clamp
bbbbbbb  CONFIRMED           passed   $0.06  24 s  Add clamp

- regression: the change breaks something that worked.
`);
});

test("an audit gives each claim with its line, and an agent's report keeps its lines", () => {
  expect(plain(audit())).toContain('REFUTED claim-unmet  .github/refuter-claims.md:4  clamp leaves a value in range');
  expect(plain(agentRun({ report: { text: 'One\ntwo\n\n- a\n  - b' } }))).toContain('\nOne\ntwo\n\n- a\n  - b\n');
});

test('colour is only added when asked for', () => {
  const coloured = renderTerminal(change(REFUTED), { color: true, out: 'out' });
  expect(coloured).toContain('\x1b[1;31mREFUTED\x1b[0m');
  expect(stripVTControlCharacters(coloured)).toBe(plain(change(REFUTED)));
});

test.each([
  [change(), 'CONFIRMED: the claim withstood an attempt to refute it'],
  [change({ scope: 'tests-only' }), 'CONFIRMED: nothing broke (only tests ran)'],
  [change(inconclusive('no-model', '')), 'INCONCLUSIVE: no model was available (no-model)'],
  [
    change({ ...REFUTED, override: { by: 'lead' } }),
    'Overridden by lead. REFUTED: the change breaks something that worked',
  ],
  [change(refutedBy(finding(), finding())), 'REFUTED: the change breaks something that worked (2 open findings)'],
  [change({ reused: { startedAt: '' } }), 'CONFIRMED: the claim withstood an attempt to refute it (verdict reused)'],
  [
    change({ ...inconclusive('skipped', ''), skipped: 'draft' }),
    'SKIPPED: nothing is checked until this draft is marked ready for review',
  ],
  [audit({ reason: 'tests-broken' }), 'REFUTED: the test suite fails, and 1 of 2 claims found false'],
  [audit(inconclusive('budget', '')), 'INCONCLUSIVE: the budget ran out (budget), with 1 of 2 claims verified'],
])('the headline says what happened: %#', (result, expected) => {
  expect(headline(result)).toBe(expected);
});

test('no text steers the terminal or the runner, and a headline fits a commit status', () => {
  const property = fc.property(hostileResults, (results) => {
    for (const result of results) {
      const coloured = renderTerminal(result, { color: true, out: 'out' });
      const ownColours = ['0', '1', '2', '1;31', '1;32', '1;33'].map((code) => `\x1b[${code}m`);
      expect(ownColours.reduce((text, code) => text.replaceAll(code, '¦'), coloured)).not.toMatch(LIVE_IN_RAW_TEXT);
      expect(plain(result)).not.toMatch(LIVE_IN_RAW_TEXT);
      expect(headline(result)).not.toMatch(LIVE_IN_RAW_TEXT);
      expect(headline(result)).toMatch(/^.{1,140}$/);
    }
  });
  fc.assert(property, resultRuns);
});
