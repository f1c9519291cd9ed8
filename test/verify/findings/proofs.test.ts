import { describe, expect, test } from 'vitest';
import { failsAlike } from '../../../src/verify/findings/probe-proof.ts';
import { findQuotes } from '../../../src/verify/findings/quote-proof.ts';

const failing = (output, exitCode = 1) => ({ exitCode, output });
const NODE = 'AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:\n-5 !== 0\n at /a/probe.js:3:8';
const GO = '--- FAIL: TestZero (0.01s)\n    zero_test.go:9: got -5, want 0\nFAIL\texample/clamp\t0.2s';

test.each([
  ['other figures and paths', NODE, NODE.replace('-5', '-4').replace('/a/', '/b/'), true],
  ['other times', GO, GO.replace('0.01s', '1.5s'), true],
  ['no output', '', '', true],
  ['another kind of error', NODE, NODE.replace('AssertionError', 'TypeError'), false],
  ['a build that fails', GO, './zero_test.go:8:9: undefined: Clamp\nFAIL\texample/clamp [build failed]', false],
  ['a crash where there was silence', '', 'Cannot find module clamp', false],
])('two failures with %s', (_, one, other, isAlike) => {
  expect(failsAlike(failing(one), failing(other))).toBe(isAlike);
});

test('a hang is not an assertion that fails', () => {
  expect(failsAlike(failing(''), failing('', 137))).toBe(false);
});

describe('quoted code', () => {
  const tree = (files) => ({ read: async (path) => files[path] ?? null });
  const quote = (text, side = 'head') => ({ path: 'a.js', line: 1, quote: text, side });
  const find = (evidence, head, base = {}) =>
    findQuotes(evidence, { base: tree(base), head: tree(head) }, async () => Object.keys(head));

  test('is followed to its new line and file, however it is spaced', async () => {
    expect(await find([quote('log(key)')], { 'b.js': '\n\nlog( key )' })).toEqual({
      evidence: [{ ...quote('log(key)'), path: 'b.js', line: 3 }],
      outcome: 'fails',
    });
  });

  test.each([
    ['log(key); send(key)', 'fails'],
    ['send(key)', 'changed'],
    ['', 'passes'],
  ])('of which %j is left', async (left, outcome) => {
    const evidence = [quote('log(key)'), quote('send(key)'), quote('old()', 'base')];
    expect((await find(evidence, { 'a.js': left }, { 'a.js': 'old()' })).outcome).toBe(outcome);
  });

  test('that has moved out of a file that is still there needs a second look', async () => {
    expect((await find([quote('log(key)')], { 'a.js': '', 'b.js': 'log(key)' })).outcome).toBe('changed');
  });

  test('that the change removed stays a fault until it is put back', async () => {
    const [evidence, base] = [[quote('check(role)', 'base')], { 'a.js': 'check(role)' }];
    expect((await find(evidence, {}, base)).outcome).toBe('fails');
    expect((await find(evidence, base, base)).outcome).toBe('changed');
  });
});
