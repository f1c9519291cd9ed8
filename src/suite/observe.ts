import { join } from 'node:path';
import { Unfinished } from '../core/errors.ts';
import type { ChangedFile } from '../git/diff.ts';
import type { FileEdit, Sides } from '../sandbox/checkout.ts';
import { allFinished } from '../sandbox/folders.ts';
import { type Comparison, compare } from './compare.ts';
import { nextRuns } from './next-runs.ts';
import {
  isGreen,
  type Observation,
  type PlannedRun,
  ranToItsEnd,
  type TestChange,
  type Tree,
  wholeRuns,
} from './observation.ts';
import { type BaseRequest, logOf, runBase, targetOf } from './observe-base.ts';
import { runTests, type TestRunOptions } from './run/run-tests.ts';
import type { Selection } from './run/test-run.ts';
import { setupFailuresOf, stoppedAt } from './setup.ts';
import { describeEdits, editsFrom, knownFailureMatcher, type SortedFiles, sortFiles } from './test-change.ts';
import { travelsWithTests } from './test-files.ts';
import { limitAfter, limitFor, timeLeft } from './time-limits.ts';
import { filesWithTests } from './tracked-tests.ts';

export interface ObserveRequest extends Omit<BaseRequest, 'side'> {
  sides: Sides;
  files: ChangedFile[];
  /** Base's run from the cache; `run` to make it; null where there is no base to compare with. */
  base: Observation | 'run' | null;
  /** Stands in for the whole suite, where the rest is known to pass. */
  within?: Selection;
}

/** All that a project's runs showed. */
export interface ProjectObservations {
  comparison: Comparison;
  change: TestChange;
  /** What turns head's tests into base's. */
  oldTests: FileEdit[];
  /** Why the runs ended before every row was settled. */
  interruption?: Unfinished;
}

const DOING: Record<Tree, string> = {
  head: "Running head's tests",
  base: "Running base's tests",
  'old-tests': "Running base's tests over head's source",
  'new-tests': "Running head's tests over base's source",
};

/** Runs head beside base, and then whatever `nextRuns` asks for, until every test has its row or time runs out. */
export async function observe(request: ObserveRequest): Promise<ProjectObservations> {
  const { project, plan, sides, repository, settings } = request;
  const trees = { base: repository.tree(sides.base.commit), head: repository.tree(sides.head.commit) };
  const observations = await firstRuns(request);

  const reported = observations.flatMap(({ tests }) => tests ?? []);
  const files = await sortFiles(
    request.files,
    { folder: project.path, editedScripts: plan.editedScripts, reported },
    trees,
  );
  const change: TestChange = {
    command: project.testCommand ?? '',
    hasBase: request.base !== null,
    isKnownFailure: knownFailureMatcher(settings.knownFailures, project.path),
    ...(await describeEdits(files, wholeRuns(observations, 'base')[0]?.tests ?? [], trees)),
    ...(request.base === null && { oldFiles: [] }),
  };
  const edits = {
    'old-tests': change.hasBase ? await editsFrom('base', files, trees) : [],
    'new-tests': change.hasBase ? await editsFrom('head', files, trees) : [],
  };
  const needsBuild = isBuiltFirst(files, observations) && (await setupFailuresOf(sides.head, project)).length === 0;

  const run = (planned: PlannedRun, alone: boolean): Promise<Observation> => {
    const crossed = planned.tree === 'old-tests' || planned.tree === 'new-tests' ? edits[planned.tree] : undefined;
    const timeoutMs = limitFor(planned, observations, timeLeft(request.deadline));
    const before = (crossed && needsBuild && project.buildCommand) || undefined;
    const ordinal = observations.filter(({ tree }) => tree === planned.tree).length + 1;
    return runPlanned(request, planned, ordinal, { timeoutMs, alone, edits: crossed, before });
  };

  for (;;) {
    const comparison = compare(observations, change);
    const observed = { comparison, change, oldTests: edits['old-tests'] };
    const planned = nextRuns(observations, comparison, change);
    if (planned.length === 0) return observed;
    try {
      if (timeLeft(request.deadline) <= 1) throw stoppedAt('timeout', 'The suite');
      const isRerun = ({ tree }: PlannedRun): boolean => observations.some((earlier) => earlier.tree === tree);
      observations.push(
        ...(await allFinished(planned.map((each) => run(each, planned.length === 1 && isRerun(each))))),
      );
    } catch (error) {
      if (error instanceof Unfinished) return { ...observed, interruption: error };
      throw error;
    }
  }
}

