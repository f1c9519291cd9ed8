// The table of docs/suite.md: which list a test belongs in, and which runs that still depends on.
import type { TestCase } from '../ecosystems/reports/report.ts';
import { type Assessment, assess, isMixed, whole } from './chance.ts';
import { endsIn } from './inline-tests.ts';
import { type OldTree, ranToItsEnd, type TestChange, type Tree } from './observation.ts';
import { canSelect } from './run/run-tests.ts';
import type { TrackedTest } from './tracked-tests.ts';
import { hasEntered, hasFailed, hasPassed, hasRun, isLeftOut, type Try } from './tries.ts';

export type Row = { test: TestCase; log?: string } & (
  | { list: 'broken' | 'preexisting' | 'flaky' | 'removed' | 'proving' }
  /** With a `tree`, base's version passes on base and fails there. Otherwise `cause` says why no run speaks for it. */
  | { list: 'rewritten'; tree: OldTree; cause?: never }
  | { list: 'rewritten'; tree?: never; cause: UncheckedCause }
  | { list: 'notTested'; cause: UntestedCause }
);

export type UntestedCause = 'fails-on-both' | 'no-base-result' | 'hidden' | 'unsettled';
export type UncheckedCause = 'in-source' | 'left-out' | 'vanished' | 'fails-on-base' | 'not-run';

/** A run that a row depends on: of that test alone, of its file, or with neither, of the whole command. */
export interface Need {
  tree: Tree;
  test?: TestCase;
  file?: string;
}

/** What stands for a test if no further run is made, and the runs that could still change it. */
export interface Placement {
  row?: Row;
  needs: Need[];
}

/** What the change does to one test. */
export interface Edits {
  /** It edits the test's file, or something of the tests that no one file answers for, such as a fixture. */
  isEdited: boolean;
  /** The trees of old tests in which it may differ from head's version. */
  oldTrees: OldTree[];
}

const NO_ROW: Placement = { needs: [] };
/** A test that is missing from a run is looked for in this many, since a crash may be chance too. */
const LOOKS = 2;

export function place(tracked: TrackedTest, change: TestChange, { isEdited, oldTrees }: Edits): Placement {
  const head = tracked.triesIn('head');
  // A selection may run tests out of their order, or ones that the command leaves out, so a whole run has the last word.
  const telling = whole(head).some((each) => hasRun(each) || isLeftOut(each)) ? whole(head) : head;
  const own = telling.some(hasFailed) ? placeFailing(tracked, change) : NO_ROW;
  if (own.row && own.row.list !== 'flaky') return own;
  if (!telling.some(hasRun) && !head.some(isLeftOut)) return placeHidden(tracked, change);

  const old = oldTrees.map((tree) => placeOldVersion(tracked, change, tree));
  const objection = old.find(({ row }) => row?.list === 'rewritten' && row.tree) ?? old.find(({ row }) => row);
  if (objection) return { row: objection.row, needs: old.flatMap(({ needs }) => needs) };
  if (own.row) return own;
  if (!telling.some(hasRun)) return placeGone(tracked, change, { isEdited, oldTrees });

  const { test } = tracked;
  if (telling.some(({ entry }) => entry?.retried)) return { row: { test, list: 'flaky' }, needs: [] };
  // Only its own failure counts. A file that does not load over base's source shows nothing of the fix.
  const isWritten = isEdited || !tracked.triesIn('base').some(hasPassed);
  const proves = isWritten && !test.wholeScope && tracked.triesIn('new-tests').some(hasFailed);
  return proves ? { row: { test, list: 'proving' }, needs: [] } : NO_ROW;
}

/** Only the team excuses a failure, and never one of a test that passes on base. */
function isAccepted(tracked: TrackedTest, change: TestChange): boolean {
  return change.isKnownFailure(tracked.test) && !tracked.triesIn('base').some(hasPassed);
}

function placeFailing(tracked: TrackedTest, change: TestChange): Placement {
  const [head, base] = [tracked.triesIn('head'), tracked.triesIn('base')];
  const shown = firstFailure(head);
  if (isAccepted(tracked, change)) return { row: { ...shown, list: 'preexisting' }, needs: [] };
  if (change.base === 'same' && isMixed(head)) return { row: { ...shown, list: 'flaky' }, needs: [] };

  const { failure, needs } = assessOn('head', tracked, head);
  const untested = (cause: UntestedCause): Placement => ({ row: { ...shown, list: 'notTested', cause }, needs });
  if (failure === 'by-chance') return { row: { ...shown, list: 'flaky' }, needs };
  if (failure === 'unknown') return untested('unsettled');
  if (failure === 'old')
    return needs.length === 0 && change.passedInCi(tracked.test) ? NO_ROW : untested('fails-on-both');
  if (change.base === 'other' && !base.some((each) => hasRun(each) || isLeftOut(each)))
    return untested('no-base-result');
  return { row: { ...shown, list: 'broken' }, needs };
}

/** Another failure, or the end of the run, kept it from running on head. */
function placeHidden(tracked: TrackedTest, change: TestChange): Placement {
  if (!runsOnBase(tracked, change)) return NO_ROW;
  const needs: Need[] = whole(tracked.triesIn('head')).length < LOOKS ? [{ tree: 'head' }] : [];
  return { row: { test: tracked.test, list: 'notTested', cause: 'hidden' }, needs };
}

