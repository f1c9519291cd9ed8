import { once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, Unfinished } from '../core/errors.ts';

/** Aborts when the runner cancels the job, or on an uncaught error. The process lives on to replace its pending status. */
export function cancellation(): AbortSignal {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const stop = (message: string): void => controller.abort(new Unfinished('error', message));
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => stop('The run was cancelled. Run the job again.'));
  process.on('uncaughtException', (error) => stop(`Refuter failed: ${messageOf(error)}`));
  return controller.signal;
}

/** Gives up on the work a moment after the signal aborts, and throws its reason. */
export function withGrace<Value>(
  work: Promise<Value>,
  signal: AbortSignal | undefined,
  graceMs: number,
): Promise<Value> {
  if (!signal) return work;
  const expiry = async (): Promise<never> => {
    if (!signal.aborted) await once(signal, 'abort');
    await sleep(graceMs);
    throw signal.reason;
  };
  return Promise.race([work, expiry()]);
}
