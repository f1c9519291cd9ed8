import { expect, test } from 'vitest';
import { findingId } from '../../../src/core/result/finding-id.ts';

const idOf = (files, quote, line = 1) =>
  findingId({
    counterexample: { command: 'npx tsc', files },
    promise: null,
    evidence: [{ path: 'a.ts', line, quote }],
  });

test("a probe's own files name its fault, whatever is quoted beside it", () => {
  const files = [{ path: 'probe.ts', content: 'check()' }];
  expect(idOf(files, 'one()')).toBe(idOf(files, 'other()'));
});

test('a bare command names no fault by itself, so accepting one does not accept the next', () => {
  expect(idOf([], 'one()')).not.toBe(idOf([], 'other()'));
  expect(idOf([], 'one()', 1)).toBe(idOf([], 'one()', 9));
});
