import { once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Unfinished } from '../../core/errors.ts';

export interface Clock {
  /** Aborts at the deadline or on cancellation, with an `Unfinished` as its reason. */
  signal: AbortSignal;
  /** Both in milliseconds since the epoch. */
  startedAt: number;
  deadline: number;
}

/** The signal aborts at the deadline, on cancellation, or at `stop`. */
export function startClock(minutes: number, cancelled: AbortSignal | undefined): Clock & { stop(): void } {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const late = `The run took longer than its limit of ${minutes} minutes. Look in the logs for a hang, or raise timeout-minutes.`;
  const timer = setTimeout(() => controller.abort(new Unfinished('timeout', late)), minutes * 60_000);
  const stop = (): void => {
    clearTimeout(timer);
    cancelled?.removeEventListener('abort', stop);
    const cause = cancelled?.reason;
    controller.abort(
      cause instanceof Unfinished ? cause : new Unfinished('error', 'The run was cancelled. Run it again.'),
    );
  };
  cancelled?.addEventListener('abort', stop);
  if (cancelled?.aborted) stop();
  const startedAt = Date.now();
  return { signal: controller.signal, startedAt, deadline: startedAt + minutes * 60_000, stop };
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
