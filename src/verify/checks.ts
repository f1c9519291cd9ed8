/** The checks of a change. Those that find faults replay their earlier findings, record new ones, and only then have them challenged. */

import { messageOf } from '../core/errors.ts';
import { testFindingId } from '../core/result/finding-id.ts';
import type { Checks, Finding, Problem, Result } from '../core/result/result.ts';
import { KILLED } from '../sandbox/supervise.ts';
import type { MeasuredProbe } from '../suite/coverage/measure.ts';
import type { SuiteOutcome, TestQuestion } from '../suite/facts.ts';
import type { Change } from './change/change.ts';
import { CoverageCheck } from './coverage-check.ts';
import type { Ledger } from './findings/ledger.ts';
import { proofOf } from './findings/proof.ts';
import { measurable } from './findings/run-probe.ts';
import { faultOf, splitQuestions, withRulings } from './findings/tests-proof.ts';
import { recheckFindings } from './recheck.ts';
import { challengeEach } from './roles/challenger.ts';
import { ruleOnUnrunCode } from './roles/unchecked.ts';
import { type ChangeReview, failedReview, reviewChange, verifiersOf } from './roles/verifiers.ts';
import type { Agents } from './run/agents.ts';
import type { Run } from './run/run.ts';
import { commitTrees } from './run/target.ts';
import { checkSuite } from './suite-check.ts';
import { addCounterexamples, challengeTests } from './test-findings.ts';
import { awaitsRulingOnCode, withDefaultStep } from './verdict.ts';

type Scope = Result['scope'];

/** The suite and the verifiers work at the same time. A verifier hears of the tests' coverage only once it has confirmed. */
export async function checkChange(
  run: Run,
  agents: Agents,
  ledger: Ledger,
  change: Change,
  scope: Scope,
): Promise<{ checks: Checks } & Pick<Result, 'findings' | 'notes' | 'tests' | 'unreviewed'>> {
  const { files } = change;
  const suite = checkSuite(run, agents, files);
  // Where only tests run, nobody is there to act on a survivor.
  const coverage = CoverageCheck.start(run, { files, suite, refuted: ledger.refuted, plantsFaults: scope === 'full' });
  const [{ status, tests, problems }, review] = await Promise.all([
    suite.then((outcome) => ruleOnTests(run, agents, ledger, change, scope, outcome)),
    checkClaim(run, agents, ledger, change, scope, coverage),
  ]);
  const { confirmation, unreviewed } = review;
  const { findings, notes, dismissed } = ledger;
  const measured = await coverage.finish([...probesOf(findings), ...review.probes]);
  const unfinished = [...problems, ...review.problems, ...measured.problems];
  const checks: Checks = { suite: status, confirmation, ...measured, problems: unfinished, dismissed };
  if (checks.exercise && awaitsRulingOnCode({ ...checks, findings, scope })) {
    checks.exercise.ruling = await ruleOnUnrunCode(agents, await change.subject(), checks).catch((error) => {
      run.progress('challenger', `No challenger ruled on whether the changed code can run. ${messageOf(error)}`);
      return undefined;
    });
  }
  return { checks, findings, notes: [...review.notes, ...notes], tests, unreviewed };
}

/** The proofs that are probes, each with its exit status on head. One that hangs would only hang again. */
function probesOf(findings: Finding[]): MeasuredProbe[] {
  return findings.flatMap((finding) => {
    const proof = proofOf(finding);
    if (proof.kind !== 'probe') return [];
    const exitCode = finding.state === 'fixed' ? 0 : proof.probe.head.exitCode;
    return exitCode === KILLED ? [] : measurable(proof.probe, exitCode);
  });
}

/** Where code cannot judge a rewritten or vanished test, the suite raises a question for a challenger. */
async function ruleOnTests(
  run: Run,
  agents: Agents,
  ledger: Ledger,
  { claim, subject }: Pick<Change, 'claim' | 'subject'>,
  scope: Scope,
  outcome: SuiteOutcome,
): Promise<{ status: Checks['suite']; tests: Result['tests']; problems: Problem[] }> {
  const { base } = commitTrees(run);
  const findingFor = ({ key }: TestQuestion) => ledger.get(testFindingId(key));
  const earlier = ledger.findings.filter(({ tests }) => tests);

  const questions = splitQuestions(outcome.questions, earlier);
  const suite = { ...outcome, questions };
  const problems = await recheckFindings(run, agents, ledger, earlier, { claim, subject, suite });

  // Where only tests run, a rewritten test is just shown, since there is no claim that could declare it.
  const isForChallenger = ({ needsRuling }: TestQuestion) => agents.hasModel && (scope === 'full' || needsRuling);
  const newQuestions = questions.filter((question) => isForChallenger(question) && !findingFor(question));
  await ledger.record(await Promise.all(newQuestions.map((question) => faultOf(question, base))));

  const unruled = questions.filter((question) => findingFor(question)?.state === 'unchallenged');
  problems.push(...(await challengeTests(agents, ledger, unruled, subject)));
  // An earlier finding may await its challenger though the suite no longer raises its question.
  const unraised = earlier.filter(({ tests }) => !unruled.some(({ key }) => key === tests?.key));
  problems.push(...(await challengeEach(agents, ledger, ledger.awaitingRuling(unraised), { subject })));
  if (unruled.length > 0) await addCounterexamples(await run.ready, base, ledger, unruled);

  const ruled = withRulings(suite, (id) => ledger.get(id));
  return { status: suite.status, tests: ruled.tests, problems: [...ruled.problems, ...problems] };
}

/** The verifiers are told to leave open findings alone, so the earlier ones are replayed before they start. */
async function checkClaim(
  run: Run,
  agents: Agents,
  ledger: Ledger,
  change: Change,
  scope: Scope,
  coverage: CoverageCheck,
): Promise<ChangeReview> {
  const earlier = ledger.findings.filter(({ tests }) => !tests);
  const { claim, subject } = change;
  const problems = await recheckFindings(run, agents, ledger, earlier, { claim, subject });
  problems.push(...(await challengeEach(agents, ledger, ledger.awaitingRuling(earlier), { subject })));
  if (scope === 'tests-only') return { notes: [], probes: [], confirmation: null, problems, unreviewed: [] };

  const review = await reviewChange(agents, ledger, verifiersOf(run.settings), change, coverage).catch((error) => ({
    ...failedReview(error),
    unreviewed: change.files.map(({ path }) => path),
  }));
  return { ...review, problems: [...problems, ...withDefaultStep('verifier', review.problems)] };
}
