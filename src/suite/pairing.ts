import { groupBy } from '../core/group-by.ts';
import type { TestCase } from '../ecosystems/reports/report.ts';
import { failDifferently } from './failures.ts';
import { fullName } from './sightings.ts';

/** Finds the test of base that each test of head continues. Each pass takes what the ones before it left. */
export function pairTests(
  head: TestCase[],
  base: TestCase[],
  isEdited: (test: TestCase) => boolean,
): Map<TestCase, TestCase> {
  const pairs = new Map<TestCase, TestCase>();
  let [ours, theirs] = [head, base];
  const pass = (keyOf: (test: TestCase) => string | null, match: Match): void => {
    const candidates = groupBy(theirs, keyOf);
    for (const [key, tests] of groupBy(ours, keyOf)) {
      for (const [test, twin] of match(tests, candidates.get(key) ?? [])) pairs.set(test, twin);
    }
    const taken = new Set(pairs.values());
    [ours, theirs] = [ours.filter((test) => !pairs.has(test)), theirs.filter((test) => !taken.has(test))];
  };
  const [headScopes, baseScopes] = [head, base].map((tests) => new Set(tests.map(({ scope }) => scope)));
  const sharedScope = ({ scope }: TestCase): string | null =>
    headScopes?.has(scope) && baseScopes?.has(scope) ? scope : null;

  pass(fullName, namesakes);
  // A scope that only one side has may have been moved, so its tests go by name alone.
  pass((test) => (sharedScope(test) === null ? test.name : null), namesakes);
  // An old failure whose title was reworded.
  pass((test) => (test.status === 'failed' && !test.wholeScope ? (sharedScope(test) ?? '') : null), sameFailures);
  // Titles that are made at run time, from a date, a random value or a constant of the source.
  pass((test) => (test.wholeScope || isEdited(test) ? null : sharedScope(test)), alikeInOrder);
  return pairs;
}

type Match = (ours: TestCase[], theirs: TestCase[]) => [TestCase, TestCase][];

function alikeInOrder(ours: TestCase[], theirs: TestCase[]): [TestCase, TestCase][] {
  const wordsOf = ({ name }: TestCase): string[] => name.replace(/\w*\d\w*/g, '0').match(/[\p{L}\p{N}]+/gu) ?? [];
  const isAlike = ([test, twin]: [TestCase, TestCase]): boolean => {
    const [one, other] = [wordsOf(test), wordsOf(twin)];
    const differing = one.filter((word, index) => word !== other[index]).length;
    return one.length === other.length && differing <= (one.length > 2 ? 1 : 0);
  };
  return ours.length === theirs.length ? zip(ours, theirs).filter(isAlike) : [];
}

/** Tests of one name go by their order. When some were added or removed, order means nothing, and like goes with like. */
function namesakes(ours: TestCase[], theirs: TestCase[]): [TestCase, TestCase][] {
  if (ours.length === theirs.length) return zip(ours, theirs);
  const byStatus = groupBy(theirs, ({ status }) => status);
  const alike = [...groupBy(ours, ({ status }) => status)].flatMap(([status, tests]) =>
    zip(tests, byStatus.get(status) ?? []),
  );
  const paired = new Set(alike.flat());
  const unpaired = (tests: TestCase[]): TestCase[] => tests.filter((test) => !paired.has(test));
  return [...alike, ...zip(unpaired(ours), unpaired(theirs))];
}

function sameFailures(ours: TestCase[], theirs: TestCase[]): [TestCase, TestCase][] {
  const free = new Set(theirs);
  return ours.flatMap((test) => {
    for (const twin of free) {
      if (test.message && twin.message && !failDifferently([test], [twin]) && free.delete(twin)) return [[test, twin]];
    }
    return [];
  });
}

function zip(ours: TestCase[], theirs: TestCase[]): [TestCase, TestCase][] {
  return ours.slice(0, theirs.length).map((test, index) => [test, theirs[index] as TestCase]);
}
