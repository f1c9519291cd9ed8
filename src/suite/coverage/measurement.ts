import type { Project } from '../../ecosystems/plan/project.ts';
import type { Grammar } from '../../ecosystems/syntax/parse.ts';

/** A statement that the change adds or edits. It is compared by identity. */
export interface ChangedStatement {
  path: string;
  /** Its first line on head. */
  line: number;
  /** Otherwise it runs when its file is loaded. */
  inFunction: boolean;
  /** Where it lies in its file's text, with any statements inside it. */
  start: number;
  end: number;
}

/** A changed file of which some or all statements may have run unseen. `why` is a whole sentence. */
export interface UnmeasuredFile {
  path: string;
  why: string;
}

export interface ChangedCode {
  /** Those that can be marked, in the order of the diff. */
  statements: ChangedStatement[];
  /** Head's version of each file that holds one. */
  sources: Map<string, { text: string; grammar: Grammar }>;
  unmeasured: UnmeasuredFile[];
}

/** What marks showed. A statement that is in neither `ran` nor `notRun` has its file in `unmeasured`. */
export interface Measurement {
  ran: ChangedStatement[];
  notRun: ChangedStatement[];
  unmeasured: UnmeasuredFile[];
}

/** The tests that were running when a statement's mark fired. Other tests may run it too. */
export interface CoveringTests {
  project: Project;
  /** Test files, from the repository's root. Null for the project's whole suite. */
  files: string[] | null;
  /** What brings the build up to date after a source file is edited. It runs in the project's folder. */
  rebuild: string | null;
}

export interface TestMeasurement extends Measurement {
  ranBy: Map<ChangedStatement, CoveringTests>;
}
