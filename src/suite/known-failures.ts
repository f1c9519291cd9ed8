// `known-failures`: the one way to excuse a test that fails or does not run.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { groupBy } from '../core/group-by.ts';
import { asSeen } from '../core/settings/yaml.ts';
import type { TestCase } from '../ecosystems/reports/report.ts';
import { upFrom } from '../ecosystems/repository/layout.ts';

type Named = Pick<TestCase, 'name' | 'scope' | 'file'>;

/** An entry names a test, its class or package, or its file, a folder above that, or a glob of files. */
export function knownFailureMatcher(entries: string[], folder: string): (test: Named) => boolean {
  if (entries.length === 0) return () => false;
  const listed = new Set(entries.map(asWritten));
  const paths = [...listed].map((entry) => entry.replace(/^\.\/|\/$/g, '')).filter(Boolean);
  const isInListedPath = picomatch([...paths, ...paths.map((path) => `${path}/**`)], { dot: true, nonegate: true });
  return ({ name, scope, file }) => {
    const files = file ? [file, posix.relative(folder, file)] : [];
    const names = [name, scope, ...files, ...[scope, ...files].map((place) => `${place}::${name}`)];
    return names.some((each) => listed.has(asWritten(each))) || files.some((each) => isInListedPath(asWritten(each)));
  };
}

/**
 * Gives the entry that accepts a test and no other. One line serves a file all of whose tests are to be accepted. A name
 * stands alone unless it could also be read as another test's, in this project or beside it, or as a path or a glob.
 */
export function entriesFor(failing: TestCase[], reported: TestCase[], folder: string): (test: TestCase) => string {
  const [failingIn, reportedIn] = [failing, reported].map((tests) => groupBy(tests, ({ file }) => file ?? ''));
  const namesakes = groupBy(reported, ({ name }) => name);
  const paths = new Set([...(reportedIn?.keys() ?? [])].flatMap(upFrom));
  return ({ name, scope, file = '', wholeScope }) => {
    const inFile = reportedIn?.get(file)?.length ?? 0;
    if (file && inFile === failingIn?.get(file)?.length && (wholeScope || inFile > 1)) return file;
    const isShared = namesakes.get(name)?.some((other) => other.scope !== scope);
    const place = isShared ? scope : folder || paths.has(name) || /[*?]/.test(name) ? file : '';
    return asWritten(place && !wholeScope ? `${place}::${name}` : name);
  };
}

/** A name as it reads on one line of the settings, where every kind of space is a plain one. */
function asWritten(name: string): string {
  return asSeen(name.replace(/\s/g, ' ')).replace(/ +/g, ' ').trim().normalize();
}
