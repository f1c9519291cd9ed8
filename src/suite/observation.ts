import type { TestCase } from '../ecosystems/reports/report.ts';
import type { Selection, TestRun } from './run/test-run.ts';

/** Base's tests over head's source. There are several where it is not clear which changed files belong to the tests. */
export type OldTree = `old-tests${string}`;
/** `new-tests` is head's tests over base's source. */
export type Tree = 'base' | 'head' | 'new-tests' | OldTree;

export interface PlannedRun {
  tree: Tree;
  /** Unset for the whole command. */
  select?: Selection;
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
  /** `none` for a project that is new or cannot be set up on base, and `same` where one commit is tested. */
  base: 'other' | 'none' | 'same';
  /** Base's paths of the tests, snapshots, fixtures and test scripts that the change edits, moves or deletes. */
  oldFiles: string[];
  /** The files that each tree of old tests puts back, and the test files that may use them. */
  oldTrees: Map<OldTree, string[]>;
  /** Head's paths of the tests, snapshots and fixtures that it adds or edits. */
  newFiles: string[];
  inlineEdits: InlineEdit[];
  isKnownFailure(test: TestCase): boolean;
  /** Under `head-reports`: the team's own CI ran it on head, and it passed. */
  passedInCi(test: TestCase): boolean;
}

/** Whether every test that the command would run had its turn, or has a failure that stands for it. */
export function ranToItsEnd({ whyIncomplete, stopped, commandFailed, tests }: TestRun): boolean {
  return !whyIncomplete && !stopped && !(commandFailed && !tests?.length);
}

export function failuresIn({ tests }: TestRun): TestCase[] {
  return tests?.filter(({ status }) => status === 'failed') ?? [];
}

export function isGreen(run: TestRun): boolean {
  return ranToItsEnd(run) && !run.commandFailed && failuresIn(run).length === 0;
}

export function wholeRuns(observations: Observation[], tree: Tree): Observation[] {
  return observations.filter((observation) => observation.tree === tree && !observation.select);
}
