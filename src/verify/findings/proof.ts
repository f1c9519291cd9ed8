import type { Counterexample, Evidence, Finding } from '../../core/result/result.ts';

/** What a finding rests on. It decides how the finding is replayed, and nothing else of its life. */
export type Proof =
  | { kind: 'probe'; probe: Counterexample }
  /** The suite runs them. Their counterexample, if they have one, is only for `refuter replay` and the reader. */
  | { kind: 'tests'; key: string; names: string[] }
  | { kind: 'quote'; evidence: Evidence[] };

/**
 * What a proof shows on a later head. `changed`: it fails in another way, or only a part of the quoted code is left.
 * `unseen`: the probe exits 0, but its own test was not seen to run. `unknown`: it could not be replayed.
 */
export type ProofOutcome = 'passes' | 'fails' | 'changed' | 'unseen' | 'unknown';

export function proofOf({ tests, counterexample, evidence }: Finding): Proof {
  if (tests) return { kind: 'tests', ...tests };
  return counterexample ? { kind: 'probe', probe: counterexample } : { kind: 'quote', evidence };
}
