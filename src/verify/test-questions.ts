/** What the suite's questions come to, once challengers and earlier findings have answered them. It runs nothing. */

import { isOpen } from '../core/result/finding-state.ts';
import type { Finding, Problem, TestFacts, TestName } from '../core/result/result.ts';
import type { SuiteOutcome, SuiteStatus, TestQuestion } from '../suite/facts.ts';
import { firstNames } from './roles/test-findings.ts';
import type { TestRuling } from './roles/test-rulings.ts';
import { inStep, suiteProblems } from './verdict.ts';

interface AnsweredSuite {
  suite: SuiteStatus;
  tests: TestFacts;
  problems: Problem[];
}

/**
 * A question covers a whole test file, while an earlier finding covers only the tests that it names. This splits off the
 * other tests as a question of their own, so that accepting one rewritten test does not accept the next.
 */
export function splitQuestions(questions: TestQuestion[], earlier: Finding[]): TestQuestion[] {
  return questions.flatMap((question) => {
    const settled = earlier.flatMap(({ tests }) => (tests?.key.split('\n')[0] === question.key ? tests : []));
    if (settled.length === 0) return question;
    const parts = settled.map(({ key, names }) => ({
      ...question,
      key,
      tests: question.tests.filter(({ name }) => names.includes(name)),
    }));
    const tests = question.tests.filter(({ name }) => !settled.some(({ names }) => names.includes(name)));
    const key = [question.key, ...tests.map(({ name }) => name)].join('\n');
    const details = `Rule only on the tests that are listed above. The others are settled.\n\n${question.details}`;
    return [...parts, { ...question, key, tests, details }].filter((part) => part.tests.length > 0);
  });
}

/**
 * The questions for a challenger. One that an earlier finding stands for is not asked again. Where only tests run, a
 * rewritten test is just shown, since there is no claim that could declare it.
 */
export function questionsToAsk(questions: TestQuestion[], earlier: Finding[], testsOnly: boolean): TestQuestion[] {
  return questions.filter(
    (question) => !findingFor(question, earlier) && (!testsOnly || question.kind === 'fails-differently'),
  );
}

/** Whether the tests of an earlier finding still fail on head. Null when the suite did not get far enough to tell. */
export function testsStillFail({ status, facts, questions }: SuiteOutcome, { tests }: Finding): boolean | null {
  const isAmong = (list: TestName[]): boolean => list.some(({ name }) => tests?.names.includes(name));
  if (questions.some(({ key }) => key === tests?.key) || isAmong([...facts.broken, ...facts.rewritten])) return true;
  if (status.kind === 'intact') return false;
  const ranToItsEnd = facts.total !== null && suiteProblems(status).every(({ reason }) => reason === 'not-tested');
  return ranToItsEnd && !isAmong(facts.notTested) ? false : null;
}

/** `findings` are all of the run's, with those that the rulings made. */
export function answerQuestions(outcome: SuiteOutcome, rulings: TestRuling[], findings: Finding[]): AnsweredSuite {
  const answered: AnsweredSuite = { suite: outcome.status, tests: outcome.facts, problems: [] };
  for (const question of outcome.questions) {
    const finding = findingFor(question, findings);
    const asked = rulings.find((ruling) => ruling.question === question);
    const failsDifferently = question.kind === 'fails-differently';
    if (finding && isOpen(finding)) {
      if (failsDifferently) markBroken(answered, finding.summary);
    } else if (asked && 'problem' in asked) {
      answered.problems.push(...inStep('challenger', [asked.problem]));
    } else if (finding || asked) {
      answered.tests = letPass(answered.tests, question, finding?.resolution ?? asked?.ruling.reason);
    } else if (failsDifferently) {
      answered.problems.push(unjudged(question));
    }
  }
  return answered;
}

function findingFor({ key }: TestQuestion, findings: Finding[]): Finding | undefined {
  return findings.find(({ tests }) => tests?.key === key);
}

function markBroken(answered: AnsweredSuite, summary: string): void {
  const { suite } = answered;
  answered.problems.push(...suiteProblems(suite));
  if (suite.kind !== 'broken') answered.suite = { kind: 'broken', summary };
}

function letPass(facts: TestFacts, { kind, tests }: TestQuestion, ruling: string | undefined): TestFacts {
  const isAsked = (test: TestName): boolean =>
    tests.some((asked) => (['name', 'file', 'scope', 'project'] as const).every((part) => asked[part] === test[part]));
  if (kind !== 'fails-differently') {
    return { ...facts, rewritten: facts.rewritten.map((test) => (isAsked(test) ? { ...test, ruling } : test)) };
  }
  const preexisting = [...facts.preexisting, ...facts.broken.filter(isAsked)];
  return { ...facts, preexisting, broken: facts.broken.filter((test) => !isAsked(test)) };
}

function unjudged({ tests }: TestQuestion): Problem {
  const message = `These tests fail on base, and in another way on head: ${firstNames(tests)}. With no model, Refuter cannot tell whether the change did harm. Fix them, list them in known-failures on base, or give Refuter a key.`;
  return { step: 'suite', reason: 'not-tested', message };
}
