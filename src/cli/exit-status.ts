import type { AnyResult } from '../report/any-result.ts';

export const EXIT = { passed: 0, refuted: 1, usage: 2, inconclusive: 3 } as const;

export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

export function exitStatusOf(result: AnyResult): ExitStatus {
  if (result.passed) return EXIT.passed;
  return 'verdict' in result && result.verdict === 'REFUTED' ? EXIT.refuted : EXIT.inconclusive;
}
