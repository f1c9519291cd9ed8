import { summary } from '@actions/core';
import { vi } from 'vitest';
import { runJob } from '../../src/entry/job.ts';
import { bareEnvironment } from '../support/command-line.ts';

const CAUGHT = ['SIGINT', 'SIGTERM', 'uncaughtException'];

/** Runs the action's job in this process, and undoes what a job does to its own. Only one may run at a time. */
export async function jobInProcess(env) {
  // The toolkit reads the process's own environment, and remembers the first summary file that it saw.
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  Object.assign(summary, { _filePath: undefined });
  const listeners = new Set(CAUGHT.flatMap((event) => process.listeners(event)));
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    const passed = await runJob({ ...bareEnvironment(), ...env });
    return { status: passed ? 0 : 1, stdout: write.mock.calls.map(([text]) => text).join(''), stderr: '' };
  } finally {
    write.mockRestore();
    vi.unstubAllEnvs();
    for (const event of CAUGHT) {
      for (const listener of process.listeners(event)) if (!listeners.has(listener)) process.off(event, listener);
    }
  }
}
