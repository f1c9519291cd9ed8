import { blocks, isOpen } from '../core/result/finding-state.ts';
import type { Checks, Decision, Finding, Problem, RefutationReason, Result } from '../core/result/result.ts';
import type { Settings } from '../core/settings/settings.ts';

/** All that a verdict is decided from. It is plain data, so it can be stored, and merged with what other runs showed. */
export type Checked = Checks & Pick<Result, 'findings' | 'notes' | 'scope'>;

const STRONGEST_FIRST: RefutationReason[] = ['regression', 'claim-unmet', 'contradicted'];
const ONLY_TESTS_RAN = 'Only tests ran, and the change breaks none of them.';
const ALL_ACCEPTED = 'Every fault that the verifier found has been accepted as intended.';
const NOT_EXERCISED =
  'No test and no probe ran the changed code, beyond loading its files, so nothing shows that it works. Add a test that calls it.';
const NO_EVIDENCE = { evidence: [], promise: null, counterexample: null };

/** The step of a problem with the findings of earlier runs. Such a problem may hide a refutation, so it is never tolerated. */
export const HISTORY_STEP = 'history';

/** The one place where a verdict is made. */
export function decide(checked: Checked): Decision {
  const { suite, notes, confirmation, scope } = checked;
  const findings = checked.findings.toSorted(strongestFirst);
  const first = findings.find(isOpen);
  const problems = problemsOf(checked);
  const { evidence, promise, counterexample } = first ?? NO_EVIDENCE;
  const shown = { problems, findings, notes, evidence, promise, counterexample };

  if (suite.kind === 'broken') {
    const summary = [suite.summary, first?.summary].filter(Boolean).join('\n\n');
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

/** For a change that no check was made of. */
export function skippedDecision(summary: string, findings: Finding[]): Decision {
  const shown = { problems: [], findings, notes: [], ...NO_EVIDENCE };
  return { verdict: 'INCONCLUSIVE', reason: 'skipped', reasons: ['skipped'], summary, ...shown };
}

/**
 * Whether the gate lets a verdict through. Three kinds of INCONCLUSIVE are never tolerated, since each may hide a
 * refutation: a cancelled run, a fault that awaits its challenger, and an earlier finding that could not be checked.
 */
export function passes(
  { verdict, reasons, problems = [], findings = [] }: Pick<Decision, 'verdict' | 'reasons'> & Partial<Decision>,
  { failOn, tolerate }: Pick<Settings, 'failOn' | 'tolerate'>,
  toleratesNothing = false,
): boolean {
  if (failOn === 'never') return true;
  if (verdict === 'REFUTED' || findings.some(blocks)) return false;
  if (verdict === 'CONFIRMED' || reasons[0] === 'skipped') return true;
  if (toleratesNothing || problems.some(({ step }) => step === HISTORY_STEP)) return false;
  return failOn === 'refuted' || reasons.every((reason) => tolerate.some((tolerated) => tolerated === reason));
}

/** A skipped run has no checks, and neither has a shard of an earlier release, whose summary is its broken suite's. */
export function checksOf({ checks, reason, summary, problems }: Decision & { checks?: Checks }): Checks {
  const suite = reason === 'tests-broken' ? { kind: 'broken' as const, summary } : { kind: 'intact' as const };
  return checks ?? { suite, confirmation: null, problems };
}

export function strongestFirst(one: Finding, other: Finding): number {
  const rank = (finding: Finding): number =>
    isOpen(finding) ? STRONGEST_FIRST.indexOf(finding.reason) : STRONGEST_FIRST.length + Number(!blocks(finding));
  return rank(one) - rank(other);
}

export function withDefaultStep(step: string, problems: Problem[]): Problem[] {
  return problems.map((problem) => ({ step, ...problem }));
}

export function suiteProblems(suite: Checks['suite']): Problem[] {
  if (suite.kind === 'broken') return withDefaultStep('suite', suite.others ?? []);
  return suite.kind === 'unfinished' ? withDefaultStep('suite', [suite.problem, ...(suite.others ?? [])]) : [];
}

/** Only a challenger can still pass this change, by agreeing that its code cannot run in the sandbox. */
export function awaitsRulingOnCode(checked: Omit<Checked, 'notes'>): boolean {
  return passesUnexercised(checked) && !checked.exercise?.ruling;
}

/**
 * The verifiers have finished and nothing refutes the change, but its code was not seen to run. Where no verifier ran,
 * as with no key or in a merge queue, no probe could make up for a test, so only `min-coverage` holds.
 */
function passesUnexercised(checked: Omit<Checked, 'notes'>): boolean {
  const { exercise, confirmation, problems, scope } = checked;
  const wasReviewed =
    scope === 'full' && (confirmation !== null || problems.every(({ reason }) => reason === 'disputed'));
  return wasReviewed && !isRefuted(checked) && exercise?.isExercised === false;
}

function exerciseProblems(checked: Omit<Checked, 'notes'>): Problem[] {
  if (!checked.exercise || isRefuted(checked)) return [];
  const { byTests, statements, minCoverage, ruling } = checked.exercise;
  const share = `The tests ran ${byTests} of ${statements} changed ${statements === 1 ? 'statement' : 'statements'}`;
  const messages = [
    passesUnexercised(checked) && ruling?.upheld !== false && NOT_EXERCISED,
    100 * byTests < minCoverage * statements &&
      `${share}, and min-coverage asks for ${minCoverage}%. Add tests for the rest.`,
  ];
  return messages.flatMap((message) => (message ? { reason: 'not-exercised', message } : []));
}

function isRefuted({ suite, findings }: Pick<Checked, 'suite' | 'findings'>): boolean {
  return suite.kind === 'broken' || findings.some(isOpen);
}

/** Every step that did not finish or never ran, each once. A dispute comes last, since it blocks least. */
export function problemsOf(checked: Omit<Checked, 'notes'>): Problem[] {
  const { suite, findings, confirmation, problems: others, scope } = checked;
  // Of two equal problems the first is kept. That must be the history's, which is never tolerated.
  const ofHistory = others.filter(({ step }) => step === HISTORY_STEP);
  const problems = [
    ...ofHistory,
    ...suiteProblems(suite),
    ...withDefaultStep('coverage', exerciseProblems(checked)),
    ...others,
  ];
  if (scope === 'full' && !confirmation && findings.length + others.length === 0) {
    problems.push({ step: 'verifier', reason: 'no-verdict', message: 'No verifier ran. Run it again.' });
  }
  if (others.length === 0 && findings.some(({ state }) => state === 'unchallenged')) {
    const message = 'A fault has replayed, and no challenger has ruled on it. Run it again.';
    problems.push({ step: 'challenger', reason: 'no-verdict', message });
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
