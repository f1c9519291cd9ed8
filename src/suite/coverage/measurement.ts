import type { Project } from '../../ecosystems/plan/project.ts';
import type { Language } from '../../ecosystems/syntax/changed-statements.ts';
import type { Site } from '../../ecosystems/syntax/marks.ts';
import type { Statement } from '../../ecosystems/syntax/walk.ts';

/** A statement that the change adds or edits, and that can be marked. It is compared by identity. */
export interface ChangedStatement extends Statement {
  path: string;
  site: Site;
}

/** Head's version of a changed file. */
export interface ChangedSource extends Language {
  text: string;
}

/** A changed file of which some or all statements may have run unseen. `why` is a whole sentence. */
export interface UnmeasuredFile {
  path: string;
  why: string;
}

export interface ChangedCode {
  /** In the order of the diff. */
  statements: ChangedStatement[];
  /** Each file that holds one. */
  sources: Map<string, ChangedSource>;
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

/** `doubts` says, for some files, why a statement whose mark never fired may have run all the same. */
export function measurementOf(code: ChangedCode, fired: ChangedStatement[], doubts: Map<string, string>): Measurement {
  const hasFired = new Set(fired);
  const unfired = without(fired, code).statements;
  const reasons = new Map(code.unmeasured.map(({ path, why }) => [path, why]));
  for (const { path } of unfired) {
    const why = doubts.get(path);
    if (why) reasons.set(path, why);
  }
  return {
    ran: code.statements.filter((statement) => hasFired.has(statement)),
    notRun: unfired.filter(({ path }) => !doubts.has(path)),
    unmeasured: [...reasons].map(([path, why]) => ({ path, why })),
  };
}

export function pathsOf(statements: ChangedStatement[]): string[] {
  return [...new Set(statements.map(({ path }) => path))];
}

export function without(fired: Iterable<ChangedStatement>, code: ChangedCode): ChangedCode {
  const hasFired = new Set(fired);
  return { ...code, statements: code.statements.filter((statement) => !hasFired.has(statement)) };
}

export function doubtsOfAll({ statements }: ChangedCode, why: string): Map<string, string> {
  return new Map(statements.map(({ path }) => [path, why]));
}
