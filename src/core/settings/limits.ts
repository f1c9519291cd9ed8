export const KB = 1024;
export const MB = 1024 * KB;

/** What Refuter accepts from a change. docs/settings.md is generated from these. */
export const LIMITS = {
  changedFiles: 10_000,
  diffBytes: 32 * MB,
  /** One file, as read by a tool, a quote or a setting. */
  fileBytes: 16 * MB,
  claimCharacters: 200_000,
  /** What one command may print before it is stopped. */
  outputBytes: 256 * MB,
  /** One test report. */
  reportBytes: 64 * MB,
  /** Tests in one run of the suite. */
  tests: 250_000,
  /** Processes alive at once in one command. */
  processes: 1024,
  /** The share of the machine's memory that one command may hold. */
  memoryShare: 0.8,
} as const;
