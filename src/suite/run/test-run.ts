import type { TestCase } from '../../ecosystems/reports/report.ts';
import type { StopCause } from '../../sandbox/checkout.ts';

/** What one run of a test command showed. It is plain data, so that it can be cached. */
export interface TestRun {
  /** Null when the command gave no report, so that `commandFailed` is all that is known. */
  tests: TestCase[] | null;
  /**
   * The command failed, and no reported test accounts for that: a linter, a build or a coverage threshold did it.
   * It is set beside failed tests too, wherever the two can be told apart.
   */
  commandFailed: boolean;
  /**
   * A clause that says why some tests or steps may not have run. A file that does not load is a failed test instead.
   * A run with none of `commandFailed`, `whyIncomplete` and `stopped` ran every step to its end, and only its
   * failed tests failed.
   */
  whyIncomplete?: string;
  /** Test files that a runner took up, from the repository's root, whether or not they gave a named test. */
  filesSeen?: string[];
  /** The limit at which it was stopped. What had been reported by then is in `tests`. */
  stopped?: StopCause;
  /** The line of output that best says why the command failed. */
  cause?: string;
  durationMs: number;
}

/** A part of a suite: tests as an earlier run reported them, and whole files from the repository's root. */
export interface Selection {
  tests: TestCase[];
  files: string[];
}

/** How a command's tests are to be run and read. */
export interface TestRequest {
  /** Without the hooks, the results are the exit status, and whatever the command prints or writes by itself. */
  isHooked: boolean;
  /** Globs of the reports that name its tests, from its folder. Empty when the hooks name them. */
  reports: string[];
  select?: Selection;
  skip: TestCase[];
}
