import { Unfinished } from '../core/errors.ts';
import { RUNNERS } from '../ecosystems/all.ts';
import type { TestCase } from '../ecosystems/reports/report.ts';
import { allFinished } from '../sandbox/folders.ts';
import { type Comparison, compare } from './compare.ts';
import { type BaseRun, firstRuns } from './first-runs.ts';
import { nextRuns } from './next-runs.ts';
import { isGreen, type Observation, type PlannedRun, type TestChange, wholeRuns } from './observation.ts';
import type { ProjectRunner } from './project-runner.ts';
import { filesWithTests } from './reported-files.ts';
import { stoppedAt } from './setup.ts';
import { sortFiles } from './sort-files.ts';
import { NO_TEST_EDITS, type TestEdits, testEditsOf } from './test-change.ts';
import { limitFor, timeLeft } from './time-limits.ts';

/** All that a project's runs showed. */
export interface ProjectObservations {
  comparison: Comparison;
  change: TestChange & TestEdits;
  /** The known failures that were left out, since they cut a run short. */
  skip: TestCase[];
  /** The command fails only under Refuter's hooks, so the runs that count were made without them. */
  isUnhooked?: boolean;
  /** Why the runs ended before every row was settled. */
  interruption?: Unfinished;
}

const HOOK_TRACES = ['REFUTER_', ...RUNNERS.flatMap(({ traces }) => traces ?? [])];
/** A command that failed at every try under the hooks must pass this often without them, or it may have been luck. */
const UNHOOKED_PASSES = 3;

/** Runs head beside base, and then whatever `nextRuns` asks for, until every test has its row or time runs out. */
export async function observe(
  runner: ProjectRunner,
  base: BaseRun,
  passedInCi: TestChange['passedInCi'],
): Promise<ProjectObservations> {
  const { project, subject } = runner;
  const { runs, skip } = await firstRuns(runner, base);
  const [onHead = [], onBase = []] = runs.map(({ tests }) => tests ?? []);
  const reportedFiles = [...onHead, ...onBase].flatMap(({ file }) => file ?? []);
  const sorted = base && (await sortFiles(subject, project, reportedFiles));
  const change = {
    command: project.testCommand ?? '',
    base: base ? 'other' : subject.files ? 'none' : 'same',
    isKnownFailure: runner.isKnownFailure,
    passedInCi,
    ...(sorted ? await testEditsOf(subject, project, sorted, { base: onBase, head: onHead }) : NO_TEST_EDITS),
  } as const;

  const hooked = await settle(runner, runs, { change, skip });
  if (hooked.interruption) return hooked;
  // What is settled stands, if there is no time left to try it without the hooks.
  const unhooked = await passesWithoutHooks(runner, hooked.comparison).catch((error) => {
    if (!(error instanceof Unfinished)) throw error;
  });
  return unhooked ? settle(runner, unhooked, { change, skip, isUnhooked: true }) : hooked;
}

async function settle(
  runner: ProjectRunner,
  first: Observation[],
  given: Pick<ProjectObservations, 'change' | 'skip' | 'isUnhooked'>,
): Promise<ProjectObservations> {
  const { change, skip, isUnhooked } = given;
  const runs = [...first];
  const build = (isBuiltFirst(change, runs) && runner.project.buildCommand) || undefined;
  const perform = (planned: PlannedRun, alone: boolean): Promise<Observation> => {
    const edits = change.editsFor.get(planned.tree);
    const timeoutMs = limitFor(planned, runs, timeLeft(runner.job.deadline));
    return runner.run(planned, { timeoutMs, alone, edits, before: edits && build, skip, isUnhooked });
  };

  for (;;) {
    const comparison = compare(runs, change);
    const planned = nextRuns(comparison, change);
    if (planned.length === 0) return { ...given, comparison };
    try {
      if (timeLeft(runner.job.deadline) <= 1) throw stoppedAt('timeout', 'The suite');
      const isRerun = planned.length === 1 && runs.some(({ tree }) => tree === planned[0]?.tree);
      runs.push(...(await allFinished(planned.map((each) => perform(each, isRerun)))));
    } catch (error) {
      if (error instanceof Unfinished) return { ...given, comparison, interruption: error };
      throw error;
    }
  }
}

/**
 * Before a failure that the hooks may have caused can block, the command is tried as the project wrote it. If that
 * mends the side that failed, this gives the runs to start again from.
 */
async function passesWithoutHooks(
  runner: ProjectRunner,
  { runs, rows, command }: Comparison,
): Promise<Observation[] | null> {
  const isSuspect =
    (command && command.list !== 'flaky' && command.list !== 'rewritten' && !command.test.hung) ||
    rows.some(({ list, test }) => (list === 'broken' || list === 'notTested') && noticedHooks(test));
  const onHead = wholeRuns(runs, 'head');
  if (!isSuspect || onHead.some(isGreen)) return null;

  const onBase = wholeRuns(runs, 'base');
  const tree = onBase.length > 0 && !onBase.some(isGreen) ? 'base' : 'head';
  const unhooked: Observation[] = [];
  const run = async (planned: PlannedRun): Promise<Observation> => {
    const timeoutMs = limitFor(planned, runs, timeLeft(runner.job.deadline));
    return runner.run(planned, { timeoutMs, isUnhooked: true });
  };
  while (unhooked.length < (tree === 'head' ? UNHOOKED_PASSES : 1)) {
    unhooked.push(await run({ tree }));
    if (!unhooked.every(isGreen)) return null;
  }
  return onBase.length === 0 ? unhooked : [...unhooked, await run({ tree: tree === 'head' ? 'base' : 'head' })];
}

function noticedHooks({ message = '' }: TestCase): boolean {
  return HOOK_TRACES.some((trace) => message.includes(trace));
}

/** Whether the edited tests reach the runner only through a build, since no run reports any of them by its file. */
function isBuiltFirst({ oldTrees, newFiles }: TestChange, runs: Observation[]): boolean {
  const reported = runs.flatMap((run) => run.tests ?? []);
  return [...oldTrees.values(), newFiles].flat().every((path) => !filesWithTests([path], reported));
}
