// The table of docs/suite.md, one row at a time, through the pure functions.
import { describe, expect, test } from 'vitest';
import { alongside, play, randomFrom, unchanged } from './world.ts';

const edited = (base, old, head, overBase = base) =>
  alongside({ name: 't', on: { base, 'old-tests': old, head, 'new-tests': overBase } }, { edited: true });

test.each([
  ['pass', 'fail', [], 'broken'],
  ['absent', 'fail', [], 'broken'],
  ['skip', 'fail', [], 'broken'],
  ['pass', 'hang', [], 'broken'],
  ['pass', 'polluted', [], 'broken'],
  ['pass', 0.6, [], 'broken'],
  ['absent', 0.6, [], 'broken'],
  ['pass', 'fail', ['t'], 'broken'],
  ['fail', 'fail', [], 'notTested'],
  ['fail', 'fail', ['t'], 'preexisting'],
  ['absent', 'fail', ['a'], 'preexisting'],
  [0.6, 0.6, [], 'flaky'],
  ['pass', 'absent', [], 'rewritten'],
  ['pass', 'skip', [], 'rewritten'],
])(
  'an unedited test that does %s on base and %s on head, with the known failures %j, is %s',
  (base, head, known, list) => {
    const [draws, later] = [[0], randomFrom(3)];
    const outcome = play({ files: alongside(unchanged('t', base, head)), known }, () => draws.pop() ?? later());
    expect(outcome.lists).toEqual({ [list]: ['t'] });
    expect(outcome.passes).toBe(list === 'preexisting' || list === 'flaky');
  },
);

test('a failure that does not come again is too rare to tell', () => {
  const draws = [0];
  const outcome = play({ files: alongside(unchanged('t', 'pass', 0.5)) }, () => draws.pop() ?? 1);
  expect([outcome.passes, outcome.lists]).toEqual([true, { flaky: ['t'] }]);
});

test('in one commit, a test that passes and fails is flaky, and one that always fails can be accepted', () => {
  const files = [
    { path: 'a', tests: [unchanged('shaky', 0, 0.6), unchanged('dead', 0, 'fail'), unchanged('fine', 0, 'pass')] },
  ];
  const [draws, later] = [[0], randomFrom(3)];
  const { lists, broken } = play({ files, isOneCommit: true }, () => draws.pop() ?? later());
  expect([lists, broken[0].accept]).toEqual([{ flaky: ['shaky'], broken: ['dead'] }, 'dead']);
});

test.each([
  ['pass', 'pass', 'pass', {}, undefined],
  ['pass', 'pass', 'absent', { removed: ['t'] }, undefined],
  ['pass', 'fail', 'pass', { rewritten: ['t'] }, 'rewritten'],
  ['pass', 0.9, 'pass', { rewritten: ['t'] }, 'rewritten'],
  ['pass', 'absent', 'absent', { rewritten: ['t'] }, 'edited'],
  ['fail', 'fail', 'skip', { rewritten: ['t'] }, 'edited'],
  ['fail', 'fail', 'pass', { rewritten: ['t'] }, 'edited'],
])('an edited test that did %s, whose old version does %s and whose new one %s', (base, old, head, lists, kind) => {
  const outcome = play({ files: edited(base, old, head, 'pass') }, randomFrom(3));
  expect([outcome.lists, outcome.questions[0]?.kind]).toEqual([lists, kind]);
});

test('a known failure may be deleted with no question', () => {
  expect(play({ files: edited('fail', 'fail', 'absent'), known: ['t'] }).passes).toBe(true);
});

test.each(['absent', 'skip'])('a test that is %s on head, with no edit to explain it, never passes unruled', (head) => {
  const { questions } = play({ files: alongside(unchanged('t', 'pass', head)) });
  expect(questions).toMatchObject([{ kind: 'edited', needsRuling: true }]);
});

describe('proving', () => {
  test("is a new test that fails over base's source", () => {
    expect(play({ files: edited('absent', 'absent', 'pass', 'fail') }).lists).toEqual({ proving: ['t'] });
  });

  test('is not one whose file merely does not load there', () => {
    const [file] = edited('absent', 'absent', 'pass', 'fail');
    const outcome = play({ files: [{ ...file, unloadable: ['new-tests'] }] });
    expect([outcome.lists, outcome.passWithoutChange]).toEqual([{}, false]);
  });
});

describe('a step that names no test', () => {
  const files = edited('pass', 'pass', 'pass');

  test('refutes the change when it fails on head alone', () => {
    expect(play({ files, failingSteps: ['head'] }).refutation.sentence).toContain('no single test is to blame');
  });

  test('is not tested when it fails on both sides', () => {
    expect(play({ files, failingSteps: ['base', 'head'] }).problem.reason).toBe('not-tested');
  });

  test('raises a question when it fails with the old tests alone', () => {
    expect(play({ files, failingSteps: ['old-tests'] }).questions).toMatchObject([
      { kind: 'rewritten', tests: [{ name: 'test' }] },
    ]);
  });
});
