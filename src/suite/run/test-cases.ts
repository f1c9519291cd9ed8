import { posix } from 'node:path';
import { LIMITS } from '../../core/settings/limits.ts';
import { type Report, type TestCase, tooManyTests } from '../../ecosystems/reports/report.ts';

const CUT_OFF = 'The test runner exited before this test ended.';
const HUNG = 'It was still running when the run was stopped.';

/** Where a run took place. */
export interface Origin {
  /** Takes the folders that differ from run to run out of a text. */
  portable(text: string): string;
  /** The project's folder, from which a report's relative paths start. */
  folder: string;
}

/** Gives a function that makes the paths under `root` relative, and replaces each of `others` by its key. */
export function portablePaths(root: string, others: Record<string, string | undefined> = {}): (text: string) => string {
  return (text) => {
    let result = text.replaceAll(`file://${root}/`, '').replaceAll(`${root}/`, '');
    for (const [name, path] of Object.entries(others)) if (path) result = result.replaceAll(path, name);
    return result;
  };
}

/** Joins reports into tests that can be compared with those of any other run. */
export function testCasesOf(reports: Report[], origin: Origin, wasStopped: boolean): TestCase[] {
  const reported = reports.flatMap((report) => report.tests);
  if (reported.length > LIMITS.tests) throw tooManyTests();
  const unfinished = reported.filter((test) => test.hung);
  const tests: TestCase[] = [];
  for (const each of reported) {
    const { hung, ...test } = each;
    // Of nested tests in progress, only the innermost is to blame. A file that crashed is kept all the same, since it
    // stands for its tests that never began.
    const isCrashedFile = test.wholeScope && !wasStopped;
    if (hung && !isCrashedFile && unfinished.some((other) => encloses(each, other))) continue;
    if (hung) Object.assign(test, wasStopped ? { hung, message: HUNG } : { message: test.message ?? CUT_OFF });
    test.name = origin.portable(test.name);
    test.scope = origin.portable(test.scope);
    if (test.message) test.message = origin.portable(test.message);
    if (test.file) test.file = fromRoot(test.file, origin);
    // A test that lies outside the repository, as in an installed package, has no file to select it by.
    if (test.file && /^[/~]/.test(test.file)) {
      delete test.file;
      delete test.selector;
    }
    tests.push(test);
  }
  return tests;
}

export function encloses(outer: TestCase, inner: TestCase): boolean {
  if (outer === inner || outer.scope !== inner.scope || inner.wholeScope) return false;
  return Boolean(outer.wholeScope) || [' > ', '/'].some((separator) => inner.name.startsWith(outer.name + separator));
}

function fromRoot(path: string, { portable, folder }: Origin): string {
  return posix.isAbsolute(path) ? portable(posix.normalize(path)) : posix.join(folder, path);
}
