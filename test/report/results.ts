/** A plain result of each kind, for tests to vary. */
import { noFacts } from '../../src/core/result/no-facts.ts';

export const BASE = 'b'.repeat(40);
export const HEAD = 'c'.repeat(40);
export const LINKS = {
  repositoryUrl: 'https://github.com/acme/shop',
  artifactUrl: 'https://github.com/acme/shop/actions/runs/7/artifacts/42',
  runUrl: 'https://github.com/acme/shop/actions/runs/7',
};

const STARTED = '2026-01-02T03:04:00.000Z';
const RUN = {
  schema: 1,
  head: HEAD,
  agents: [],
  costUsd: 0.12,
  costEstimated: false,
  startedAt: STARTED,
  durationMs: 48_000,
  sandbox: 'bubblewrap',
};

export const CONFIRMED = {
  verdict: 'CONFIRMED',
  reason: 'verified',
  reasons: ['verified'],
  summary: 'Base and head agree on 500 generated inputs.',
  problems: [],
  findings: [],
  notes: [],
  evidence: [{ path: 'src/clamp.js', line: 2, quote: 'return Math.max(value || low, low);', side: 'head' }],
  promise: null,
  counterexample: null,
};

export const finding = (fields = {}) => ({
  id: 'a1b2c3',
  state: 'open',
  reason: 'regression',
  summary: '`clamp(0, -5, 5)` gives -5, because `value || low` takes 0 for a missing value.',
  evidence: CONFIRMED.evidence,
  promise: null,
  counterexample: {
    files: [{ path: 'probe.js', content: 'assert.equal(clamp(0, -5, 5), 0);\n' }],
    command: 'node probe.js',
    base: { exitCode: 0, output: 'ok 1 - keeps zero\n' },
    head: { exitCode: 1, output: '\x1b[31mAssertionError\x1b[39m: -5 !== 0\n' },
    input: 'clamp(0, -5, 5)',
    expected: '0',
    actual: '-5',
  },
  ruling: { upheld: true, reason: 'Callers pass zero.' },
  ...fields,
});

/** A finding whose counterexample differs in these fields. */
export const findingWith = (fields) => finding({ counterexample: { ...finding().counterexample, ...fields } });

/** The decision of these findings, of which the first is open. */
export function refutedBy(...findings) {
  const { reason, summary, evidence, promise, counterexample } = findings[0];
  const shown = { reason, reasons: [reason], summary, evidence, promise, counterexample };
  return { ...CONFIRMED, verdict: 'REFUTED', ...shown, findings };
}

export const REFUTED = refutedBy(finding());

/** One finding in each state, and one that an earlier run already found fixed. */
export const EVERY_STATE = [
  finding(),
  finding({
    id: 'd4e5f6',
    state: 'fixed',
    previousState: 'open',
    summary: 'NaN is lost.',
    resolution: 'Its probe passes.',
  }),
  finding({ id: '0a0b0c', state: 'fixed', previousState: 'fixed', summary: 'Long mended.' }),
  finding({
    id: '778899',
    state: 'intended',
    summary: 'Strings throw.',
    acceptedBy: { by: 'lead', reason: 'Agreed.' },
  }),
  finding({ id: 'ffeedd', state: 'note', summary: 'Infinity wraps.', resolution: 'It now fails on base too.' }),
];

export const NOTE = { summary: 'An old bug.', why: 'Base has it too.', evidence: [], counterexample: null };

export const inconclusive = (reason, message) => ({
  ...CONFIRMED,
  verdict: 'INCONCLUSIVE',
  reason,
  reasons: [reason],
  summary: message,
  problems: [{ reason, message }],
  evidence: [],
});

export const testFacts = (facts = {}) => ({ ...noFacts('npm test'), total: 42, failed: 0, skipped: 0, ...facts });

export const usage = (name, fields = {}) => ({
  name,
  model: 'claude-sonnet-5-6',
  turns: 3,
  inputTokens: 12_345,
  outputTokens: 678,
  costUsd: 0.06,
  costEstimated: false,
  startedAt: STARTED,
  durationMs: 24_000,
  transcript: `transcripts/${name}.jsonl`,
  tokensBehindGate: 4000,
  ...fields,
});

export const change = (fields = {}) => ({
  ...RUN,
  ...CONFIRMED,
  kind: 'change',
  passed: (fields.verdict ?? 'CONFIRMED') === 'CONFIRMED',
  claim: 'Simplify clamp',
  base: BASE,
  uncommitted: false,
  scope: 'full',
  tests: testFacts(),
  gateFiles: [],
  unreviewed: [],
  ...fields,
});

export const agentRun = (fields = {}) => ({
  ...RUN,
  kind: 'agent',
  passed: true,
  agent: 'Explore',
  task: 'Where is clamp used?',
  report: { text: 'Only in the tests.', partial: false },
  problems: [],
  ...fields,
});

export const claimResult = (claim, decision, line) => ({
  ...decision,
  claim,
  source: { path: '.github/refuter-claims.md', line },
  costUsd: 0.04,
});

const UNMET = refutedBy({
  ...findingWith({ base: null }),
  reason: 'claim-unmet',
  promise: 'leaves a value in range alone',
});

export const audit = (fields = {}) => ({
  ...RUN,
  ...UNMET,
  summary: '',
  kind: 'audit',
  passed: false,
  tests: testFacts(),
  claims: [
    claimResult('clamp never exceeds high', CONFIRMED, 3),
    claimResult('clamp leaves a value in range alone', UNMET, 4),
  ],
  ...fields,
});

export const backtestRow = (commit, subject, { verdict, reason, reasons }) => ({
  commit,
  subject,
  verdict,
  reason,
  reasons,
  blocked: verdict !== 'CONFIRMED',
  costUsd: 0.06,
  durationMs: 24_000,
  folder: `changes/${commit}`,
});

export const backtest = (fields = {}) => ({
  ...RUN,
  ...CONFIRMED,
  evidence: [],
  kind: 'backtest',
  passed: true,
  scope: 'full',
  changes: [backtestRow(HEAD, 'Simplify clamp', REFUTED), backtestRow(BASE, 'Add clamp', CONFIRMED)],
  figures: { blockedShare: 0.5, inconclusiveShare: {}, medianCostUsd: 0.06, medianDurationMs: 24_000 },
  ...fields,
});
