import { join } from 'node:path';
import type { TestName } from '../core/result/result.ts';
import type { Project } from '../ecosystems/plan/project.ts';
import type { TestCase } from '../ecosystems/reports/report.ts';
import type { FileEdit, Side } from '../sandbox/checkout.ts';
import { isGreen } from './observation.ts';
import { runTests } from './run/run-tests.ts';
import { setupFailed, setupFailureOf } from './setup.ts';
import { timeLeft } from './time-limits.ts';

export interface TestReplay {
  project: Project;
  side: Side;
  /** With none, it is the command itself that failed. */
  tests: TestName[];
  /** Puts base's version of the tests back first. */
  edits?: FileEdit[];
  /** The output folder. */
  out: string;
  signal: AbortSignal;
  deadline: number;
}

/** Runs the whole command once. A test has stopped failing only if it runs and passes, so one that is gone has not. */
export async function replayTests(replay: TestReplay): Promise<{ fails: boolean; output: string }> {
  const { project, side, tests, edits, out, signal, deadline } = replay;
  const failure = await setupFailureOf(side, project);
  if (failure && !failure.step.optional) throw setupFailed(failure, 'this commit');
  const log = join(out, 'logs/tests-replay.log');
  const run = await runTests(
    side,
    { ...project, testCommand: project.testCommand ?? '' },
    { log, timeoutMs: timeLeft(deadline), signal, edits },
  );

  if (tests.every(({ name }) => name === project.testCommand)) {
    const fails = !isGreen({ ...run, tests: run.tests?.filter(({ status }) => status !== 'failed') ?? null });
    return { fails, output: fails ? (run.cause ?? run.whyIncomplete ?? 'The test command fails.') : '' };
  }
  const lines = tests.flatMap((test) => {
    const state = stateOf(test, run.tests ?? []);
    return state ? [`${test.name}: ${state}`] : [];
  });
  return { fails: lines.length > 0, output: lines.join('\n') };
}

/** Null when it passes. */
function stateOf({ name, file, scope }: TestName, reported: TestCase[]): string | null {
  const namesakes = reported.filter((test) => test.name === name && test.scope === (scope ?? test.scope));
  const inFile = namesakes.filter((test) => test.file === file);
  // A file that did not load was named as if it were a test.
  const own =
    [inFile, namesakes, reported.filter((test) => test.scope === name || test.file === name)].find(
      (each) => each.length > 0,
    ) ?? [];
  const failure = own.find(({ status }) => status === 'failed');
  if (failure) return failure.hung ? 'It hangs.' : (failure.message ?? 'It fails.');
  if (own.some(({ status }) => status === 'passed')) return null;
  const cause = reported.find((test) => test.wholeScope && test.status === 'failed')?.message;
  return `It ${own.length > 0 ? 'is skipped' : 'did not run'}, so nothing shows that the fault is mended.${cause ? ` ${cause}` : ''}`;
}
