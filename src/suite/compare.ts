import type { TestCase } from '../ecosystems/reports/report.ts';
import { EXAMPLES, endsIn } from './inline-tests.ts';
import { isGreen, type Observation, type TestChange, wholeRuns } from './observation.ts';
import { filesWithTests } from './reported-files.ts';
import { type Need, place, placeCommand, type Row } from './rows.ts';
import { type TrackedTest, trackCommand, trackTests } from './tracked-tests.ts';
import { hasPassed, hasRun } from './tries.ts';

/** What a project's runs show so far. */
export interface Comparison {
  runs: Observation[];
  rows: Row[];
  /** The row of the test command itself, for what fails outside any test. */
  command?: Row;
  /** The runs that could still change a row. */
  needs: Need[];
  /** No further run can clear head. */
  isRefuted: boolean;
  passWithoutChange: boolean;
}

/** Puts every test in its row. It is pure, and may be asked at any time: what it gives is what is known. */
export function compare(runs: Observation[], change: TestChange): Comparison {
  const tests = trackTests(runs);
  const onBase = tests.flatMap((tracked) => tracked.versionIn('base') ?? []);
  const dependsOn = (paths: string[]): ((tracked: TrackedTest) => boolean) => {
    const files = filesWithTests(paths, onBase);
    return (tracked) => files?.has((tracked.versionIn('base') ?? tracked.test).file ?? '') ?? true;
  };
  const isEdited = dependsOn(change.oldFiles);
  const oldTrees = [...change.oldTrees].map(([tree, files]) => ({ tree, reaches: dependsOn(files) }));

  const placements = tests.map((tracked) =>
    place(tracked, change, {
      isEdited: isEdited(tracked),
      oldTrees: oldTrees.filter(({ reaches }) => reaches(tracked)).map(({ tree }) => tree),
    }),
  );
  const command = placeCommand(trackCommand(runs, change.command), change);
  const all = [...placements, command];
  const rows = withoutRepeats(placements.flatMap(({ row }) => row ?? []));
  return {
    runs,
    rows: [...rows, ...editedInSource(change, rows, onBase)],
    command: command.row,
    needs: all.flatMap(({ needs }) => needs),
    isRefuted: all.some(({ row, needs }) => row?.list === 'broken' && needs.length === 0),
    passWithoutChange: passWithoutChange(runs, tests, change, isEdited),
  };
}

/** An old file that does not load needs no row where its tests have theirs. */
function withoutRepeats(rows: Row[]): Row[] {
  const placeOf = ({ test }: Row): string => test.file ?? test.scope;
  const named = new Set(rows.filter(({ list, test }) => list === 'rewritten' && !test.wholeScope).map(placeOf));
  return rows.filter((row) => !(row.list === 'rewritten' && row.test.wholeScope && named.has(placeOf(row))));
}

/** The edited tests within source files that still pass, so that no run tells of them. */
function editedInSource({ inlineEdits }: TestChange, rows: Row[], onBase: TestCase[]): Row[] {
  return inlineEdits.flatMap(({ name, file }) => {
    if (rows.some((row) => row.list !== 'proving' && endsIn(row.test, name))) return [];
    const known = name === EXAMPLES ? undefined : onBase.find((test) => endsIn(test, name));
    const test: TestCase = { name: known?.name ?? `${name} in ${file}`, scope: file, file, status: 'passed' };
    return [{ test, list: 'rewritten', cause: 'in-source' }];
  });
}

function passWithoutChange(
  runs: Observation[],
  tests: TrackedTest[],
  { newFiles }: TestChange,
  isEdited: (tracked: TrackedTest) => boolean,
): boolean {
  const overBase = runs.find(({ tree }) => tree === 'new-tests');
  if (!overBase) return false;
  if (tests.length === 0) return isGreen(overBase) && wholeRuns(runs, 'head').some(isGreen);
  const onHead = tests.flatMap((tracked) => tracked.versionIn('head') ?? []);
  const files = filesWithTests(newFiles, onHead);
  const isWritten = (tracked: TrackedTest): boolean =>
    !tracked.versionIn('base') || (files?.has(tracked.test.file ?? '') ?? isEdited(tracked));
  const written = tests.filter((tracked) => isWritten(tracked) && tracked.triesIn('head').some(hasRun));
  const passesOnBoth = (tracked: TrackedTest): boolean =>
    [tracked.triesIn('head'), tracked.triesIn('new-tests')].every(([first]) => first && hasPassed(first));
  return written.length > 0 && written.every(passesOnBoth);
}
