import { beforeAll, describe, expect, test } from 'vitest';
import { isExercised } from '../../src/verify/coverage-check.ts';
import { awaitsRulingOnCode, decide } from '../../src/verify/verdict.ts';
import { call, httpError } from '../stand-ins/model.ts';
import { checked, openRun } from '../support/in-run.ts';
import { CLAMP, MEASURED, sampleChange } from '../support/sample-project.ts';
import { confirm, probe, QUICK_SUITE, refute, rule, verified } from '../support/scripted.ts';

const [INNER, OUTER] = [{ inFunction: true }, { inFunction: false }];

test.each([
  ['nothing was measured', [], [], true],
  ['one statement of a function ran', [INNER], [INNER, OUTER], true],
  ['the file was only loaded', [OUTER], [INNER], false],
  ['a change outside any function was loaded', [OUTER], [OUTER], true],
  ['a change outside any function was not loaded', [], [OUTER], false],
])('whether a change is exercised where %s', (_, ran, notRun, expected) => {
  expect(isExercised({ ran, notRun })).toBe(expected);
});

describe('the verdict', () => {
  const CONFIRMED = {
    ...{ suite: { kind: 'intact' }, findings: [], notes: [], problems: [], scope: 'full' },
    confirmation: { summary: 'It holds.', evidence: [] },
  };
  const checksWith = (exercise, more = {}) => ({
    ...CONFIRMED,
    exercise: { isExercised: false, statements: 3, byTests: 0, minCoverage: 0, ...exercise },
    ...more,
  });
  const ended = (reason) => ({ confirmation: null, problems: [{ reason, message: '' }] });
  const found = (state) => ({ confirmation: null, findings: [{ state, reason: 'regression' }] });
  const ruling = (upheld) => ({ ruling: { upheld, reason: '' } });

  test.each([
    ['a confirmation', {}, {}, ['not-exercised']],
    ['code that a challenger could run', ruling(true), {}, ['not-exercised']],
    ['code that cannot run', ruling(false), {}, ['verified']],
    ['a change with no suite', {}, { suite: { kind: 'off' } }, ['not-exercised']],
    ['accepted findings', {}, found('intended'), ['not-exercised']],
    ['a dispute', {}, ended('disputed'), ['not-exercised', 'disputed']],
    ['a run with no key', {}, ended('no-model'), ['no-model']],
    ['a run of tests alone', {}, { confirmation: null, scope: 'tests-only' }, ['verified']],
    ['too few tests, with no key', { minCoverage: 1 }, ended('no-model'), ['not-exercised', 'no-model']],
    ['too few tests, whatever the ruling', { minCoverage: 1, ...ruling(false) }, {}, ['not-exercised']],
    ['2 of 3 under 67%', { isExercised: true, byTests: 2, minCoverage: 67 }, {}, ['not-exercised']],
    ['3 of 3 under 100%', { isExercised: true, byTests: 3, minCoverage: 100 }, {}, ['verified']],
    ['no statements under 100%', { isExercised: true, statements: 0, minCoverage: 100 }, {}, ['verified']],
  ])('on %s (%#)', (_, exercise, more, reasons) => {
    expect(decide(checksWith(exercise, more)).reasons).toEqual(reasons);
  });

  test('on a refuted change says nothing of coverage, until its findings are accepted', () => {
    const checks = (state) => checksWith({ minCoverage: 100 }, found(state));
    expect([decide(checks('open')).problems, awaitsRulingOnCode(checks('open'))]).toEqual([[], false]);
    expect(awaitsRulingOnCode(checks('intended'))).toBe(true);
  });
});

const HALF = 'export function half(value) {\n  return value / 2;\n}\n';
const script = (code) => ({ files: [{ path: 'p.js', content: code }], command: 'node p.js', headOnly: true });
const LOADS = call('Probe', script("import './src/half.js';"));
const CALLS = call('Probe', script("import { half } from './src/half.js';\nhalf(4);"));

test('in the built command, a verifier is told once what has not run and what survived, and its probe then counts', async () => {
  const weaklyTested = CLAMP.original.replace('  return', '  if (value < -100) return low;\n  return');
  const change = sampleChange({ 'src/clamp.js': weaklyTested, 'src/half.js': HALF }, MEASURED);
  const { result, model } = await verified(change, { verifier: [LOADS, confirm(), CALLS, confirm()] }, QUICK_SUITE);

  expect(model.requests).toHaveLength(4);
  expect(model.requests[2].last).toMatch(/src\/half.js:2\n.*no test noticed.*src\/clamp.js:2: `/s);
  expect(result).toMatchObject({
    verdict: 'CONFIRMED',
    coverage: { statements: 3, byTests: 1, byProbes: 1, notRun: [{ path: 'src/clamp.js', line: 2 }] },
    mutants: { survived: [{ path: 'src/clamp.js', line: 2 }] },
  });
});

describe('code that was only loaded', () => {
  let untested;
  beforeAll(async () => {
    untested = await openRun(sampleChange({ 'src/half.js': HALF }, MEASURED));
  });

  test.each([
    ['upholds', rule(true), 'not-exercised'],
    ['fails', httpError(400), 'not-exercised'],
    ['agrees that it cannot run', rule(false, 'It needs a printer.'), 'verified'],
  ])('goes to a challenger, which %s', async (_, reply, reason) => {
    const { model, ...checks } = await checked(untested, { verifier: [LOADS, confirm()], challenger: [reply] });
    expect(decide({ ...checks, scope: 'full' }).reasons).toEqual([reason]);
    expect(model.turnsOf('verifier').at(-1).last).toContain('cannot pass until a probe runs');
    expect(model.turnsOf('challenger').map(({ task }) => task)).toEqual([expect.stringContaining('src/half.js:2')]);
  });
});

test('a confirmation stands when the budget ends before its second look', async () => {
  const change = sampleChange({ 'src/half.js': HALF, 'src/other.js': HALF }, MEASURED);
  const review = await checked(await openRun(change), {
    verifier: [CALLS, { ...confirm(), usage: { output_tokens: 1e6 } }],
  });
  expect(review).toMatchObject({ confirmation: { summary: 'It holds.' }, problems: [], unreviewed: [] });
});

test("a refuted change is measured with its finding's probe, for when that is accepted", async () => {
  const change = sampleChange({ 'src/clamp.js': CLAMP.subtle }, MEASURED);
  const review = await checked(await openRun(change), { verifier: [probe(), refute()], challenger: [rule(true)] });
  expect(review).toMatchObject({ findings: [{ state: 'open' }], exercise: { isExercised: true } });
});
