import type { CommandResult, StopCause } from '../sandbox/checkout.ts';
import { Unfinished } from '../settings/errors.ts';
import { LIMITS, MB } from '../settings/limits.ts';

const PAST_THE_LIMIT: Record<StopCause, string> = {
  timeout: 'it ran past the time limit. Look for a test that hangs, or raise timeout-minutes',
  output: `it printed more than the limit of ${LIMITS.outputBytes / MB} MB. Look for a loop that prints, or make it quieter`,
  processes: `it had more than the limit of ${LIMITS.processes} processes at once. Look for one that spawns without end`,
  memory: `it held more than the limit of ${LIMITS.memoryShare * 100}% of the machine's memory. Use fewer workers or a larger machine`,
};

/** A command that was stopped has no outcome to compare. `what` begins the message. */
export function throwIfStopped({ stopped }: CommandResult, what: string): void {
  if (!stopped) return;
  throw new Unfinished(
    stopped === 'timeout' ? 'timeout' : 'too-large',
    `${what} was stopped: ${PAST_THE_LIMIT[stopped]}.`,
  );
}