/** Each side's limit follows from the other's time, once that is known. */
async function firstRuns(request: ObserveRequest): Promise<Observation[]> {
  const { base, plan, sides, files, settings, within, deadline } = request;
  const leftMs = timeLeft(deadline);
  let limitBase: (ms: number) => void = () => {};
  const laterLimitMs = new Promise<number>((resolve) => {
    limitBase = resolve;
  });

  const onBase =
    base === 'run' ? runBase({ ...request, side: sides.base }, { within, laterLimitMs }) : Promise.resolve(base);
  const headLimit = onBase.then(
    (run) => (run && ranToItsEnd(run) ? limitAfter(run.durationMs, leftMs) : leftMs),
    () => 0,
  );
  // Commands that share the machine's ports take turns, and a head that hangs must not keep base from its turn.
  if (settings.network === 'host' || settings.sandbox === 'none') await headLimit;

  const onHead = runPlanned(request, { tree: 'head' }, 1, { timeoutMs: timeLeft(deadline), laterLimitMs: headLimit });
  // A change that edits the tests may have dropped the slow ones, so head's time then says nothing of base's.
  const hasSameTests = plan.editedScripts.length === 0 && !files.some(({ basePath }) => travelsWithTests(basePath));
  onHead.then(
    (run) => limitBase(hasSameTests && isGreen(run) ? limitAfter(2 * run.durationMs, leftMs) : leftMs),
    () => limitBase(0),
  );

  const [head, other] = await allFinished([onHead, onBase]);
  if (head?.stopped && head.stopped !== 'timeout') throw stoppedAt(head.stopped, 'The test command on head');
  return [head, other].flatMap((run) => (run ? ignoringCommand(run, within) : []));
}

type RunSettings = Pick<TestRunOptions, 'timeoutMs' | 'laterLimitMs' | 'alone' | 'edits' | 'before'>;

async function runPlanned(
  { project, plan, sides, within, out, signal, onProgress }: ObserveRequest,
  planned: PlannedRun,
  ordinal: number,
  settings: RunSettings,
): Promise<Observation> {
  const { tree, select = within, plain } = planned;
  const names = select ? [...select.files, ...select.tests.map(({ name }) => name)].join(', ') : project.testCommand;
  onProgress(`${DOING[tree]}${ordinal > 1 ? ` (run ${ordinal})` : ''}: ${names}`);
  const log = logOf(project, plan, ordinal > 1 ? `${tree}-${ordinal}` : tree);
  const side = tree === 'head' || tree === 'old-tests' ? sides.head : sides.base;
  const run = await runTests(side, targetOf(project), { ...settings, log: join(out, log), signal, select, plain });
  return ignoringCommand({ ...run, ...planned, log }, within);
}

/** A part of the suite may miss a coverage threshold that the whole of it meets. */
function ignoringCommand(run: Observation, within: Selection | undefined): Observation {
  return within && run.tests?.length ? { ...run, commandFailed: false } : run;
}

/** Whether the edited tests reach the runner only through a build, since no run reports any of them by its file. */
function isBuiltFirst({ tests }: SortedFiles, observations: Observation[]): boolean {
  const reported = observations.flatMap((run) => run.tests ?? []);
  const paths = tests.flatMap(({ path, basePath }) => [path, basePath]);
  return paths.length > 0 && paths.every((path) => !filesWithTests([path], reported));
}
