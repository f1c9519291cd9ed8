import type { Side } from '../sandbox/checkout.ts';
import { Unfinished } from '../settings/errors.ts';
import { throwIfStopped } from './stopped.ts';
import { logPath } from './test-command.ts';

/** Sets a side up. Gives the log if that fails, else null. */
export async function failedSetup(side: Side, out: string): Promise<string | null> {
  const result = await side.setUp();
  if (!result || result.exitCode === 0) return null;
  throwIfStopped(result, `The setup command on ${side.name}`);
  return logPath(out, `setup-${side.name}`);
}

export function setupFailure(where: string): Unfinished {
  const remedy = 'See the logs, and set setup-command to what installs and builds the project, or to none.';
  return new Unfinished('setup-failed', `The setup command fails on ${where}. ${remedy}`);
}
