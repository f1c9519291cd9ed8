// The tests that judge a change run on its exact bytes. These runs come after them, and only show what ran.
import { join } from 'node:path';
import type { NewFile } from '../../core/result/result.ts';
import { byNearestFolder } from '../../ecosystems/repository/layout.ts';
import type { ProjectOutcome } from '../project-outcome.ts';
import type { SuiteJob } from '../project-runner.ts';
import type { SuiteSubject } from '../subject.ts';
import { limitAfter, timeLeft } from '../time-limits.ts';
import { type MarkedCommand, runMarked } from './marked-run.ts';
import {
  type ChangedCode,
  doubtsOfAll,
  type Measurement,
  measurementOf,
  pathsOf,
  type TestMeasurement,
  without,
} from './measurement.ts';
import { rebuildFor } from './rebuild.ts';
import { ownTestsOf, passesAsBefore, type Stage, stagesOf } from './stages.ts';

/** The share of the time left that one marked command may take, since a verdict needs none of them. */
const SHARE_OF_TIME = 0.75;
/** Marks make a build, or a command that compiles, do again some of what setup did. */
const BUILD_MS = 180_000;
const UNFINISHED = 'The tests did not finish.';
const RAN_ELSEWHERE = "Under head-reports, only the change's own tests run with marks.";

export interface MeasuredProbe {
  files: NewFile[];
  command: string;
  timeoutMs: number;
  /** How it ended on head's exact bytes. */
  exitCode: number;
}

/** `outcomes` are those of the suite's projects. */
export async function measureTests(
  code: ChangedCode,
  subject: SuiteSubject,
  job: SuiteJob,
  outcomes: ProjectOutcome[],
): Promise<TestMeasurement> {
  const tested = outcomes.filter(({ project }) => project.testCommand && project.onlyOn !== 'base');
  const changed = subject.files?.map(({ path }) => path) ?? [];
  const ranElsewhere = subject.settings.headReports.length > 0;
  const stages = ranElsewhere ? ownTestsOf(tested, changed) : stagesOf(tested, changed, pathsOf(code.statements));
  const homes = byNearestFolder(
    tested.map(({ project }) => project.path),
    pathsOf(code.statements),
  );

  const ranBy: TestMeasurement['ranBy'] = new Map();
  const doubts = ranElsewhere ? doubtsOfAll(code, RAN_ELSEWHERE) : new Map<string, string>();
  for (const [at, stage] of stages.entries()) {
    const rest = without(ranBy.keys(), code);
    if (rest.statements.length === 0) break;
    const { project, problem } = stage.outcome;
    if (problem) return { ...measurementOf(code, [...ranBy.keys()], doubtsOfAll(rest, UNFINISHED)), ranBy };
    const files = stage.isLikely ? stage.files : null;
    const tests = { project, files, rebuild: rebuildFor(project, project.testCommand ?? '') };
    job.onProgress(`Measuring which changed statements run: ${files?.join(', ') ?? project.testCommand}`);
    const logFile = join(job.out, `logs/coverage-${at + 1}.log`);
    const builtElsewhere = new Set([...homes].flatMap(([folder, paths]) => (folder === project.path ? [] : paths)));
    const run = await runMarked(rest, subject, { ...commandOf(stage, tests.rebuild, job), logFile, builtElsewhere });
    for (const statement of run.fired) ranBy.set(statement, tests);
    for (const [path, why] of run.doubts) doubts.set(path, why);
  }
  return { ...measurementOf(code, [...ranBy.keys()], doubts), ranBy };
}

function commandOf(stage: Stage, rebuild: string | null, { signal, deadline }: SuiteJob): MarkedCommand {
  const { project, durationMs } = stage.outcome;
  const allowedMs = SHARE_OF_TIME * timeLeft(deadline);
  const select = stage.files ? { files: stage.files, tests: [] } : undefined;
  return {
    command: project.testCommand ?? '',
    folder: project.path,
    builds: rebuild ? [{ command: rebuild, folder: project.path }] : [],
    tests: { isHooked: true, reports: project.testReports, select, skip: [] },
    timeoutMs: Math.min(limitAfter(durationMs, allowedMs) + BUILD_MS, allowedMs),
    signal,
    endedAsUsual: ({ run }) => passesAsBefore(stage, run),
  };
}

/** Runs a probe once more on head, with marks. */
export async function measureProbe(
  code: ChangedCode,
  subject: Pick<SuiteSubject, 'repository' | 'plan' | 'sides'>,
  { files, command, timeoutMs, exitCode }: MeasuredProbe,
  signal: AbortSignal,
): Promise<Measurement> {
  if (code.statements.length === 0) return measurementOf(code, [], new Map());
  const builds = subject.plan.projects.flatMap((project) => {
    const rebuild = project.onlyOn !== 'base' && rebuildFor(project, command);
    return rebuild ? { command: rebuild, folder: project.path } : [];
  });
  const { fired, doubts, isUnexplained } = await runMarked(code, subject, {
    ...{ command, folder: '', builds, files, timeoutMs: timeoutMs + BUILD_MS, signal },
    endedAsUsual: (execution) => !execution.stopped && execution.exitCode === exitCode,
  });
  // A probe may end differently for any reason, which excuses no code from having to run.
  return measurementOf(code, fired, isUnexplained ? new Map() : doubts);
}
