import { expect, test } from 'vitest';
import { noFacts } from '../../../src/core/result/no-facts.ts';
import { outcomeOfTests, splitQuestions, withRulings } from '../../../src/verify/findings/tests-proof.ts';

const CAPS = { name: 'caps', file: 'test/a.js' };
const rewritten = { kind: 'rewritten', key: 'rewritten a', tests: [CAPS] };
const problem = (reason) => ({ reason, message: 'Why.' });

function outcome(question, status = { kind: 'intact' }, more = {}) {
  const facts = { ...noFacts('npm test'), total: 2, rewritten: question ? [CAPS] : [], ...more };
  return { status, facts, questions: question ? [question] : [] };
}

test('accepting one rewritten test does not accept the next in the same file', () => {
  const earlier = [{ tests: { key: rewritten.key, names: ['caps'] } }];
  const question = { ...rewritten, tests: [CAPS, { ...CAPS, name: 'floors' }] };
  const parts = splitQuestions([question], earlier);
  expect(parts).toMatchObject([rewritten, { key: 'rewritten a\nfloors', tests: [{ name: 'floors' }] }]);

  const both = [...earlier, { tests: { key: parts[1].key, names: ['floors'] } }];
  expect(splitQuestions([question], both).map(({ key }) => key)).toEqual(parts.map(({ key }) => key));
});

test('a rewritten test is shown with why it does not block', () => {
  const shown = (finding) => withRulings(outcome(rewritten), () => finding);
  expect(shown(undefined)).toMatchObject({ tests: { rewritten: [CAPS] }, problems: [] });
  expect(shown({ state: 'open', ruling: { reason: 'Upheld.' } }).tests.rewritten).toEqual([CAPS]);
  expect(shown({ state: 'note', ruling: { reason: 'Private.' } }).tests.rewritten).toMatchObject([
    { ruling: 'Private.' },
  ]);
  expect(shown({ state: 'intended', resolution: 'Accepted.' }).tests.rewritten).toMatchObject([
    { ruling: 'Accepted.' },
  ]);
});

test('a test that vanished is not tested until someone has ruled on it', () => {
  const vanished = outcome({ ...rewritten, kind: 'edited', needsRuling: true });
  expect(withRulings(vanished, () => undefined)).toMatchObject({
    tests: { rewritten: [], notTested: [CAPS] },
    problems: [{ reason: 'not-tested', message: expect.stringContaining('"caps"') }],
  });
  expect(withRulings(vanished, () => ({ state: 'note' })).problems).toEqual([]);
});

test.each([
  ['the suite asks again', outcome(rewritten), 'fails'],
  ['its test is now broken', outcome(null, { kind: 'broken' }, { broken: [CAPS] }), 'fails'],
  ['its test has vanished', outcome({ ...rewritten, key: 'edited a' }, undefined, { rewritten: [] }), 'fails'],
  ['the suite is intact', outcome(null), 'passes'],
  ['another test is broken', outcome(null, { kind: 'broken' }, { broken: [{ name: 'other' }] }), 'unknown'],
  ['the build is broken', outcome(null, { kind: 'broken' }, { total: null }), 'unknown'],
  ['time ran out', outcome(null, { kind: 'unfinished', problem: problem('timeout') }), 'unknown'],
  [
    'its test did not run',
    outcome(null, { kind: 'unfinished', problem: problem('not-tested') }, { notTested: [CAPS] }),
    'unknown',
  ],
  ['the suite is off', outcome(null, { kind: 'off' }, { total: null }), 'unknown'],
])("a finding's tests, when %s", (_, suite, expected) => {
  expect(outcomeOfTests(suite, ['caps'])).toBe(expected);
});
