import { groupBy } from '../core/group-by.ts';
import type { TestCase } from '../ecosystems/reports/report.ts';
import type { Observation, Tree } from './observation.ts';
import { fullName, keyedTests, type Try, tryIn } from './tries.ts';

/** One test, followed through every run on every tree. */
export interface TrackedTest {
  /** Head's version if there is one, and else base's. */
  test: TestCase;
  /** The version that a tree runs. Unset where that side does not have the test. */
  versionIn(tree: Tree): TestCase | undefined;
  triesIn(tree: Tree): Try[];
}

export function trackTests(observations: Observation[]): TrackedTest[] {
  const runs = groupBy(observations, ({ tree }) => tree);
  const hasBaseTests = (tree: Tree): boolean => tree !== 'head' && tree !== 'new-tests';
  const headKeys = keysOf(runs.get('head') ?? []);
  const baseKeys = keysOf(observations.filter(({ tree }) => hasBaseTests(tree)));
  const pairs = pairTests([...headKeys.keys()], [...baseKeys.keys()]);
  const continued = new Set(pairs.values());

  const track = (onHead: TestCase | undefined, onBase: TestCase | undefined): TrackedTest => {
    const test = (onHead ?? onBase) as TestCase;
    const versionIn = (tree: Tree): TestCase | undefined => (hasBaseTests(tree) ? onBase : onHead);
    return {
      test,
      versionIn,
      triesIn(tree) {
        const version = versionIn(tree);
        const key = version ? (headKeys.get(version) ?? baseKeys.get(version) ?? '') : '';
        return runs.get(tree)?.flatMap((run) => tryIn(run, key, version ?? test) ?? []) ?? [];
      },
    };
  };
  return [
    ...[...headKeys.keys()].map((test) => track(test, pairs.get(test))),
    ...[...baseKeys.keys()].filter((test) => !continued.has(test)).map((test) => track(undefined, test)),
  ];
}

/** The test command as one more test: it fails when something other than a reported test does. */
export function trackCommand(observations: Observation[], command: string): TrackedTest {
  const test: TestCase = { name: command, scope: '', status: 'failed', wholeScope: true };
  const tryOf = (run: Observation): Try => {
    const { commandFailed, stopped, cause, tests, select } = run;
    const selection = select ? 'some tests' : null;
    if (stopped && tests?.some(({ hung }) => hung)) return { status: 'missing', run, selection };
    if (!commandFailed && !stopped) return { status: 'passed', run, selection };
    return { status: 'failed', entry: { ...test, message: cause, hung: Boolean(stopped) }, run, selection };
  };
  return { test, versionIn: () => test, triesIn: (tree) => observations.filter((run) => run.tree === tree).map(tryOf) };
}

/** Every test that any of the runs reports, as it was first reported, with its key. */
function keysOf(runs: Observation[]): Map<TestCase, string> {
  const first = new Map<string, TestCase>();
  for (const run of runs) for (const [key, test] of keyedTests(run)) if (!first.has(key)) first.set(key, test);
  return new Map([...first].map(([key, test]) => [test, key]));
}

/** Finds the test of base that each test of head continues: the one of the same name, in its scope or in one that moved. */
function pairTests(head: TestCase[], base: TestCase[]): Map<TestCase, TestCase> {
  const [headScopes, baseScopes] = [head, base].map((tests) => new Set(tests.map(({ scope }) => scope)));
  const keyOf = (test: TestCase): string =>
    headScopes?.has(test.scope) && baseScopes?.has(test.scope) ? fullName(test) : test.name;
  const candidates = groupBy(base, keyOf);
  return new Map([...groupBy(head, keyOf)].flatMap(([key, tests]) => namesakes(tests, candidates.get(key) ?? [])));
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

function zip(ours: TestCase[], theirs: TestCase[]): [TestCase, TestCase][] {
  return ours.slice(0, theirs.length).map((test, index) => [test, theirs[index] as TestCase]);
}
