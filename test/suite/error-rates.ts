// The exact error rates of the rerun rule, from every sequence of passes and failures.
import { assess } from '../../src/suite/chance.ts';

/** The chance that a test which fails at these rates blocks the change, once it has failed in head's first run. */
function chanceOfBlock(rates, isSlow) {
  const known = new Map();
  const draw = (side, isWhole, then) =>
    Object.entries({ failed: rates[side], passed: 1 - rates[side] })
      .filter(([, chance]) => chance > 0)
      .reduce((sum, [status, chance]) => sum + chance * then(tryOf(status, isWhole)), 0);
  const tryOf = (status, isWhole) => ({ status, selection: isWhole ? null : 't', run: { durationMs: 600_000 } });

  // The rule counts tries, and looks at their order only for the first.
  const stateOf = ([first, ...rest]) => [first.status, ...rest.map((each) => each.status + each.selection).sort()];
  const from = (tries, last) => {
    const state = JSON.stringify([stateOf(tries.suspect), stateOf(tries.base), last]);
    if (!known.has(state)) {
      const { failure, next } = assess(tries.suspect, tries.base, !isSlow);
      const { on, whole } = next.find((rerun) => rerun.on !== last) ?? next[0] ?? {};
      const goOn = (each) => from({ ...tries, [on]: [...tries[on], each] }, on);
      known.set(state, on ? draw(on, whole, goOn) : Number(failure !== 'by-chance'));
    }
    return known.get(state);
  };
  return draw('base', true, (first) => from({ suspect: [tryOf('failed', true)], base: [first] }, 'base'));
}

/**
 * The first two are the worst for a test that fails by chance in up to half of its runs. `halfMissed` is for a steady
 * test that comes to fail in half of its runs, and has been seen to fail. A slow command cannot select tests.
 */
export function errorRates({ isSlow = false } = {}) {
  const rates = Array.from({ length: 10 }, (_, index) => (index + 1) / 20);
  const worst = (errorAt) => Math.max(...rates.map(errorAt));
  return {
    soundBlocked: worst((rate) => rate * chanceOfBlock({ base: rate, suspect: rate }, isSlow)),
    breakPassed: worst((rate) => 1 - chanceOfBlock({ base: rate, suspect: 1 }, isSlow)),
    halfMissed: 1 - chanceOfBlock({ base: 0, suspect: 0.5 }, isSlow),
  };
}
