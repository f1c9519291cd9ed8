import { basename } from 'node:path';
import { Unfinished } from '../core/errors.ts';
import { LIMITS, MB } from '../core/settings/limits.ts';
import type { Project } from '../ecosystems/plan/project.ts';
import type { SetupFailure, Side, StopCause } from '../sandbox/checkout.ts';

const PAST_THE_LIMIT: Record<StopCause, string> = {
  timeout: 'it ran past the time limit. Look for a test that hangs, or raise timeout-minutes',
  output: `it printed more than the limit of ${LIMITS.outputBytes / MB} MB. Look for a loop that prints, or make it quieter`,
  processes: `it had more than the limit of ${LIMITS.processes} processes at once. Look for one that spawns without end`,
  memory: `it held more than the limit of ${LIMITS.memoryShare * 100}% of the machine's memory. Use fewer workers or a larger machine`,
};

/** Sets a side up, and gives the steps that failed for this project. */
export async function setupFailuresOf(side: Side, project: Project): Promise<SetupFailure[]> {
  return (await side.setUp()).filter(({ step }) => step.projects.includes(project.name));
}

/** The step that failed for this project. One that the tests need comes before an optional build. */
export async function setupFailureOf(side: Side, project: Project): Promise<SetupFailure | undefined> {
  const failures = await setupFailuresOf(side, project);
  return fatalAmong(failures) ?? failures[0];
}

/** The failure that leaves the tests no way to run. */
export function fatalAmong(failures: SetupFailure[]): SetupFailure | undefined {
  return failures.find(({ step }) => !step.optional);
}

/** A failure of head's that base does not share. A step may differ between the sides, so it counts by its folder. */
export function newAmong(onHead: SetupFailure[], onBase: SetupFailure[]): SetupFailure | undefined {
  if (fatalAmong(onBase)) return undefined;
  return fatalAmong(onHead) ?? onHead.find(({ step }) => !onBase.some((other) => other.step.cwd === step.cwd));
}

/** `where` completes "fails on ...". */
export function setupFailed({ result, log }: SetupFailure, where: string): Unfinished {
  if (result.stopped) return stoppedAt(result.stopped, 'The setup command');
  const remedy = `See logs/${basename(log)}, and set setup-command to what installs and builds the project, or to none.`;
  return new Unfinished('setup-failed', `The setup command fails on ${where}. ${remedy}`);
}

/** `what` begins the message. */
export function stoppedAt(limit: StopCause, what: string): Unfinished {
  return new Unfinished(
    limit === 'timeout' ? 'timeout' : 'too-large',
    `${what} was stopped: ${PAST_THE_LIMIT[limit]}.`,
  );
}
