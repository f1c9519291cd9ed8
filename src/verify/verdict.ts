import { isOpen } from '../core/result/finding-state.ts';
import type { Decision, Evidence, Finding, Note, Override, Problem, RefutationReason } from '../core/result/result.ts';
import type { Settings } from '../core/settings/settings.ts';
import type { SuiteStatus } from '../suite/facts.ts';
import { acceptance } from './findings/table.ts';

/** What the checks of one run showed. */
export interface Checks {
  suite: SuiteStatus;
  /** Earlier runs' and this one's, in any state. */
  findings: Finding[];
  notes: Note[];
  /** A verifier's report that it found nothing new. */
  confirmation: { summary: string; evidence: Evidence[] } | null;
  /** What did not finish, apart from the suite. */
  problems: Problem[];
  /** Under `tests-only`, no verifier was meant to run. */
  scope: 'full' | 'tests-only';
}

const STRONGEST_FIRST: RefutationReason[] = ['regression', 'claim-unmet', 'contradicted'];
const ONLY_TESTS_RAN = 'Only tests ran, and the change breaks none of them.';
const ALL_ACCEPTED = 'Every fault that the verifier found has been accepted as intended.';
const NO_EVIDENCE = { evidence: [], promise: null, counterexample: null };

/** The one place where a verdict is made. */
export function decide(checks: Checks): Decision {
  const { suite, notes, confirmation, scope } = checks;
  const rank = (finding: Finding): number =>
    isOpen(finding) ? STRONGEST_FIRST.indexOf(finding.reason) : STRONGEST_FIRST.length;
  const findings = checks.findings.toSorted((one, other) => rank(one) - rank(other));
  const first = findings.find(isOpen);
  const problems = problemsOf(checks);
  const { evidence, promise, counterexample } = first ?? NO_EVIDENCE;
  const shown = { problems, findings, notes, evidence, promise, counterexample };

  if (suite.kind === 'broken') {
    const summary = [...new Set([suite.summary, first?.summary])].filter(Boolean).join('\n\n');
    return { verdict: 'REFUTED', reason: 'tests-broken', reasons: ['tests-broken'], summary, ...shown };
  }
  if (first) {
    const { reason, summary } = first;
    return { verdict: 'REFUTED', reason, reasons: [reason], summary, ...shown };
  }
  if (problems[0]) {
    const reasons = [...new Set(problems.map(({ reason }) => reason))];
    return { verdict: 'INCONCLUSIVE', reason: problems[0].reason, reasons, summary: problems[0].message, ...shown };
  }
  const summary = confirmation?.summary ?? (scope === 'full' ? ALL_ACCEPTED : ONLY_TESTS_RAN);
  const report = { summary, evidence: confirmation?.evidence ?? [] };
  return { verdict: 'CONFIRMED', reason: 'verified', reasons: ['verified'], ...shown, ...report };
}

/** The verdict of a full run once its findings have changed, or more problems have come to light. */
export function decideAgain(
  earlier: Pick<Decision, 'verdict' | 'reason' | 'summary' | 'evidence' | 'notes'>,
  findings: Finding[],
  problems: Problem[],
): Decision {
  const { verdict, reason, summary, evidence, notes } = earlier;
  const [ofSuite = ''] = summary.split('\n\n');
  return decide({
    suite: reason === 'tests-broken' ? { kind: 'broken', summary: ofSuite } : { kind: 'intact' },
    confirmation: verdict === 'CONFIRMED' ? { summary, evidence } : null,
    findings,
    notes,
    problems,
    scope: 'full',
  });
}

/**
 * Whether the gate lets a verdict through. Two kinds of INCONCLUSIVE are never tolerated, since an author can bring them
 * about: a run that was cancelled, and an earlier finding that could not be checked and so may be open.
 */
export function passes(
  { verdict, reasons, problems = [] }: Pick<Decision, 'verdict' | 'reasons'> & { problems?: Problem[] },
  { failOn, tolerate }: Pick<Settings, 'failOn' | 'tolerate'>,
  isCancelled = false,
): boolean {
  if (verdict === 'CONFIRMED' || failOn === 'never' || reasons[0] === 'skipped') return true;
  if (verdict === 'REFUTED' || isCancelled || problems.some(({ step }) => step === 'history')) return false;
  return failOn === 'refuted' || reasons.every((reason) => tolerate.some((tolerated) => tolerated === reason));
}

export function withAcceptance(finding: Finding, accepted: Record<string, Override>): Finding {
  const acceptedBy = accepted[finding.id];
  return acceptedBy && !finding.acceptedBy ? { ...finding, ...acceptance(acceptedBy), acceptedBy } : finding;
}

export function inStep(step: string, problems: Problem[]): Problem[] {
  return problems.map((problem) => ({ step, ...problem }));
}

export function suiteProblems(suite: SuiteStatus): Problem[] {
  return suite.kind === 'unfinished' ? inStep('suite', [suite.problem, ...(suite.others ?? [])]) : [];
}

/** Every step that did not finish or never ran, each once. A dispute comes last, since it blocks least. */
function problemsOf({ suite, findings, confirmation, problems: others, scope }: Checks): Problem[] {
  // Of two equal problems the first is kept. That must be the history's, which is never tolerated.
  const problems = [...others.filter(({ step }) => step === 'history'), ...suiteProblems(suite), ...others];
  if (scope === 'full' && !confirmation && findings.length + others.length === 0) {
    problems.push({ step: 'verifier', reason: 'no-verdict', message: 'No verifier ran. Run it again.' });
  }
  if (scope === 'tests-only' && suite.kind === 'off') {
    const message = 'Only tests run here, and test-command is none. Set a test command.';
    problems.push({ step: 'suite', reason: 'no-tests', message });
  }
  const distinct = problems.filter(
    (one, index) =>
      index === problems.findIndex((other) => other.reason === one.reason && other.message === one.message),
  );
  const isDispute = ({ reason }: Problem): number => Number(reason === 'disputed');
  return distinct.sort((one, other) => isDispute(one) - isDispute(other));
}
