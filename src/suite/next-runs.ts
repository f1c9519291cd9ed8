import type { TestCase } from '../ecosystems/reports/report.ts';
import type { Comparison } from './compare.ts';
import { type Observation, type PlannedRun, type TestChange, type Tree, wholeRuns } from './observation.ts';
import type { Need } from './rows.ts';
import { canSelect } from './run/run-tests.ts';
import type { Selection } from './run/test-run.ts';
import { filesWithTests } from './tracked-tests.ts';

/** Past this many, tests are selected by their files. */
const MOST_NAMES = 100;
/** How Refuter's reporters could show through to a test. */
const SEES_REPORTERS = /NODE_OPTIONS|PYTEST_ADDOPTS|PYTHONPATH|REFUTER_|process\.argv|execArgv/;

/**
 * The runs to make next, given the comparison of those so far; none once every row is settled. It is pure. Only runs
 * that need no quiet machine come two at a time.
 */
export function nextRuns(observations: Observation[], comparison: Comparison, change: TestChange): PlannedRun[] {
  const { runs, isPlain } = comparison;
  const hasRun = (tree: Tree): boolean => runs.some((run) => run.tree === tree);
  // A rerun of the whole command is slow, and cannot change a verdict that is already REFUTED.
  const needs = comparison.needs.filter(({ tree, test }) => hasRun(tree) && (test || !comparison.isRefuted));
  const isAboutHead = needs.some(({ tree }) => tree === 'head');

  const steps = [
    () =>
      (['head', 'base'] as const).flatMap((tree) =>
        !hasRun(tree) && (tree === 'head' || change.hasBase) ? [{ tree }] : [],
      ),
    () => (isAboutHead ? rerun(runs, needs) : []),
    () => withoutReporters(observations, comparison),
    () => crossRuns(comparison, change).filter(({ tree }) => !hasRun(tree)),
    () => rerun(runs, needs),
  ];
  for (const step of steps) {
    const planned: PlannedRun[] = step();
    if (planned.length > 0) return planned.map((run) => (isPlain ? { ...run, plain: true } : run));
  }
  return [];
}

/** One rerun. Selections come before whole runs, and the trees take turns. */
function rerun(runs: Observation[], needs: Need[]): PlannedRun[] {
  const selected = needs.filter(({ test }) => test);
  const due = selected.length > 0 ? selected : needs;
  // A test that hangs takes its time limit from its run on base, which therefore goes first.
  const first: Tree = due.some(({ test }) => test?.hung) ? 'base' : 'head';
  const lastTurn = (tree: Tree): number => {
    const turns = runs.filter((run) => run.tree === tree);
    return turns.length > 1 ? runs.indexOf(turns.at(-1) as Observation) : Number(tree !== first) - 2;
  };
  const [tree] = [...new Set(due.map((need) => need.tree))].sort((one, other) => lastTurn(one) - lastTurn(other));
  if (!tree) return [];
  const tests = [...new Set(due.flatMap((need) => (need.tree === tree ? (need.test ?? []) : [])))];
  return [tests.length > 0 ? { tree, select: selectionFor(tests) } : { tree }];
}

function selectionFor(tests: TestCase[]): Selection {
  if (tests.length <= MOST_NAMES) return { tests, files: [] };
  return { tests: tests.filter(({ file }) => !file), files: [...new Set(tests.flatMap(({ file }) => file ?? []))] };
}

/** The first run of each side's tests over the other's source: of the edited files, where the command can select them. */
function crossRuns({ runs, needs }: Comparison, { hasBase, oldFiles, newFiles }: TestChange): PlannedRun[] {
  const [base, head] = [wholeRuns(runs, 'base')[0], wholeRuns(runs, 'head')[0]];
  if (!hasBase || !base || !head) return [];
  const plan = (tree: Tree, run: Observation, files: Iterable<string> | null): PlannedRun => {
    const select = { tests: [], files: [...(files ?? [])] };
    return select.files.length > 0 && canSelect(run, select) ? { tree, select } : { tree };
  };
  // No verdict rests on the new tests' run, so a fixture beside a test file is not worth the whole command.
  const written = newFiles.flatMap((path) => [...(filesWithTests([path], head.tests ?? []) ?? [])]);
  const passesAny = head.tests ? head.tests.some(({ status }) => status === 'passed') : !head.commandFailed;
  return [
    ...(needs.some(({ tree }) => tree === 'old-tests')
      ? [plan('old-tests', base, filesWithTests(oldFiles, base.tests ?? []))]
      : []),
    ...(newFiles.length > 0 && passesAny ? [plan('new-tests', head, new Set(written))] : []),
  ];
}

/** Before a failure that the reporters may have caused can block, the command is tried as the project wrote it. */
function withoutReporters(observations: Observation[], { rows, command }: Comparison): PlannedRun[] {
  const isSuspect =
    (command && command.list !== 'flaky' && !command.test.hung && observations.some(failsOnHead)) ||
    rows.some(({ list, test }) => list === 'broken' && SEES_REPORTERS.test(`${test.assertion} ${test.message}`));
  if (!isSuspect || observations.some(({ plain }) => plain)) return [];
  const failsOnBase = wholeRuns(observations, 'base').some(({ commandFailed }) => commandFailed);
  return (failsOnBase ? (['head', 'base'] as const) : (['head'] as const)).map((tree) => ({ tree, plain: true }));
}

function failsOnHead({ tree, select, commandFailed }: Observation): boolean {
  return tree === 'head' && !select && commandFailed;
}
