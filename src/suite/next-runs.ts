import type { TestCase } from '../ecosystems/reports/report.ts';
import type { Comparison } from './compare.ts';
import { type Observation, type PlannedRun, type TestChange, type Tree, wholeRuns } from './observation.ts';
import { filesWithTests } from './reported-files.ts';
import type { Need } from './rows.ts';
import { canSelect } from './run/run-tests.ts';
import type { Selection } from './run/test-run.ts';

/** Past this many, tests are selected by their files. */
const MOST_NAMES = 100;

/**
 * The runs to make after the first of each side; none once every row is settled. It is pure. Only runs that need no
 * quiet machine come several at a time.
 */
export function nextRuns({ runs, needs, isRefuted }: Comparison, change: TestChange): PlannedRun[] {
  const hasRun = (tree: Tree): boolean => runs.some((run) => run.tree === tree);
  // A rerun of the whole command is slow, and cannot change a verdict that is already REFUTED.
  const due = needs.filter((need) => hasRun(need.tree) && (isSelective(need) || !isRefuted));
  const crossed = crossRuns(runs, needs, change).filter(({ tree }) => !hasRun(tree));
  return crossed.length > 0 && !due.some(({ tree }) => tree === 'head') ? crossed : rerun(runs, due);
}

function isSelective({ test, file }: Need): boolean {
  return Boolean(test ?? file);
}

/** One rerun. Selections come before whole runs, and the trees take turns. */
function rerun(runs: Observation[], needs: Need[]): PlannedRun[] {
  const due = needs.some(isSelective) ? needs.filter(isSelective) : needs;
  // A test that hangs takes its time limit from its run on base, which therefore goes first.
  const first: Tree = due.some(({ test }) => test?.hung) ? 'base' : 'head';
  const lastTurn = (tree: Tree): number => {
    const turns = runs.filter((run) => run.tree === tree);
    return turns.length > 1 ? runs.indexOf(turns.at(-1) as Observation) : Number(tree !== first) - 2;
  };
  const [tree] = [...new Set(due.map((need) => need.tree))].sort((one, other) => lastTurn(one) - lastTurn(other));
  if (!tree) return [];
  const own = due.filter((need) => need.tree === tree);
  return [own.some(isSelective) ? { tree, select: selectionFor(own) } : { tree }];
}

function selectionFor(needs: Need[]): Selection {
  const tests = [...new Set(needs.flatMap(({ test }) => test ?? []))];
  const isByFile = ({ file }: TestCase): boolean => tests.length > MOST_NAMES && file !== undefined;
  const files = [...needs, ...tests.filter(isByFile)].flatMap(({ file }) => file ?? []);
  return { tests: tests.filter((test) => !isByFile(test)), files: [...new Set(files)] };
}

/** The first run of each side's tests over the other's source: of the edited files, where the command can select them. */
function crossRuns(runs: Observation[], needs: Need[], { oldTrees, newFiles }: TestChange): PlannedRun[] {
  const [base, head] = [wholeRuns(runs, 'base')[0], wholeRuns(runs, 'head')[0]];
  if (!base || !head) return [];
  const plan = (tree: Tree, run: Observation, files: Iterable<string> | null): PlannedRun => {
    const select = { tests: [], files: [...(files ?? [])] };
    return select.files.length > 0 && canSelect(run, select) ? { tree, select } : { tree };
  };
  const old = [...oldTrees]
    .filter(([tree]) => needs.some((need) => need.tree === tree))
    .map(([tree, files]) => plan(tree, base, filesWithTests(files, base.tests ?? [])));

  // No verdict rests on the new tests' run, so a fixture beside a test file is not worth the whole command.
  const written = newFiles.flatMap((path) => [...(filesWithTests([path], head.tests ?? []) ?? [])]);
  const passesAny = head.tests ? head.tests.some(({ status }) => status === 'passed') : !head.commandFailed;
  return [...old, ...(newFiles.length > 0 && passesAny ? [plan('new-tests', head, new Set(written))] : [])];
}
