/** Seeded and quick by default. FUZZ_RUNS and FUZZ_SEED turn the same properties into a long fuzz. */
export const propertyRuns = {
  seed: Number(process.env.FUZZ_SEED ?? 20261225),
  numRuns: Number(process.env.FUZZ_RUNS ?? 100),
};
