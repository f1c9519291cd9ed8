import { expect, test } from 'vitest';
import { noFacts } from '../../src/core/result/no-facts.ts';
import { answerQuestions, questionsToAsk, splitQuestions, testsStillFail } from '../../src/verify/test-questions.ts';

const CAPS = { name: 'caps', file: 'test/a.js' };
const rewritten = { kind: 'rewritten', key: 'rewritten a', tests: [CAPS] };
const different = { kind: 'fails-differently', key: 'different a', tests: [CAPS] };
const problem = (reason) => ({ reason, message: 'Why.' });

function outcome(question, status = { kind: 'intact' }, more = {}) {
  const lists = question ? { [question === different ? 'broken' : 'rewritten']: [CAPS] } : {};
  return {
    status,
    facts: { ...noFacts('npm test'), total: 2, ...lists, ...more },
    questions: question ? [question] : [],
  };
}

const findingOf = ({ key }, state = 'open') => ({
  state,
  summary: 'It hides a break.',
  resolution: 'A writer accepted it.',
  tests: { key, names: ['caps'] },
});

test('a question is not asked again once it has a finding, nor about a rewritten test where only tests run', () => {
  const both = [rewritten, different];
  expect(questionsToAsk(both, [], false)).toEqual(both);
  expect(questionsToAsk(both, [findingOf(rewritten, 'fixed')], false)).toEqual([different]);
  expect(questionsToAsk(both, [], true)).toEqual([different]);
});

test('accepting one rewritten test does not accept the next in the same file', () => {
  const earlier = [findingOf(rewritten, 'intended')];
  const question = { ...rewritten, tests: [CAPS, { ...CAPS, name: 'floors' }] };
  const [asked, ...others] = questionsToAsk(splitQuestions([question], earlier), earlier, false);
  expect([asked.tests, others]).toMatchObject([[{ name: 'floors' }], []]);

  const both = [...earlier, { state: 'open', tests: { key: asked.key, names: ['floors'] } }];
  expect(questionsToAsk(splitQuestions([question], both), both, false)).toEqual([]);
});

test('a rewritten test that nobody ruled on is only shown', () => {
  expect(answerQuestions(outcome(rewritten), [], [])).toMatchObject({
    suite: { kind: 'intact' },
    tests: { rewritten: [CAPS] },
    problems: [],
  });
});

test('a test that fails differently is broken, old, or not tested, by the ruling', () => {
  const answer = (rulings, findings = []) => answerQuestions(outcome(different), rulings, findings);
  const isOld = { suite: { kind: 'intact' }, tests: { broken: [], preexisting: [CAPS] }, problems: [] };

  expect(answer([], [findingOf(different)])).toMatchObject({ suite: { kind: 'broken' }, tests: { broken: [CAPS] } });
  expect(answer([{ question: different, ruling: { upheld: false, reason: 'The same bug.' } }])).toMatchObject(isOld);
  expect(answer([], [findingOf(different, 'intended')])).toMatchObject(isOld);
  expect(answer([]).problems).toMatchObject([{ reason: 'not-tested', message: expect.stringContaining('"caps"') }]);
});

test('a challenger that cannot finish is a problem', () => {
  const { problems } = answerQuestions(outcome(rewritten), [{ question: rewritten, problem: problem('budget') }], []);
  expect(problems).toEqual([{ step: 'challenger', ...problem('budget') }]);
});

test.each([
  ['the suite asks again', outcome(rewritten), true],
  ['its test is now broken', outcome(null, { kind: 'broken' }, { broken: [CAPS] }), true],
  ['its test file has moved', outcome({ ...rewritten, key: 'rewritten b' }), true],
  ['the suite is intact', outcome(null), false],
  ['another test is broken', outcome(null, { kind: 'broken' }, { broken: [{ name: 'other' }] }), false],
  ['the build is broken', outcome(null, { kind: 'broken' }, { total: null }), null],
  ['time ran out', outcome(null, { kind: 'unfinished', problem: problem('timeout') }), null],
  [
    'its test did not run',
    outcome(null, { kind: 'unfinished', problem: problem('not-tested') }, { notTested: [CAPS] }),
    null,
  ],
  ['the suite is off', outcome(null, { kind: 'off' }, { total: null }), null],
])("whether a finding's tests still fail, when %s", (_, suite, expected) => {
  expect(testsStillFail(suite, findingOf(rewritten))).toBe(expected);
});
