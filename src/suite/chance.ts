// The rule that tells a break from chance. docs/suite.md explains it, and test/suite/chance.test.ts checks its error rates.
import { countOf, hasRun, type Try } from './tries.ts';

/** How much evidence it takes. */
interface Rule {
  /** A test that has never passed is failing steadily after this many failures. */
  steady: number;
  /** The passes on base that then put the blame on the change. */
  basePasses: number;
  /** The failures in a row that do so where base has both passed and failed. */
  streak: number;
  /** A test that also passes is failing too often for chance at this many failures. */
  often: number;
  /** The passes on base, with no failure, that then put the blame on the change. */
  basePassesIfMixed: number;
  /** The passes that clear one failure. Each further failure takes half as many again. */
  clearing: number;
}

const QUICK: Rule = { steady: 5, basePasses: 5, streak: 11, often: 5, basePassesIfMixed: 20, clearing: 8 };
/** For a test that hangs, and a whole command that takes longer than `QUICK_RUN_MS`. */
const SLOW: Rule = { steady: 3, basePasses: 2, streak: 7, often: 2, basePassesIfMixed: 6, clearing: 4 };
const QUICK_RUN_MS = 5000;
/** A test that keeps going missing would otherwise be tried for ever. */
const MOST_MISSING = 3;

export interface WantedRerun {
  on: 'suspect' | 'base';
  whole: boolean;
}

export interface Assessment {
  /** What holds if no further run is made. `old` means that it fails steadily on base too. */
  failure: 'by-chance' | 'new' | 'old' | 'unknown';
  /** The reruns that would settle it. Empty once it is settled. */
  next: WantedRerun[];
}

/**
 * `suspect` are the tries on the tree where the test failed. `base` is null for a test that base does not run, and its
 * first try is from before the failure was known, or from the cache.
 */
export function assess(suspect: Try[], base: Try[] | null, canRunAlone: boolean): Assessment {
  const hangs = suspect.some(({ entry }) => entry?.hung);
  const passesAlone = countOf(alone(suspect), 'passed');
  if (canRunAlone && alone([...suspect, ...(base ?? [])]).every(hasRun) && !needsTheRest(base ?? [])) {
    const rule = hangs ? SLOW : QUICK;
    const failsAlone = passesAlone === 0 || isMixed(suspect) || countOf(alone(suspect), 'failed') >= rule.often;
    if (failsAlone) return weigh(suspect, base, rule, false);
    if (passesAlone < rule.clearing) return { failure: 'unknown', next: [{ on: 'suspect', whole: false }] };
  }

  // Another test may break it through shared state, so passing alone clears it only with a pass in the whole command.
  const isQuick = !hangs && (whole(suspect)[0]?.run.durationMs ?? 0) <= QUICK_RUN_MS;
  const rule = isQuick ? QUICK : { ...SLOW, clearing: Math.max(SLOW.clearing - passesAlone, 1) };
  return weigh(whole(suspect), base && whole(base), rule, true);
}

/** Whether it both passed and failed under one and the same command. */
export function isMixed(tries: Try[]): boolean {
  const failedUnder = new Set(tries.filter(({ status }) => status === 'failed').map(({ selection }) => selection));
  return tries.some(({ status, selection }) => status === 'passed' && failedUnder.has(selection));
}

function weigh(suspect: Try[], base: Try[] | null, rule: Rule, isWhole: boolean): Assessment {
  const [failures, passes] = [countOf(suspect, 'failed'), countOf(suspect, 'passed')];
  const [baseFailures, basePasses] = [countOf(base ?? [], 'failed'), countOf(base ?? [], 'passed')];
  const rerun = (on: WantedRerun['on'], isWanted: boolean): WantedRerun[] => {
    const tries = on === 'base' ? base : suspect;
    const isFound = tries !== null && tries.filter((each) => !hasRun(each)).length < MOST_MISSING;
    return isWanted && isFound ? [{ on, whole: isWhole }] : [];
  };

  if (passes > 0) {
    const isRare = failures === 0 || (failures < rule.often && passes >= (rule.clearing * (failures + 1)) / 2);
    if (baseFailures > 0 || isRare) return { failure: 'by-chance', next: [] };
    if (failures < rule.often) return { failure: 'unknown', next: rerun('suspect', true) };
    const isSteadyOnBase = !base || basePasses >= rule.basePassesIfMixed;
    return { failure: isSteadyOnBase ? 'new' : 'unknown', next: rerun('base', !isSteadyOnBase) };
  }

  // Only a pass in turn with the suspect's failures shows that the machine, the date or a dependency is not to blame.
  const passesInTurn = countOf(base?.slice(1) ?? [], 'passed') > 0;
  const needsBase = passesInTurn ? baseFailures === 0 && basePasses < rule.basePasses : baseFailures < rule.steady;
  const needsSuspect = failures < (passesInTurn && baseFailures > 0 ? rule.streak : rule.steady);
  const next = [...rerun('suspect', needsSuspect), ...rerun('base', needsBase)];
  if (failures < 2) return { failure: 'unknown', next };
  return { failure: baseFailures > 0 && !passesInTurn ? 'old' : 'new', next };
}

/** Whether it passes on base among the other tests, and never without them. */
function needsTheRest(base: Try[]): boolean {
  const apart = alone(base);
  return countOf(whole(base), 'passed') > 0 && countOf(apart, 'passed') === 0 && apart.length >= SLOW.steady;
}

function alone(tries: Try[]): Try[] {
  return tries.filter(({ selection }) => selection !== null);
}

export function whole(tries: Try[]): Try[] {
  return tries.filter(({ selection }) => selection === null);
}
