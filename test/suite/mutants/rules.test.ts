import { expect, test } from 'vitest';
import { chooseMutants } from '../../../src/suite/mutants/choose.ts';
import { fateOf, steadyTests } from '../../../src/suite/mutants/jury.ts';
import { furtherTests, timeAllowed } from '../../../src/suite/mutants/try-mutants.ts';

const file = (path, lines, kinds = ['constant', 'comparison']) =>
  Array.from({ length: lines }, (_, index) => kinds.map((kind) => ({ path, line: index + 1, kind }))).flat();
const placesOf = (files) => chooseMutants(files).map(({ path, line }) => `${path}:${line}`);

test('seven mutants are spread over the files and their lines, one to a line', () => {
  expect(placesOf([file('a', 100), [], file('b', 2)])).toEqual(['a:1', 'a:21', 'a:41', 'a:61', 'a:81', 'b:1', 'b:2']);
  const many = Array.from({ length: 21 }, (_, index) => file(index, 3));
  expect(placesOf(many)).toEqual(['0:1', '3:1', '6:1', '9:1', '12:1', '15:1', '18:1']);
  expect(placesOf([])).toEqual([]);
});

test('the most telling kind comes first, and others get their turn', () => {
  const kinds = chooseMutants([file('a', 3, ['call', 'logic', 'comparison'])]).map(({ kind }) => kind);
  expect(kinds).toEqual(['comparison', 'logic', 'comparison']);
});

const named = (name, status, fields = {}) => ({ name, scope: 'a.test.js', status, ...fields });
const STEADY = steadyTests({
  reported: [
    ...['one', 'two', 'flaky', 'twins'].map((name) => named(name, 'passed')),
    ...[named('known', 'failed'), named('twins', 'failed'), named('retried', 'passed', { retried: true })],
  ],
  flaky: [{ name: 'flaky' }],
});
const PASSING = [named('one', 'passed'), named('two', 'passed')];
const failing = (...names) => names.map((name) => named(name, 'failed'));

test.each([
  ['a test that passed fails', { tests: failing('one') }, 'killed'],
  ['such a test hangs', { tests: [named('one', 'failed', { hung: true })], stopped: 'timeout' }, 'killed'],
  ['all pass again', { tests: PASSING }, 'survived'],
  ['only unsteady tests fail', { tests: [...PASSING, ...failing('known', 'flaky', 'twins', 'retried')] }, 'survived'],
  ['it does not build', { tests: null, commandFailed: true }, 'unknown'],
  ['a package does not build', { tests: [named('pkg', 'failed', { wholeScope: true })] }, 'unknown'],
  ['it hangs outside any test', { tests: PASSING, stopped: 'timeout' }, 'unknown'],
  ['a test does not run', { tests: PASSING.slice(1) }, 'unknown'],
])('a mutant under which %s', (_, run, fate) => {
  expect(fateOf(run, STEADY)).toBe(fate);
});

test('mutants get 30 s or one run of the suite, and never the time that the verdict needs', () => {
  const allowed = (leftMs, ...durations) =>
    timeAllowed(
      durations.map((durationMs) => ({ durationMs })),
      leftMs,
    );
  expect([allowed(1e6, 500), allowed(1e6, 40_000, 5000), allowed(10_000, 500)]).toEqual([30_000, 45_000, 5000]);
});

test("a survivor also meets the whole of a short suite, or the file's own tests in a long one", () => {
  const reported = ['new.test.js', 'cart.test.js', 'shop.test.js'].map((file) => ({ file }));
  const further = (files, durationMs) =>
    furtherTests('src/cart.js', { tests: { files }, suite: { reported, durationMs } });
  expect(further(['new.test.js'], 1000)).toEqual({ files: null });
  expect(further(['new.test.js'], 60_000)).toEqual({ files: ['cart.test.js'] });
  expect([further(['cart.test.js'], 60_000), further(null, 1000)]).toEqual([undefined, undefined]);
});
