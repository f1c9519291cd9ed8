/** What one pipeline meets, drawn from its seed. */
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { ARTIFACT_FAULTS, GITHUB_FAULTS, MODEL_FAULTS, SANDBOX_FAULTS } from './faults.ts';

const { STRESS_RUNS, STRESS_SEED } = process.env;

/** The seeds of CI's short slice. Or else one for every so many of STRESS_RUNS, which count up from STRESS_SEED. */
export function seeds(slice, every = 1) {
  if (!STRESS_RUNS && !STRESS_SEED) return slice;
  return Array.from({ length: Math.ceil(Number(STRESS_RUNS ?? 1) / every) }, (_, at) => Number(STRESS_SEED ?? 1) + at);
}

export const oneIn = (odds, arbitrary) =>
  fc.oneof({ arbitrary, weight: 1 }, { arbitrary: fc.constant(null), weight: odds - 1 });

/** A fault that strikes `times` calls in a row, from call number `from`. */
export const spell = (faults, latest) =>
  fc.record({
    fault: fc.constantFrom(...Object.keys(faults)),
    from: fc.integer({ min: 1, max: latest }),
    times: fc.constantFrom(1, 2, 1000),
  });

/** Counted from a request, not from the start, so that kills reach every stage on a machine of any speed. */
const kill = fc.record({
  signal: fc.constantFrom('SIGINT', 'SIGTERM', 'SIGKILL'),
  afterRequests: fc.nat(20),
  delayMs: fc.nat(400),
});

const scenario = fc.record({
  event: fc.constantFrom('pull request', 'pull request', 'comment', 'queue'),
  change: fc.constantFrom('sound', 'sound', 'subtle', 'broken'),
  model: oneIn(2, spell(MODEL_FAULTS, 3)),
  github: oneIn(3, spell(GITHUB_FAULTS, 18)),
  artifacts: oneIn(6, spell(ARTIFACT_FAULTS, 4)),
  sandbox: oneIn(3, spell(SANDBOX_FAULTS, 7)),
  kill: oneIn(3, kill),
});

/** Neighbouring seeds draw much the same values, so each is hashed first. */
export function drawn(arbitrary, seed) {
  const hashed = createHash('sha256').update(String(seed)).digest().readInt32BE();
  return fc.sample(arbitrary, { seed: hashed, numRuns: 5, unbiased: true }).at(-1);
}

export const scenarioOf = (seed) => drawn(scenario, seed);

export function describeScenario({ event, change, kill, ...spells }) {
  const faults = Object.entries(spells).flatMap(([where, spell]) =>
    spell ? `${where} ${spell.fault} (call ${spell.from}, ×${spell.times})` : [],
  );
  return [event, `${change} change`, ...faults, ...(kill ? [kill.signal] : [])].join(', ');
}
