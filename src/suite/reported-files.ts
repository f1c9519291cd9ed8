// Leads from the tests that a run reports to the files that hold them.
import { posix } from 'node:path';
import { groupBy } from '../core/group-by.ts';
import type { TestCase } from '../ecosystems/reports/report.ts';

/** Gives the files among `paths` that a reported test may lie in: by its own path, or else by its class or module. */
export function fileFinder(paths: string[]): (test: Pick<TestCase, 'file' | 'scope'>) => string[] {
  const byName = groupBy(paths, (path) => posix.basename(path));
  const byStem = groupBy(paths, stemOf);
  const asModule = (path: string): string => `.${path.replace(/\.\w+$/, '').replaceAll('/', '.')}`;
  return ({ file, scope }) => {
    // A report's paths start at the folder where its command ran, which it does not name.
    const named = byName.get(posix.basename(file ?? scope))?.filter((path) => `/${path}`.endsWith(`/${file ?? scope}`));
    if (file || named?.length) return named ?? [];
    const parts = scope.split(/[.$]/);
    return parts.flatMap((part, at) =>
      (byStem.get(part) ?? []).filter((path) => asModule(path).endsWith(`.${parts.slice(0, at + 1).join('.')}`)),
    );
  };
}

/** The files that some tests show to have run. Null where they name none, and some cannot be traced to one either. */
export function filesOf(tests: TestCase[], inventory: string[]): string[] | null {
  const find = fileFinder(inventory);
  const found = tests.map((test) => (test.file ? [test.file] : find(test)));
  const isTraceable = tests.some(({ file }) => file) || (found.length > 0 && found.every(({ length }) => length > 0));
  return isTraceable ? found.flat() : null;
}

/**
 * The test files that these files are, or are the snapshots of. Null when one of them belongs to no single test file,
 * so that any test may depend on it.
 */
export function filesWithTests(paths: string[], tests: TestCase[]): Set<string> | null {
  const testFiles = new Set(paths.length > 0 ? tests.flatMap(({ file }) => file ?? []) : []);
  const found = new Set<string>();
  for (const path of paths) {
    const owners = testFiles.has(path) ? [path] : [...testFiles].filter((file) => isSnapshotOf(file, path));
    if (owners.length === 0) return null;
    for (const owner of owners) found.add(owner);
  }
  return found;
}

function isSnapshotOf(testFile: string, path: string): boolean {
  const name = /([^/]+)\.(snap|snapshot|ambr)$/.exec(path)?.[1];
  return (
    name !== undefined && [testFile, testFile.replace(/\.\w+$/, '')].some((file) => `/${file}`.endsWith(`/${name}`))
  );
}

export function stemOf(path: string): string {
  return posix.parse(path).name;
}
