// The table of docs/suite.md: which list a test belongs in, and which runs that still depends on.
import type { TestCase } from '../ecosystems/reports/report.ts';
import { type Assessment, assess, type Try, type WantedRerun } from './chance.ts';
import { failDifferently, wantOf } from './failures.ts';
import { type Observation, ranToItsEnd, type TestChange, type Tree } from './observation.ts';
import { canSelect } from './run/run-tests.ts';
import { hasEntered, type Sighting, selectionOf } from './sightings.ts';
import type { TrackedTest } from './tracked-tests.ts';

export type Row = { test: TestCase; log?: string } & (
  | { list: 'flaky' | 'removed' | 'proving' }
  /** With `onBase`, it fails there too, but in another way. */
  | { list: 'broken'; onBase?: TestCase }
  | { list: 'preexisting'; isKnown: boolean }
  /** `inSource`: it cannot be parted from its source, so base's version was not run. */
  | { list: 'rewritten'; inSource: boolean }
  | { list: 'notTested'; cause: UntestedCause }
);

export type UntestedCause =
  | 'fails-on-both'
  /** It is new, and lacks what other tests lack on base. */
  | 'lacks-like-base'
  | 'no-base-result'
  /** Another failure, or the end of the run, kept it from running on head. */
  | 'hidden'
  | 'vanished'
  | 'old-version-not-run'
  | 'unsettled';

/** A run that a row depends on: of that test alone, or with none, of the whole command. */
export interface Need {
  tree: Tree;
  test?: TestCase;
}

/** What stands for a test if no further run is made, and the runs that could still change it. */
export interface Placement {
  row?: Row;
  needs: Need[];
  /** It does not block, because it fails on base. That holds only if base has none of head's code. */
  failsOnBase?: boolean;
}

type FailureCheck = (failure: TestCase) => boolean;

const NO_ROW: Placement = { needs: [] };
/** A test that is missing from a run is looked for in this many, since a crash may be chance too. */
const LOOKS = 2;

/** `lacksLikeBase` says that a failure comes of something that base lacks too. */
export function place(tracked: TrackedTest, change: TestChange, lacksLikeBase: FailureCheck = () => false): Placement {
  const head = tracked.seenIn('head');
  // A selection may run tests out of their order, or ones that the command leaves out, so a whole run has the last word.
  const whole = head.filter(({ observation }) => !observation.select);
  const telling = whole.some(isConclusive) ? whole : head;
  if (telling.some(failed)) return placeFailing(tracked, head, change, lacksLikeBase);

  const pass = telling.find(passed);
  if (pass?.entry?.retried) return { row: { list: 'flaky', test: pass.entry }, needs: [] };
  if (!pass) return placeMissing(tracked, head, change);
  const old = tracked.isEdited ? placeOldVersion(tracked, false) : NO_ROW;
  return old.row ? old : { ...old, row: provingRow(tracked) };
}

function placeFailing(
  tracked: TrackedTest,
  head: Sighting[],
  change: TestChange,
  lacksLikeBase: FailureCheck,
): Placement {
  const base = tracked.seenIn('base');
  const [failures, baseFailures] = [entries(head.filter(failed)), entries(base.filter(failed))];
  const first = head.find(failed) as Sighting;
  const shown = { test: first.entry as TestCase, log: first.observation.log };
  if (change.isKnownFailure(shown.test) && !base.some(passed)) {
    return { row: { ...shown, list: 'preexisting', isKnown: true }, needs: [] };
  }

  const { failure, next, repeat } = assessFailure(tracked, head, base);
  const placed = (row: Row, reruns = next): Placement => ({
    row,
    needs: needsOf(tracked, 'head', reruns),
    failsOnBase: failure === 'old',
  });
  if (failure === 'by-chance') return placed({ ...shown, list: 'flaky' });
  if (failure === 'unknown') return placed({ ...shown, list: 'notTested', cause: 'unsettled' });
  if (failure === 'new') {
    if (change.hasBase && !base.some(isConclusive))
      return placed({ ...shown, list: 'notTested', cause: 'no-base-result' });
    if (!base.some(ran) && failures.every(lacksLikeBase))
      return placed({ ...shown, list: 'notTested', cause: 'lacks-like-base' });
    return placed({ ...shown, list: 'broken' });
  }

  // Either of these two blocks, so head has to repeat its failure.
  const doubtful = [...next, ...repeat];
  const neverWorked = (test: TestCase): boolean => Boolean(test.wholeScope || test.hung || wantOf(test));
  if (failures.some(neverWorked) && baseFailures.some(neverWorked)) {
    return placed({ ...shown, list: 'notTested', cause: 'fails-on-both' }, doubtful);
  }
  if (failDifferently(failures, baseFailures) || failures.every(neverWorked)) {
    return placed({ ...shown, list: 'broken', onBase: baseFailures[0] }, doubtful);
  }
  return placed({ ...shown, list: 'preexisting', isKnown: false });
}

