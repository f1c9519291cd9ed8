import { describe, expect, test } from 'vitest';
import { errorRates } from './error-rates.ts';
import { alongside, play, unchanged } from './world.ts';

test('chance seldom blocks a sound change, and seldom lets a break pass', () => {
  const { soundBlocked, breakPassed, halfMissed } = errorRates();
  expect(soundBlocked).toBeGreaterThan(0);
  expect(soundBlocked).toBeLessThanOrEqual(0.005);
  expect(breakPassed).toBeCloseTo(0, 9);
  expect(halfMissed).toBeLessThanOrEqual(0.02);
});

test('a slow command that cannot select tests errs no more often than the manual says', () => {
  const { soundBlocked, breakPassed, halfMissed } = errorRates({ isSlow: true });
  expect(soundBlocked).toBeLessThanOrEqual(0.07);
  expect(breakPassed).toBeCloseTo(0, 9);
  expect(halfMissed).toBeLessThanOrEqual(0.1);
});

describe('the runs that it takes', () => {
  const runs = (world) =>
    play(world)
      .observations.map(({ tree, select }) => (select ? tree : tree.toUpperCase()))
      .join(' ');
  const broken = alongside(unchanged('t', 'pass', 'fail'));

  test('a broken test is rerun alone, on both sides in turn', () => {
    expect(runs({ files: broken })).toBe(`HEAD BASE${' head base'.repeat(4)}`);
  });

  test('so is one that fails on both sides', () => {
    expect(runs({ files: alongside(unchanged('t', 'fail', 'fail')) })).toBe(`HEAD BASE${' head base'.repeat(4)}`);
  });

  test('a known failure is not rerun', () => {
    expect(runs({ files: alongside(unchanged('t', 'fail', 'fail')), known: ['t'] })).toBe('HEAD BASE');
  });

  test('a slow command that cannot select is rerun whole, and less often', () => {
    expect(runs({ files: broken, selectable: false })).toBe('HEAD BASE HEAD BASE HEAD');
  });

  test('a quick one follows the whole rule', () => {
    expect(runs({ files: broken, selectable: false, wholeRunMs: 100 })).toBe('HEAD BASE '.repeat(5).trim());
  });

  test('a fix with its test runs the edited file over each source', () => {
    const added = { name: 't', on: { head: 'pass', 'new-tests': 'fail' } };
    expect(runs({ files: alongside(added, { edited: true }) })).toBe('HEAD BASE old-tests new-tests');
  });
});

describe('at the deadline', () => {
  const world = { files: alongside(unchanged('t', 'pass', 'fail')), selectable: false };

  test('two failures on head and a pass on base name the test', () => {
    expect(play(world, Math.random, 3)).toMatchObject({ refutation: 'tests', broken: [{ name: 't' }] });
  });

  test('one failure is a timeout', () => {
    expect(play(world, Math.random, 2)).toMatchObject({ problem: { reason: 'timeout' }, notTested: [{ name: 't' }] });
  });
});
