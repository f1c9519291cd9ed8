import { setTimeout as sleep } from 'node:timers/promises';
import type { Model } from './model.ts';

/** A gateway may hold a reply back until it is whole, and the saving is not worth that wait. */
const LONGEST_WAIT_MS = 10_000;

/**
 * For requests that begin alike. A prefix is cached only once a reply to it has begun, so requests that went out together
 * would each pay for it. The first goes ahead, and the others follow when its reply starts.
 */
export function sharingPrefix(model: Model): Model {
  let cached: Promise<void> | undefined;
  return async (request, signal) => {
    if (cached) return cached.then(() => model(request, signal));
    let onStart = (): void => {};
    const started = new Promise<void>((resolve) => {
      onStart = resolve;
    });
    cached = Promise.race([started, sleep(LONGEST_WAIT_MS, undefined, { ref: false })]);
    return model(request, signal, onStart).finally(onStart);
  };
}
