import type { Problem } from '../core/reasons.ts';
import type { NewFile } from '../sandbox/new-files.ts';

export interface TestName {
  name: string;
  message?: string;
  /** The file that holds it, where that is known. */
  file?: string;
  /** Its class, package or file, where another has a test of the same name. */
  scope?: string;
  /** The project's name, where the repository has several. */
  project?: string;
  /** The log that shows it, from the output folder. */
  log?: string;
}

export interface UntestedName extends TestName {
  /** Why it did not run, or why its failure shows nothing. */
  message: string;
  /** The entry of `known-failures` that would accept it. Unset where none would, since it runs on base. */
  accept?: string;
}

export interface RewrittenName extends TestName {
  /** Why it does not block, once a challenger has ruled so. */
  ruling?: string;
}

export interface ProjectFacts {
  name: string;
  path: string;
  setupCommand: string | null;
  testCommand: string | null;
  total: number | null;
  failed: number | null;
  skipped: number | null;
}

/** What the runs showed, over all projects. It is the `tests` of result.json. docs/suite.md defines the lists. */
export interface TestFacts {
  /** The test command of the first project. */
  command: string | null;
  /** Where it ran, unless at the repository's root. */
  workingDirectory?: string;
  /** Counts on head; null when unknown. */
  total: number | null;
  failed: number | null;
  skipped: number | null;
  /** Pass on base or are new, and fail on head; or fail on head in another way than on base. */
  broken: TestName[];
  /** Ran on both sides and fail in the same way, or are in `known-failures`. */
  preexisting: TestName[];
  /** Both pass and fail on head. */
  flaky: TestName[];
  /** Fail on base's source and pass on head. */
  proving: TestName[];
  /** Are gone or skipped on head, though base's version passes on head's source. */
  removed: TestName[];
  /** Are changed, gone or skipped on head, and base's version fails on head's source. */
  rewritten: RewrittenName[];
  notTested: UntestedName[];
  /** The projects that ran. */
  projects: ProjectFacts[];
  /** How many projects did not run, since the change cannot affect them. */
  projectsLeftOut: number;
  /** Changed source files that no project's tests could reach. */
  unreached: string[];
  /** Whole sentences on how the tests ran, for the comment: that head's results came from `head-reports`, say. */
  notices: string[];
  /** The change adds or edits tests, and all of them ran and passed on base's source too. */
  passWithoutChange: boolean;
  /** Files, such as package.json, in which the change edits how the tests are run. */
  editedScripts: string[];
  /** The test-runner's reading of the failures. */
  commonCause?: string;
}

/** Tests of one file whose outcome code cannot judge, so that a challenger rules on them. */
export interface TestQuestion {
  /**
   * `rewritten`: base's version fails on head's source. `edited`: it changed and cannot be parted from its source, so
   * there is only the diff. `fails-differently`: it fails on both sides, each in its own way.
   */
  kind: 'rewritten' | 'edited' | 'fails-differently';
  /** The same for the same tests in every run. */
  key: string;
  project: string;
  /** Each with its failure on head's source. They are also in `rewritten`, or in `broken`. */
  tests: TestName[];
  /** What a challenger needs beside the change's diff: the failure on each side, or the test's two versions. */
  details: string;
  /** Base's test files and a command for the repository's root, which together fail on head. */
  rerun: { files: NewFile[]; command: string } | null;
}

export type SuiteStatus =
  /** Tests ran, and the change broke none. */
  | { kind: 'intact' }
  /** `test-command: none`. */
  | { kind: 'off' }
  /** The summary is one or two plain sentences, and holds nothing from the log. */
  | { kind: 'broken'; summary: string }
  /** `others` are those of further projects. */
  | { kind: 'unfinished'; problem: Problem; others?: Problem[] };

export interface SuiteOutcome {
  status: SuiteStatus;
  facts: TestFacts;
  /** The log of head's failing run or setup, for the test-runner; null when nothing failed twice. */
  failureLog: string | null;
  /** `status` leaves these out: it is what holds if a challenger lets every one of them pass. */
  questions: TestQuestion[];
  /** The projects whose commands cannot run a single test on base, each with why, and the log if one was written. */
  unrunnable: { project: string; cause: string; log: string | null }[];
}

export function noFacts(command: string | null): TestFacts {
  return {
    command,
    total: null,
    failed: null,
    skipped: null,
    broken: [],
    preexisting: [],
    flaky: [],
    proving: [],
    removed: [],
    rewritten: [],
    notTested: [],
    projects: [],
    projectsLeftOut: 0,
    unreached: [],
    notices: [],
    passWithoutChange: false,
    editedScripts: [],
  };
}

/** The outcome of a suite that never began. */
export function notRun(status: SuiteStatus): SuiteOutcome {
  return { status, facts: noFacts(null), failureLog: null, questions: [], unrunnable: [] };
}
