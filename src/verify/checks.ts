import { testFindingId } from '../core/result/finding-id.ts';
import type { Checks, Finding, Problem, Result } from '../core/result/result.ts';
import { type Change, describeChange, subjectWithin } from './change/change.ts';
import type { DescribedChange, Subject } from './change/subject.ts';
import type { Ledger } from './findings/ledger.ts';
import { faultOf, splitQuestions, withRulings } from './findings/tests-proof.ts';
import { recheckFindings } from './recheck.ts';
import { challengeEach } from './roles/challenger.ts';
import { type ChangeReview, failedReview, reviewChange, verifiersOf } from './roles/verifiers.ts';
import { workbenchOf } from './roles/workbench.ts';
import type { Agents } from './run/agents.ts';
import type { Run } from './run/run.ts';
import { checkSuite } from './suite-check.ts';
import { addCounterexamples, challengeTests } from './test-findings.ts';
import { inStep } from './verdict.ts';

/** What the checks of a change showed, beside the findings, which are in the ledger. */
export interface ChangeChecks extends Pick<Result, 'notes' | 'tests' | 'unreviewed'> {
  checks: Checks;
}

const NO_REVIEW: ChangeReview = { notes: [], confirmation: null, problems: [], unreviewed: [] };

/** The suite and the verifiers work at the same time, and neither is told what the other finds. Failures are values. */
export async function checkChange(
  run: Run,
  agents: Agents,
  ledger: Ledger,
  change: Change,
  scope: Result['scope'],
): Promise<ChangeChecks> {
  const bench = workbenchOf(run, agents);
  let described: Promise<DescribedChange> | undefined;
  const describe = (): Promise<DescribedChange> =>
    (described ??= bench.runtime().then(() => describeChange(run, change)));
  const present = { claim: change.claim, subject: async (): Promise<Subject> => subjectWithin(await describe()) };
  const ofSuite = ledger.findings.filter(({ tests }) => tests);
  const ofVerifiers = ledger.findings.filter(({ tests }) => !tests);

  async function checkTests() {
    const tested = await checkSuite(run, agents, change.files);
    const suite = { ...tested, questions: splitQuestions(tested.questions, ofSuite) };
    const problems = await recheckFindings(run, bench, ledger, ofSuite, { ...present, suite });

    // Where only tests run, a rewritten test is just shown, since there is no claim that could declare it.
    const raised = suite.questions.filter(
      ({ key, needsRuling }) => agents.hasModel && (scope === 'full' || needsRuling) && !ledger.get(testFindingId(key)),
    );
    await ledger.record(await Promise.all(raised.map((question) => faultOf(question, bench.trees.base))));
    const asked = suite.questions.filter(({ key }) => ledger.get(testFindingId(key))?.state === 'unchallenged');
    problems.push(...(await challengeTests(bench, ledger, asked, describe)));
    problems.push(...(await takeUp(ofSuite.filter(({ tests }) => !asked.some(({ key }) => key === tests?.key)))));
    if (asked.length > 0) await addCounterexamples(await run.ready, bench.trees.base, ledger, asked);

    const ruled = withRulings(suite, (id) => ledger.get(id));
    return { status: suite.status, tests: ruled.tests, problems: [...ruled.problems, ...problems] };
  }

  async function checkClaim(): Promise<ChangeReview> {
    // The verifiers are told to leave open findings alone, so they must learn first which ones now pass their probes.
    const problems = await recheckFindings(run, bench, ledger, ofVerifiers, present);
    problems.push(...(await takeUp(ofVerifiers)));
    if (scope !== 'full') return { ...NO_REVIEW, problems };
    const review = await describe()
      .then((description) => reviewChange(bench, ledger, verifiersOf(run.settings), description))
      .catch((error) => ({ ...failedReview(error), unreviewed: change.files.map(({ path }) => path) }));
    return { ...review, problems: [...problems, ...inStep('verifier', review.problems)] };
  }

  function takeUp(earlier: Finding[]): Promise<Problem[]> {
    return challengeEach(bench, ledger, ledger.unchallengedAmong(earlier), present);
  }

  const [{ status, tests, problems }, review] = await Promise.all([checkTests(), checkClaim()]);
  const { confirmation, unreviewed } = review;
  const checks = { suite: status, confirmation, problems: [...problems, ...review.problems] };
  return {
    checks: { ...checks, dismissed: ledger.dismissed },
    notes: [...review.notes, ...ledger.notes],
    tests,
    unreviewed,
  };
}
