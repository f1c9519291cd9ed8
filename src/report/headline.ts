import { isOpen } from '../core/result/finding-state.ts';
import { migrated } from '../core/result/migrate.ts';
import type {
  AgentResult,
  AnyResult,
  AuditResult,
  BacktestResult,
  Reason,
  Result,
  Verdict,
} from '../core/result/result.ts';
import { truncate } from '../core/truncate.ts';
import type { ShownVerdict } from './document/parts.ts';
import { count, number } from './figures.ts';
import { inertLine } from './inert.ts';

/** A commit status takes 140 characters, and a line that is cut ends in one more for the ellipsis. */
const LONGEST = 139;

const WHY_SKIPPED = {
  paths: 'nothing was checked, since every changed file is in skip-paths',
  draft: 'nothing is checked until this draft is marked ready for review',
};

export const MEANINGS: Record<Reason, string> = {
  verified: 'the claim withstood an attempt to refute it',
  'tests-broken': 'the change breaks the test suite',
  regression: 'the change breaks something that worked',
  'claim-unmet': 'the code does not do what is claimed',
  contradicted: 'the code contradicts the claim',
  'no-model': 'no model was available',
  'model-error': 'the model could not answer',
  budget: 'the budget ran out',
  timeout: 'time ran out',
  'no-verdict': 'the verifier gave no verdict',
  'bad-evidence': "the verifier's evidence failed its checks",
  disputed: 'no refutation survived its challenge',
  unverifiable: 'the claim could not be checked',
  'no-sandbox': 'the sandbox could not start',
  'setup-failed': 'the project could not be set up',
  'no-tests': 'no test passed',
  'not-tested': 'some tests did not run, or guard nothing',
  'not-exercised': 'too little of the changed code was seen to run',
  skipped: 'nothing was checked',
  'tests-unreadable': 'the test results could not be read',
  'stale-base': 'base could not be built on its own',
  'too-large': 'something is larger than its limit',
  error: 'the run did not finish',
};

/** The result in one line, fit for a commit status. */
export function headline(result: AnyResult, most = LONGEST): string {
  const verdict = shownVerdict(result);
  const change = result.kind === 'change' ? result : null;
  const line = [
    change?.override && `Overridden by ${change.override.by}. `,
    verdict && `${verdict}: `,
    explanation(migrated(result)),
    change?.reused && ' (verdict reused)',
  ];
  return truncate(inertLine(line.filter(Boolean).join('')), most);
}

/** A finished backtest and an agent's report have no verdict. */
export function shownVerdict(result: AnyResult): ShownVerdict | null {
  if (result.kind === 'agent') return result.report ? null : 'INCONCLUSIVE';
  return result.kind === 'backtest' && result.verdict === 'CONFIRMED' ? null : verdictWord(result);
}

export function verdictWord({ verdict, reason }: { verdict: Verdict; reason: Reason }): ShownVerdict {
  return reason === 'skipped' ? 'SKIPPED' : verdict;
}

/** What follows the verdict in a headline. */
export function explanation(result: AnyResult): string {
  switch (result.kind) {
    case 'change':
      return ofChange(result);
    case 'audit':
      return ofAudit(result);
    case 'backtest':
      return ofBacktest(result);
    case 'agent':
      return ofAgent(result);
  }
}

function ofChange({ verdict, reason, scope, tests, findings, skipped }: Result): string {
  if (skipped) return WHY_SKIPPED[skipped];
  if (verdict === 'INCONCLUSIVE') return `${MEANINGS[reason]} (${reason})`;
  if (verdict === 'CONFIRMED') {
    const intended = findings.filter(({ state }) => state === 'intended').length;
    if (scope === 'tests-only') return 'nothing broke (only tests ran)';
    return intended > 0 ? `nothing blocks, with ${count(intended, 'finding')} accepted as intended` : MEANINGS[reason];
  }
  const open = findings.filter(isOpen).length;
  const breaksTests = reason === 'tests-broken' && tests.broken.length > 0;
  const meaning = breaksTests ? `the change breaks ${count(tests.broken.length, 'test')}` : MEANINGS[reason];
  return open > 1 ? `${meaning} (${count(open, 'open finding')})` : meaning;
}

function ofAudit({ verdict, reason, claims }: AuditResult): string {
  const share = (wanted: Verdict) =>
    `${number(claims.filter((claim) => claim.verdict === wanted).length)} of ${count(claims.length, 'claim')}`;
  if (verdict === 'INCONCLUSIVE') return `${MEANINGS[reason]} (${reason}), with ${share('CONFIRMED')} verified`;
  if (verdict === 'CONFIRMED') return `${share('CONFIRMED')} verified`;
  const refuted = claims.some((claim) => claim.verdict === 'REFUTED') ? [`${share('REFUTED')} found false`] : [];
  return [...(reason === 'tests-broken' ? ['the test suite fails'] : []), ...refuted].join(', and ');
}

function ofBacktest({ verdict, reason, changes }: BacktestResult): string {
  const blocked = `${number(changes.filter((change) => change.blocked).length)} of ${count(changes.length, 'change')}`;
  if (verdict === 'CONFIRMED') return `Backtest: the gate would have blocked ${blocked}`;
  return `the backtest is incomplete (${reason}), with ${blocked} blocked so far`;
}

function ofAgent({ agent, report, problems }: AgentResult): string {
  const name = truncate(agent, 64);
  if (!report) return `${name} did not finish (${problems[0]?.reason ?? 'error'})`;
  return `${report.partial ? 'Partial report' : 'Report'} from ${name}`;
}
