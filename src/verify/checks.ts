import type { Finding, TestFacts } from '../core/result/result.ts';
import { type Change, changeSubject } from './change/change.ts';
import type { History } from './findings/history.ts';
import { type CurrentChange, mergeFindings, type Rechecked, recheckFindings } from './findings/recheck.ts';
import { type ChangeReview, reviewChange } from './roles/review-change.ts';
import { ruleOnTests } from './roles/test-rulings.ts';
import type { Agents } from './run/agents.ts';
import type { Run } from './run/run.ts';
import { checkSuite } from './suite-check.ts';
import { answerQuestions, questionsToAsk, splitQuestions, testsStillFail } from './test-questions.ts';
import { type Checks, inStep } from './verdict.ts';

interface ChangeChecks extends Checks {
  tests: TestFacts;
  unreviewed: string[];
}

const NO_REVIEW: ChangeReview = { findings: [], notes: [], confirmation: null, problems: [], unreviewed: [] };

/** The suite and the verifiers work at the same time, and neither is told what the other finds. Failures are values. */
export async function checkChange(
  run: Run,
  agents: Agents,
  change: Change,
  history: History,
  scope: Checks['scope'],
): Promise<ChangeChecks> {
  const { claim, files } = change;
  const testFindings = history.findings.filter(({ tests }) => tests);
  const probeFindings = history.findings.filter(({ tests }) => !tests);
  const recheck = (findings: Finding[], testsFail?: CurrentChange['testsFail']): Promise<Rechecked> =>
    recheckFindings(
      run,
      agents,
      { ...history, findings },
      { claim, subject: () => changeSubject(run, change), testsFail },
    );

  async function checkTests() {
    const tested = await checkSuite(run, agents, files);
    const outcome = { ...tested, questions: splitQuestions(tested.questions, testFindings) };
    const questions = agents.hasModel ? questionsToAsk(outcome.questions, testFindings, scope === 'tests-only') : [];
    const earlier = await recheck(testFindings, (finding) => testsStillFail(outcome, finding));
    return { outcome, earlier, rulings: await ruleOnTests(run, agents, change, questions) };
  }

  async function checkClaim() {
    // The verifiers are told to leave open findings alone, so they must learn first which ones now pass their probes.
    const earlier = await recheck(probeFindings);
    const known = [...earlier.findings, ...testFindings];
    return { earlier, review: scope === 'full' ? await reviewChange(run, agents, change, known) : NO_REVIEW };
  }

  const [ofSuite, { earlier, review }] = await Promise.all([checkTests(), checkClaim()]);
  const upheld = ofSuite.rulings.flatMap((ruling) => ('finding' in ruling && ruling.finding) || []);
  const findings = mergeFindings([...earlier.findings, ...ofSuite.earlier.findings], [...upheld, ...review.findings], {
    claim,
    accepted: history.accepted,
  });
  const { suite, tests, problems: ofQuestions } = answerQuestions(ofSuite.outcome, ofSuite.rulings, findings);
  const problems = [
    ...ofQuestions,
    ...inStep('history', [...earlier.problems, ...ofSuite.earlier.problems]),
    ...inStep('verifier', review.problems),
  ];
  return { ...review, suite, tests, findings, problems, scope };
}
