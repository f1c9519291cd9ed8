/** The suite's questions as findings, whose proof is base's version of some tests. It runs nothing. */
import { testFindingId } from '../../core/result/finding-id.ts';
import { blocks } from '../../core/result/finding-state.ts';
import type { Evidence, Finding, Problem, TestFacts, TestName } from '../../core/result/result.ts';
import type { FileTree } from '../../git/file-tree.ts';
import type { SuiteOutcome, TestQuestion } from '../../suite/facts.ts';
import { suiteProblems } from '../verdict.ts';
import { nearestLine } from './evidence.ts';
import type { Fault } from './ledger.ts';
import type { ProofOutcome } from './proof.ts';

const NAMED_TESTS = 3;
const VANISHED = 'It runs on base, and is gone or skipped on head, though no test was edited.';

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

export async function faultOf({ kind, key, tests }: TestQuestion, base: FileTree): Promise<Fault> {
  const named = `the ${tests.length === 1 ? 'test' : 'tests'} ${firstNames(tests)}`;
  return {
    id: testFindingId(key),
    reason: 'regression',
    summary:
      kind === 'rewritten'
        ? `The change rewrites or drops ${named}, and base's version fails on the new code.`
        : `The change drops ${named}, or edits what is checked there, and the claim does not declare that.`,
    evidence: await quoteOf(tests[0], base).catch(() => []),
    promise: null,
    counterexample: null,
    tests: { key, names: tests.map(({ name }) => name) },
  };
}

/** What this run of the suite shows of an earlier finding's tests. The suite accounts for every test of base. */
export function outcomeOfTests({ status, facts, questions }: SuiteOutcome, names: string[]): ProofOutcome {
  const isAmong = (list: TestName[]): boolean => list.some(({ name }) => names.includes(name));
  if (isAmong([...questions.flatMap(({ tests }) => tests), ...facts.broken, ...facts.rewritten])) return 'fails';
  // The tests that a broken one kept from running are in no list.
  if (isAmong(facts.notTested) || status.kind === 'broken') return 'unknown';
  const ranToItsEnd = facts.total !== null && suiteProblems(status).every(({ reason }) => reason === 'not-tested');
  return status.kind === 'intact' || ranToItsEnd ? 'passes' : 'unknown';
}

/**
 * Puts beside each rewritten test why it does not block. A question that no finding stands for was put to nobody. Its
 * tests are only shown, unless they need a ruling.
 */
export function withRulings(
  { facts, questions }: SuiteOutcome,
  findingById: (id: string) => Finding | undefined,
): { tests: TestFacts; problems: Problem[] } {
  const questionOf = (test: TestName): TestQuestion | undefined =>
    questions.find(({ tests }) => tests.some((asked) => isSameTest(asked, test)));
  const rewritten = facts.rewritten.map((test) => {
    const question = questionOf(test);
    const finding = question && findingById(testFindingId(question.key));
    return finding && !blocks(finding) ? { ...test, ruling: finding.resolution ?? finding.ruling?.reason } : test;
  });

  const unruled = questions.flatMap(({ key, tests, needsRuling }) =>
    needsRuling && !findingById(testFindingId(key)) ? tests : [],
  );
  const message = `These tests run on base, and are gone or skipped on head, though no test was edited: ${firstNames(unruled)}. With no model, Refuter cannot tell whether that was meant. Bring them back, or give Refuter a key.`;
  return {
    tests: {
      ...facts,
      rewritten: rewritten.filter((test) => !unruled.some((other) => isSameTest(other, test))),
      notTested: [...facts.notTested, ...unruled.map((test) => ({ ...test, message: VANISHED }))],
    },
    problems: unruled.length > 0 ? [{ step: 'suite', reason: 'not-tested', message }] : [],
  };
}

function isSameTest(one: TestName, other: TestName): boolean {
  return (['name', 'file', 'scope', 'project'] as const).every((part) => one[part] === other[part]);
}

/** Such as `"a", "b", "c" and 2 more`. */
function firstNames(tests: TestName[]): string {
  const named = tests.slice(0, NAMED_TESTS).map(({ name }) => `"${name}"`);
  return named.join(', ') + (tests.length > NAMED_TESTS ? ` and ${tests.length - NAMED_TESTS} more` : '');
}

/** The line of base that names the test. Runners put its file, class or suite before the name in the source. */
async function quoteOf(test: TestName | undefined, base: FileTree): Promise<Evidence[]> {
  const text = test?.file && (await base.read(test.file));
  if (!test?.file || !text) return [];
  const line = nearestLine(text, test.name.split(/ > |::/).at(-1) ?? '', 1);
  const quote = line && text.split('\n')[line - 1]?.trim().slice(0, 200);
  return line && quote ? [{ path: test.file, line, quote, side: 'base' }] : [];
}
