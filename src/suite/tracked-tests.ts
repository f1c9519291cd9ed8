import type { TestCase } from '../ecosystems/reports/report.ts';
import { type Observation, type TestChange, type Tree, wholeRuns } from './observation.ts';
import { pairTests } from './pairing.ts';
import { keyedTests, type Sighting, sight } from './sightings.ts';

/** One test, followed through every run on every tree. */
export interface TrackedTest {
  /** Head's version if there is one, and else base's. */
  test: TestCase;
  /** The version that a tree runs. Unset where that side does not have the test. */
  versionIn(tree: Tree): TestCase | undefined;
  seenIn(tree: Tree): Sighting[];
  /** The change edits its file, or something that no one file answers for, such as a fixture. */
  isEdited: boolean;
}

export function trackTests(observations: Observation[], change: TestChange): TrackedTest[] {
  const runsOf = (...trees: Tree[]): Observation[] => observations.filter(({ tree }) => trees.includes(tree));
  const runs = Object.fromEntries(TREES.map((tree) => [tree, runsOf(tree)])) as Record<Tree, Observation[]>;
  const [headKeys, baseKeys] = [keysOf(runs.head), keysOf([...runs.base, ...runs['old-tests']])];
  const [head, base] = [[...headKeys.keys()], [...baseKeys.keys()]];

  const oldFiles = filesWithTests(change.oldFiles, base);
  const isEdited = ({ file }: TestCase): boolean => !oldFiles || oldFiles.has(file ?? '');
  const pairs = pairTests(head, base, isEdited);
  const continued = new Set(pairs.values());

  const track = (onHead: TestCase | undefined, onBase: TestCase | undefined): TrackedTest => {
    const test = (onHead ?? onBase) as TestCase;
    const versionIn = (tree: Tree): TestCase | undefined => (tree === 'base' || tree === 'old-tests' ? onBase : onHead);
    return {
      test,
      versionIn,
      isEdited: !test.wholeScope && isEdited(onBase ?? test),
      seenIn(tree) {
        const version = versionIn(tree);
        const key = version ? (headKeys.get(version) ?? baseKeys.get(version) ?? '') : '';
        return runs[tree].flatMap((observation) => sight(key, version ?? test, observation) ?? []);
      },
    };
  };
  return [
    ...head.map((test) => track(test, pairs.get(test))),
    ...base.filter((test) => !continued.has(test)).map((test) => track(undefined, test)),
  ];
}

/** The test command as one more test: it fails when something other than a reported test does. */
export function trackCommand(observations: Observation[], { command, oldFiles }: TestChange): TrackedTest {
  const test: TestCase = { name: command, scope: '', status: 'failed', wholeScope: true };
  const sightCommand = (observation: Observation): Sighting => {
    const { commandFailed, stopped, cause, tests } = observation;
    if (stopped && tests?.some(({ hung }) => hung)) return { status: 'absent', observation };
    if (!commandFailed && !stopped) return { status: 'passed', observation };
    return { status: 'failed', entry: { ...test, message: cause, hung: Boolean(stopped) }, observation };
  };
  return {
    test,
    versionIn: () => test,
    isEdited: oldFiles.length > 0,
    seenIn: (tree) => wholeRuns(observations, tree).map(sightCommand),
  };
}

/**
 * The test files that these files are, or are the snapshots of. Null when one of them belongs to no single test file,
 * so that any test may depend on it.
 */
export function filesWithTests(paths: string[], tests: TestCase[]): Set<string> | null {
  const testFiles = new Set(paths.length > 0 ? tests.flatMap(({ file }) => file ?? []) : []);
  const found = new Set<string>();
  for (const path of paths) {
    const owners = testFiles.has(path) ? [path] : [...testFiles].filter((file) => isSnapshotOf(file, path));
    if (owners.length === 0) return null;
    for (const owner of owners) found.add(owner);
  }
  return found;
}

const TREES: Tree[] = ['base', 'head', 'old-tests', 'new-tests'];

function isSnapshotOf(testFile: string, path: string): boolean {
  const name = /([^/]+)\.(snap|snapshot|ambr)$/.exec(path)?.[1];
  return (
    name !== undefined && [testFile, testFile.replace(/\.\w+$/, '')].some((file) => `/${file}`.endsWith(`/${name}`))
  );
}

/** Every test that any of the runs reports, as it was first reported, with its key. */
function keysOf(runs: Observation[]): Map<TestCase, string> {
  const first = new Map<string, TestCase>();
  for (const run of runs) for (const [key, test] of keyedTests(run)) if (!first.has(key)) first.set(key, test);
  return new Map([...first].map(([key, test]) => [test, key]));
}
