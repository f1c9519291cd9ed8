import type { LineReader, Report } from './reports/report.ts';

/** A test as its runner knows it. Paths here are absolute. */
export interface RunnerTest {
  runner: string;
  id: string;
  name: string;
  file?: string;
  wholeScope: boolean;
}

export interface RunnerSelection {
  tests: RunnerTest[];
  files: string[];
}

/** What one run asks of its runners. The hooks in Node and Python read it as `request.json`. */
export interface HookRequest {
  /** The folder that holds `Hooks.files`. */
  tools: string;
  /** The repository's root, as commands see it. */
  root: string;
  /** Null in a whole run. */
  selection: RunnerSelection | null;
  skip: RunnerTest[];
  /** The command makes reports of its own, so a hook that would replace a runner's reporters or output stays out. */
  keepsOutput: boolean;
}

/**
 * Makes runners report each test, with no change to the command that starts them. A hooked runner runs all its tests
 * whatever fails, and exits with 0 only once its report holds every failure. A report that breaks off says so.
 */
interface Hooks {
  /** Shell lines that run before the command. */
  prelude?: string;
  /** For each program, a script that takes its place on PATH. It can use what suite/run/wrapper.sh defines. */
  wrappers?: Record<string, string>;
  /** By their paths in the `tools` folder. */
  files?: Record<string, string>;
}

/** The files as the command saw them. `read` takes a path from the root, and gives null where there is no file. */
export interface FilesOfRun {
  root: string;
  read(path: string): Promise<string | null>;
}

/** The test runners of one language. */
export interface Runners {
  hooks(request: HookRequest): Hooks;
  /** Words in a failure's message which suggest that the test noticed the hooks. */
  traces?: string[];
  /** Reads the output of a runner: what the wrapper named `program` kept, or else what the command printed or saved. */
  output?: { program: string; reader(): LineReader };
  /** Finds in the command's output what the report files leave out. */
  logReader?(): LineReader;
  /** The report files that the runners write by default. `complete` adds what one of them does not say. */
  reportFiles?: { globs: string[]; complete(report: Report, path: string, tree: FilesOfRun): Promise<void> };
}

export function idsFor(runner: string, tests: RunnerTest[]): string[] {
  return [...new Set(tests.filter((test) => test.runner === runner).map(({ id }) => id))];
}

/** A list as the hooks in shell read it. */
export function asLines(items: string[]): string {
  return items.map((item) => `${item}\n`).join('');
}