/** A test that head has neither passed nor failed. */
function placeMissing(tracked: TrackedTest, head: Sighting[], change: TestChange): Placement {
  const { test } = tracked;
  const base = tracked.seenIn('base');
  if (test.wholeScope || base.some(isLeftOut) || (!base.some(passed) && change.isKnownFailure(test))) return NO_ROW;

  const lookAgain: Need[] =
    head.filter(({ observation }) => !observation.select).length < LOOKS ? [{ tree: 'head' }] : [];
  if (!head.some(isLeftOut)) {
    return base.some(ran) ? { row: { test, list: 'notTested', cause: 'hidden' }, needs: lookAgain } : NO_ROW;
  }
  if (change.sourceFiles.includes(test.file ?? '') || change.inlineEdits.some(({ name }) => endsIn(test, name))) {
    return { row: { test, list: 'rewritten', inSource: true }, needs: [] };
  }
  const old = tracked.isEdited ? placeOldVersion(tracked, true) : NO_ROW;
  if (old.row || !base.some(ran)) return old;

  // Base's run may be from the cache, and a newer dependency may skip the test there as well.
  const onBase =
    base.length < LOOKS ? needsOf(tracked, 'head', [{ on: 'base', whole: !canRunAlone(tracked, base) }]) : [];
  return { row: { test, list: 'notTested', cause: 'vanished' }, needs: [...lookAgain, ...onBase] };
}

/** A test that the change edits or drops answers for its old version, run over head's source. */
function placeOldVersion(tracked: TrackedTest, isGone: boolean): Placement {
  const test = tracked.versionIn('base');
  const base = tracked.seenIn('base');
  if (!test || base.some(isLeftOut)) return NO_ROW;

  const old = tracked.seenIn('old-tests').map((sighting) => withLoadErrors(sighting, test));
  const settled: Placement = isGone ? { row: { test, list: 'removed' }, needs: [] } : NO_ROW;
  if (old.some(passed)) return settled;

  const first = old.find(failed);
  if (!first) {
    const whole = old.filter(({ observation }) => !observation.select);
    if (whole.some(isLeftOut) || old.some(({ status }) => status === 'skipped')) return NO_ROW;
    const needs: Need[] =
      old.length === 0 ? [{ tree: 'old-tests', test }] : whole.length === 0 ? [{ tree: 'old-tests' }] : [];
    return { row: { test, list: 'notTested', cause: 'old-version-not-run' }, needs };
  }

  const { failure, next } = assessFailure(tracked, old, base);
  const needs = needsOf(tracked, 'old-tests', next);
  const shown = { test: { ...test, message: first.entry?.message }, log: first.observation.log };
  if (failure === 'old') return { ...settled, needs, failsOnBase: true };
  if (failure === 'new') return { row: { ...shown, list: 'rewritten', inSource: false }, needs };
  return { row: { ...shown, list: 'notTested', cause: 'unsettled' }, needs };
}

function provingRow(tracked: TrackedTest): Row | undefined {
  const { test } = tracked;
  const [without] = tracked.seenIn('new-tests');
  if (!without || test.wholeScope) return undefined;
  const isNew = !tracked.seenIn('base').some(passed);
  // Where base's source keeps a whole file from loading, only its new tests are known to need the change.
  const fails = isNew ? failed(withLoadErrors(without, test)) : tracked.isEdited && failed(without);
  return fails ? { test, list: 'proving' } : undefined;
}

function assessFailure(tracked: TrackedTest, suspect: Sighting[], base: Sighting[]): Assessment {
  const wholeRuns = [...suspect, ...base].filter(({ observation }) => !observation.select);
  return assess({
    suspect: suspect.map(tryOf),
    base: base.some(ran) ? base.map(tryOf) : null,
    canRunAlone: canRunAlone(tracked, [...suspect, ...base]),
    hangs: suspect.some(({ entry }) => entry?.hung),
    wholeRunMs: wholeRuns[0]?.observation.durationMs ?? Infinity,
  });
}

function tryOf({ status, observation }: Sighting): Try {
  return {
    outcome: status === 'passed' || status === 'failed' ? status : 'missing',
    selection: selectionOf(observation),
  };
}

function canRunAlone({ test }: TrackedTest, sightings: Sighting[]): boolean {
  const run: Observation | undefined = sightings.find(({ observation }) => !observation.select)?.observation;
  return run !== undefined && canSelect(run, { tests: [test], files: [] });
}

function needsOf(tracked: TrackedTest, suspect: Tree, reruns: WantedRerun[]): Need[] {
  return reruns.map(({ on, whole }) => {
    const tree = on === 'base' ? 'base' : suspect;
    return whole ? { tree } : { tree, test: tracked.versionIn(tree) ?? tracked.test };
  });
}

/** Over the other side's source, a test has failed if its file does not load or its package does not build. */
function withLoadErrors(sighting: Sighting, test: TestCase): Sighting {
  const { status, observation } = sighting;
  if (status === 'blocked') return { ...sighting, status: 'failed' };
  if (status !== 'absent' || !observation.commandFailed || observation.stopped || hasEntered(observation, test)) {
    return sighting;
  }
  return { status: 'failed', entry: { ...test, message: observation.cause }, observation };
}

/** Whether a test's full name ends in that of its function. */
export function endsIn({ name }: TestCase, ownName: string): boolean {
  return name === ownName || name.endsWith(`::${ownName}`);
}

const passed = ({ status }: Sighting): boolean => status === 'passed';
const failed = ({ status }: Sighting): boolean => status === 'failed';
const ran = (sighting: Sighting): boolean => passed(sighting) || failed(sighting);
const isConclusive = (sighting: Sighting): boolean => ran(sighting) || isLeftOut(sighting);
const entries = (sightings: Sighting[]): TestCase[] => sightings.flatMap(({ entry }) => entry ?? []);

/** The project skips it, or does not have it. */
function isLeftOut({ status, observation }: Sighting): boolean {
  return status === 'skipped' || (status === 'absent' && !observation.select && ranToItsEnd(observation));
}