/** Head skips it or lacks it, and no run of its old version has failed. */
function placeGone(tracked: TrackedTest, change: TestChange, { isEdited, oldTrees }: Edits): Placement {
  const { test } = tracked;
  if (!runsOnBase(tracked, change)) return NO_ROW;
  const unchecked = (cause: UncheckedCause, needs: Need[] = []): Placement => ({
    row: { test, list: 'rewritten', cause },
    needs,
  });
  if (change.inlineEdits.some(({ name }) => endsIn(test, name))) return unchecked('in-source');
  const stillPasses = oldTrees.some((tree) => tracked.triesIn(tree).some(hasPassed));
  if (stillPasses) return isEdited ? { row: { test, list: 'removed' }, needs: [] } : unchecked('left-out');

  // Its title may be made at run time, or base's run may be from the cache and a newer dependency skip it there too.
  const base = tracked.triesIn('base');
  const files = test.file ? [test.file] : [];
  const byFile = files.length > 0 && base.some(({ run }) => !run.select && canSelect(run, { tests: [], files }));
  const needs: Need[] = base.length < LOOKS ? [{ tree: 'base', ...(byFile && { file: test.file }) }] : [];
  return unchecked('vanished', needs);
}

function runsOnBase(tracked: TrackedTest, change: TestChange): boolean {
  const base = tracked.triesIn('base');
  return !tracked.test.wholeScope && base.some(hasRun) && !base.some(isLeftOut) && !isAccepted(tracked, change);
}

/** A test that the change may have weakened answers for its old version, run over head's source. */
function placeOldVersion(tracked: TrackedTest, change: TestChange, tree: OldTree): Placement {
  const test = tracked.versionIn('base');
  if (!test || isAccepted(tracked, change)) return NO_ROW;
  const old = tracked.triesIn(tree).map((each) => withLoadErrors(each, test));
  if (!old.some(hasFailed)) {
    if (old.some((each) => hasPassed(each) || isLeftOut(each)) || !runsOnBase(tracked, change)) return NO_ROW;
    return { row: { test, list: 'rewritten', cause: 'not-run' }, needs: whole(old).length === 0 ? [{ tree }] : [] };
  }

  const { failure, needs } = assessOn(tree, tracked, old);
  const { test: failed, log } = firstFailure(old);
  const shown = { test: { ...test, message: failed.message }, log };
  if (failure === 'by-chance') return NO_ROW;
  if (failure === 'unknown') return { row: { ...shown, list: 'notTested', cause: 'unsettled' }, needs };
  return {
    row: { ...shown, list: 'rewritten', ...(failure === 'new' ? { tree } : { cause: 'fails-on-base' }) },
    needs,
  };
}

/**
 * The row of the command itself, for what fails outside any test. Its old version fails if any step does. That only
 * raises a question, so a second failure is enough, in a whole run: a part may miss a threshold that the whole meets.
 */
export function placeCommand(tracked: TrackedTest, change: TestChange): Placement {
  const { test } = tracked;
  const wholeOnly = { ...tracked, triesIn: (tree: Tree) => whole(tracked.triesIn(tree)) };
  const [head, base] = [wholeOnly.triesIn('head'), wholeOnly.triesIn('base')];
  const own = head.some(hasFailed) ? placeFailing(wholeOnly, { ...change, isKnownFailure: () => false }) : NO_ROW;
  if (own.row && own.row.list !== 'flaky') return own;
  if (!head.some(({ run }) => ranToItsEnd(run))) return { needs: head.length < LOOKS ? [{ tree: 'head' }] : [] };

  const isSound = (each: Try): boolean => hasPassed(each) && ranToItsEnd(each.run);
  // Where base names none of its tests, or not all, only a whole run of them over head's source accounts for an edit.
  const baseNamesAll = base.some(({ run }) => run.tests && ranToItsEnd(run));
  const old = [...change.oldTrees.keys()].flatMap((tree): Placement[] => {
    const tries = tracked.triesIn(tree);
    if (whole(tries).some(isSound) || (baseNamesAll && tries[0] && !hasFailed(tries[0]))) return [];
    const needs = whole(tries).length === 0 || tries.length < LOOKS ? [{ tree }] : [];
    const row: Row = !whole(tries).some(hasFailed)
      ? { test, list: 'rewritten', cause: 'not-run' }
      : { ...firstFailure(whole(tries)), list: 'rewritten', ...(base.some(isSound) ? { tree } : { cause: 'not-run' }) };
    return [{ row, needs }];
  });
  return { row: old[0]?.row ?? own.row, needs: old.flatMap(({ needs }) => needs) };
}

function firstFailure(tries: Try[]): Pick<Row, 'test' | 'log'> {
  const { entry, run } = tries.find(hasFailed) as Try;
  return { test: entry as TestCase, log: run.log };
}

function assessOn(tree: Tree, tracked: TrackedTest, tries: Try[]): Pick<Assessment, 'failure'> & { needs: Need[] } {
  const base = tracked.triesIn('base');
  const run = whole([...tries, ...base])[0]?.run;
  const canRunAlone = run !== undefined && canSelect(run, { tests: [tracked.test], files: [] });
  const { failure, next } = assess(tries, base.some(hasRun) ? base : null, canRunAlone);
  const needs = next.map((rerun): Need => {
    const on = rerun.on === 'base' ? 'base' : tree;
    return rerun.whole ? { tree: on } : { tree: on, test: tracked.versionIn(on) ?? tracked.test };
  });
  return { failure, needs };
}

/** Over the other side's source, a test has failed if its file does not load or its package does not build. */
function withLoadErrors(each: Try, test: TestCase): Try {
  const { status, run } = each;
  if (status === 'blocked') return { ...each, status: 'failed' };
  const wasNeverReached = !each.entry && run.commandFailed && !run.stopped && !hasEntered(run, test);
  return wasNeverReached ? { ...each, status: 'failed', entry: { ...test, message: run.cause } } : each;
}
