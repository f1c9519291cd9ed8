import type { Finding } from './result.ts';

export function isOpen({ state }: Finding): boolean {
  return state === 'open';
}

export function blocks({ state }: Finding): boolean {
  return state === 'open' || state === 'unchallenged';
}
