/** Set by the nightly workflow. Every path has one real run in CI, and the further runs of a path wait for the night. */
export const isNightly = Boolean(process.env.NIGHTLY);

/** The further rows of a table of tests. */
export const atNight = (...rows) => (isNightly ? rows : []);
