import type { Counterexample, ProbeRun } from '../verify/result.ts';

/** The failing case in the verifier's words, as far as it gave them. */
export function glance({ input, expected, actual }: Counterexample): [label: string, value: string][] {
  return Object.entries({ Input: input, Expected: expected, Actual: actual }).flatMap(([label, value]) =>
    value?.trim() ? [[label, value]] : [],
  );
}

export function outcome({ exitCode }: ProbeRun): string {
  return exitCode === 0 ? 'passes' : `fails (exit ${exitCode})`;
}

/** Such as "passes on base, fails (exit 1) on head". */
export function outcomes({ base, head }: Counterexample): string {
  return base ? `${outcome(base)} on base, ${outcome(head)} on head` : outcome(head);
}
