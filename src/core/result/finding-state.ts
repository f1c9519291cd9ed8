import type { Finding } from './result.ts';

export function isOpen({ state }: Finding): boolean {
  return state === 'open';
}
