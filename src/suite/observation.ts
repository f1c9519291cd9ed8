import type { TestCase } from '../ecosystems/reports/report.ts';
import type { Selection, TestRun } from './run/test-run.ts';

/** `old-tests` is base's tests over head's source. `new-tests` is head's tests over base's source. */
export type Tree = 'base' | 'head' | 'old-tests' | 'new-tests';

export interface PlannedRun {
  tree: Tree;
  /** Unset for the whole command. */
  select?: Selection;
  /** Leaves Refuter's reporters off. */
  plain?: boolean;
}

/** A run that has been made, and what it showed. */
export interface Observation extends PlannedRun, TestRun {
  /** From the output folder. A cached observation has none. */
  log?: string;
}

/** A test that lives in a source file, and that the change edits or deletes. */
export interface InlineEdit {
  file: string;
  name: string;
  before: string;
  /** Null when it is gone. */
  after: string | null;
}

/** What the rules need to know of a change, for one project. */
export interface TestChange {
  command: string;
  /** False for one commit, and for a project that the change adds. */
  hasBase: boolean;
  /** Base's paths of the tests, snapshots, fixtures and test scripts that the change edits, moves or deletes. */
  oldFiles: string[];
  /** Head's paths of the tests, snapshots and fixtures that it adds or edits. */
  newFiles: string[];
  /** Base's paths of the other files that it edits or deletes. */
  sourceFiles: string[];
  inlineEdits: InlineEdit[];
  isKnownFailure(test: TestCase): boolean;
}

/** Whether every test that the command would run had its turn, or has a failure that stands for it. */
export function ranToItsEnd({ gap, stopped, commandFailed, tests }: TestRun): boolean {
  return !gap && !stopped && !(commandFailed && !tests?.length);
}

export function isGreen(run: TestRun): boolean {
  return ranToItsEnd(run) && !run.commandFailed && !run.tests?.some(({ status }) => status === 'failed');
}

export function wholeRuns(observations: Observation[], tree: Tree): Observation[] {
  return observations.filter((observation) => observation.tree === tree && !observation.select);
}
