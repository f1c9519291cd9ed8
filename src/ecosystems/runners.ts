import type { LineReader, ReportedTest } from './reports/report.ts';

/** A selection as runners take it, with absolute paths. */
export interface RunnerSelection {
  tests: { runner: string; id: string; file?: string; wholeScope: boolean }[];
  files: string[];
}

interface HookContext {
  /** The folder that holds `Hooks.files`. */
  tools: string;
  /** The repository's root, as commands see it. */
  root: string;
  /** Null in a whole run. */
  selection: RunnerSelection | null;
}

/** Makes runners report each test and run a selection, with no change to the command that starts them. */
interface Hooks {
  /** Shell lines that run before the command. */
  prelude?: string;
  /** For each program, a script that takes its place on PATH. It can use what hooks/wrapper.sh defines. */
  wrappers?: Record<string, string>;
  /** By their paths in the `tools` folder. */
  files?: Record<string, string>;
}

/** Test runners that are reached in the same way. */
export interface Runners {
  hooks(context: HookContext): Hooks;
  /** Reads the output of a runner: what the wrapper named `program` kept, or else what the command printed. */
  output?: { program: string; reader(): LineReader };
  /** Finds in the command's output what the family's report files leave out. */
  logReader?(): LineReader;
  /** A line of output which says that tests failed. Should no report name one, the command has failed all the same. */
  failureSign?: RegExp;
  /** The report files that the runner writes by default. */
  reportFiles?: {
    globs: string[];
    /** Adds what a test's report does not say. `exists` takes a path from the repository's root, as `report` is. */
    complete(
      test: ReportedTest,
      report: string,
      tree: { root: string; exists(path: string): Promise<boolean> },
    ): Promise<void>;
  };
}

export function idsFor(runner: string, selection: RunnerSelection): string[] {
  return [...new Set(selection.tests.filter((test) => test.runner === runner).map(({ id }) => id))];
}
