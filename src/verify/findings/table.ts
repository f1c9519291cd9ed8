/** The table of docs/verdicts.md: what an earlier finding is on a new head. It runs nothing itself. */
import type { Finding, FindingState, Override, Ruling } from '../../core/result/result.ts';
import type { Proof, ProofOutcome } from './proof.ts';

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

export interface ReplayFacts extends Partial<Answers>, Pick<Finding, 'state' | 'acceptedBy' | 'ruling'> {
  proof: Proof['kind'];
  isRegression: boolean;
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

export const UNSEEN =
  'Its probe exits 0, but its own test was not seen to run and pass, so nothing shows that the fault is mended.';

/** The first row that fits wins. Where a row needs an answer that is missing, the result names the one to get. */
export function newStateOf(facts: ReplayFacts): NewState | { needs: keyof Answers } {
  const { proof, state, isRegression, acceptedBy, ruling, head, failsOnBase, declaredBy, secondLook } = facts;
  const words = RESOLUTIONS[proof];

  if (acceptedBy) return acceptance(acceptedBy);
  if (ruling && !ruling.upheld && !ruling.declaredBy) return stateAfterRuling(ruling);

  // A regression breaks what base did, whatever the claim says.
  if (facts.promiseGone && !isRegression) return fixed('The promise that it rests on is no longer made.');
  if (head === undefined) return { needs: 'head' };
  if (head === 'passes') return fixed(words.passes);
  if (head === 'unknown') return { state, resolution: 'It could not be checked on this commit.' };

  if (isRegression && proof === 'probe') {
    if (failsOnBase === undefined) return { needs: 'failsOnBase' };
    if (failsOnBase) return { state: 'note', resolution: 'Its probe now fails on base too.' };
  }

  // Its first challenger is shown the whole claim.
  if (ruling) {
    if (declaredBy === undefined) return { needs: 'declaredBy' };
    if (declaredBy !== null) return declared(declaredBy);
  }

  if (head !== 'fails') {
    if (secondLook === undefined) return { needs: 'secondLook' };
    if (secondLook === 'passes') return fixed('Its probe was updated for the new code, and now passes.');
    if (secondLook === 'obsolete') return fixed('A challenger agreed that it no longer applies.');
  }

  const failure = state === 'fixed' ? words.again : words.fails;
  return { state: ruling ? 'open' : 'unchallenged', resolution: head === 'unseen' ? UNSEEN : failure };
}

export function stateAfterRuling({ upheld, reason, declaredBy }: Ruling): NewState {
  if (upheld) return { state: 'open', resolution: 'A challenger has now upheld it.' };
  return declaredBy ? declared(declaredBy) : { state: 'note', resolution: `A challenger overturned it: ${reason}` };
}

export function withAcceptance(finding: Finding, accepted: Record<string, Override>): Finding {
  const acceptedBy = accepted[finding.id];
  return acceptedBy && !finding.acceptedBy ? { ...finding, ...acceptance(acceptedBy), acceptedBy } : finding;
}

function acceptance({ by, reason }: Override): NewState {
  return { state: 'intended', resolution: `${by} accepted it: ${reason}` };
}

function declared(words: string): NewState {
  return { state: 'intended', resolution: `The claim now declares it: ${words}` };
}

function fixed(resolution: string): NewState {
  return { state: 'fixed', resolution };
}
