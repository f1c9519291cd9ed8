/** The two checks of a change. Each replays its earlier findings, records new faults, and only then has them challenged. */
import { testFindingId } from '../core/result/finding-id.ts';
import type { Checks, Problem, Result } from '../core/result/result.ts';
import type { TestQuestion } from '../suite/facts.ts';
import type { Change } from './change/change.ts';
import type { Ledger } from './findings/ledger.ts';
import { faultOf, splitQuestions, withRulings } from './findings/tests-proof.ts';
import { recheckFindings } from './recheck.ts';
import { challengeEach } from './roles/challenger.ts';
import { type ChangeReview, failedReview, reviewChange, verifiersOf } from './roles/verifiers.ts';
import type { Agents } from './run/agents.ts';
import type { Run } from './run/run.ts';
import { commitTrees } from './run/target.ts';
import { checkSuite } from './suite-check.ts';
import { addCounterexamples, challengeTests } from './test-findings.ts';
import { inStep } from './verdict.ts';

type Scope = Result['scope'];

/** The suite and the verifiers work at the same time, and neither is told what the other finds. */
export async function checkChange(
  run: Run,
  agents: Agents,
  ledger: Ledger,
  change: Change,
  scope: Scope,
): Promise<{ checks: Checks } & Pick<Result, 'findings' | 'notes' | 'tests' | 'unreviewed'>> {
  const [{ suite, tests, problems }, review] = await Promise.all([
    checkTests(run, agents, ledger, change, scope),
    checkClaim(run, agents, ledger, change, scope),
  ]);
  const { confirmation, unreviewed } = review;
  const { findings, notes, dismissed } = ledger;
  const checks = { suite, confirmation, problems: [...problems, ...review.problems], dismissed };
  return { checks, findings, notes: [...review.notes, ...notes], tests, unreviewed };
}

/** Runs the suite. Where code cannot judge a rewritten or vanished test, the suite raises a question for a challenger. */
async function checkTests(
  run: Run,
  agents: Agents,
  ledger: Ledger,
  change: Change,
  scope: Scope,
): Promise<{ suite: Checks['suite']; tests: Result['tests']; problems: Problem[] }> {
  const { base } = commitTrees(run);
  const findingFor = ({ key }: TestQuestion) => ledger.get(testFindingId(key));
  const earlier = ledger.findings.filter(({ tests }) => tests);

  const outcome = await checkSuite(run, agents, change.files);
  const questions = splitQuestions(outcome.questions, earlier);
  const suite = { ...outcome, questions };
  const problems = await recheckFindings(run, agents, ledger, earlier, { ...change, suite });

  // Where only tests run, a rewritten test is just shown, since there is no claim that could declare it.
  const isForChallenger = ({ needsRuling }: TestQuestion) => agents.hasModel && (scope === 'full' || needsRuling);
  const newQuestions = questions.filter((question) => isForChallenger(question) && !findingFor(question));
  await ledger.record(await Promise.all(newQuestions.map((question) => faultOf(question, base))));

  const unruled = questions.filter((question) => findingFor(question)?.state === 'unchallenged');
  problems.push(...(await challengeTests(agents, ledger, unruled, change.subject)));
  // An earlier finding may await its challenger though the suite no longer raises its question.
  const unraised = earlier.filter(({ tests }) => !unruled.some(({ key }) => key === tests?.key));
  problems.push(...(await challengeEach(agents, ledger, ledger.awaitingRuling(unraised), change)));
  if (unruled.length > 0) await addCounterexamples(await run.ready, base, ledger, unruled);

  const ruled = withRulings(suite, (id) => ledger.get(id));
  return { suite: suite.status, tests: ruled.tests, problems: [...ruled.problems, ...problems] };
}

/** The verifiers are told to leave open findings alone, so the earlier ones are replayed before they start. */
async function checkClaim(
  run: Run,
  agents: Agents,
  ledger: Ledger,
  change: Change,
  scope: Scope,
): Promise<ChangeReview> {
  const earlier = ledger.findings.filter(({ tests }) => !tests);
  const problems = await recheckFindings(run, agents, ledger, earlier, change);
  problems.push(...(await challengeEach(agents, ledger, ledger.awaitingRuling(earlier), change)));
  if (scope === 'tests-only') return { notes: [], confirmation: null, problems, unreviewed: [] };

  const review = await reviewChange(agents, ledger, verifiersOf(run.settings), change).catch((error) => ({
    ...failedReview(error),
    unreviewed: change.files.map(({ path }) => path),
  }));
  return { ...review, problems: [...problems, ...inStep('verifier', review.problems)] };
}
