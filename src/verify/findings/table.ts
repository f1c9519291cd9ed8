/** The table of docs/findings.md: what an earlier finding is on a new head. It runs nothing itself. */
import type { FindingState, Override } from '../../core/result/result.ts';

/**
 * What a finding's proof shows on head. The proof is its probe, its tests, or, where it has neither, its quoted code.
 * `changed` means that it fails in another way than before, or that only a part of the quoted code is left.
 */
export type ProofOutcome = 'passes' | 'fails' | 'changed' | 'unknown';

/** The answers that cost a run or a request. Each is unset until the table asks for it. */
export interface Answers {
  head: ProofOutcome;
  /** The probe used to pass on base, and now shows the same fault there at every try. */
  failsOnBase: boolean;
  /** The author's words that declare the behaviour, as a challenger quoted them. */
  declaredBy: string | null;
  /** What the verifier made of a changed proof, once a challenger has ruled on that. */
  secondLook: 'passes' | 'obsolete' | 'fails';
}

export interface ReplayFacts extends Partial<Answers> {
  proof: 'probe' | 'tests' | 'quote';
  /** Its state in the run before. */
  state: FindingState;
  isRegression: boolean;
  acceptedBy?: Override;
  /** Neither the claim nor a standing claim still holds the words that it cites. */
  promiseGone: boolean;
}

interface NewState {
  state: FindingState;
  resolution: string;
}

const RESOLUTIONS = {
  probe: { passes: 'Its probe now passes.', fails: 'Its probe still fails.', again: 'Its probe fails again.' },
  tests: { passes: 'Its tests no longer fail.', fails: 'Its tests still fail.', again: 'Its tests fail again.' },
  quote: {
    passes: 'The code that it quotes is gone.',
    fails: 'The code that it quotes is still there.',
    again: 'The code that it quotes is back.',
  },
};

/** The first row that fits wins. Where a row needs an answer that is missing, the result names the one to get. */
export function newStateOf(facts: ReplayFacts): NewState | { needs: keyof Answers } {
  const { proof, state, isRegression, acceptedBy, head, failsOnBase, declaredBy, secondLook } = facts;
  const words = RESOLUTIONS[proof];

  if (acceptedBy) return acceptance(acceptedBy);

  // A regression breaks what base did, whatever the claim says.
  if (facts.promiseGone && !isRegression) {
    return { state: 'fixed', resolution: 'The promise that it rests on is no longer made.' };
  }
  if (head === undefined) return { needs: 'head' };
  if (head === 'passes') return { state: 'fixed', resolution: words.passes };
  if (head === 'unknown') return { state, resolution: 'It could not be checked on this commit.' };

  if (isRegression && proof === 'probe') {
    if (failsOnBase === undefined) return { needs: 'failsOnBase' };
    if (failsOnBase) return { state: 'note', resolution: 'Its probe now fails on base too.' };
  }

  if (declaredBy === undefined) return { needs: 'declaredBy' };
  if (declaredBy !== null) return { state: 'intended', resolution: `The claim now declares it: ${declaredBy}` };

  if (head === 'changed') {
    if (secondLook === undefined) return { needs: 'secondLook' };
    if (secondLook === 'passes')
      return { state: 'fixed', resolution: 'Its probe was updated for the new code, and now passes.' };
    if (secondLook === 'obsolete')
      return { state: 'fixed', resolution: 'A challenger agreed that it no longer applies.' };
  }

  return { state: 'open', resolution: state === 'fixed' ? words.again : words.fails };
}

export function acceptance({ by, reason }: Override): NewState {
  return { state: 'intended', resolution: `${by} accepted it: ${reason}` };
}
