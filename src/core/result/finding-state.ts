import type { Finding } from './result.ts';

export function isOpen({ state }: Finding): boolean {
  return state === 'open';
}

/** No run passes while it stands: it is open, or it has replayed and awaits a challenger. */
export function blocks({ state }: Finding): boolean {
  return state === 'open' || state === 'unchallenged';
}
