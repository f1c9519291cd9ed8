import { posix } from 'node:path';
import type { ChangedFile } from '../git/changed-file.ts';
import { ECOSYSTEMS } from './ecosystems/all.ts';
import type { FilePattern } from './ecosystems/ecosystem.ts';

const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__|__mocks__|__snapshots__|testdata|e2e|[^/]+\.Tests?)\//;
const TEST_NAME = /^(tests?|conftest)\.\w+$|^test[_-]|[._-](tests?|spec)(-d)?\.\w+$|[a-z](Tests?|IT)\.(java|kt|cs)$/;

/** A test, or a fixture or snapshot that lives with the tests. */
export function isTestFile(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_NAME.test(posix.basename(path));
}

/** The lines that a patch adds or deletes, without their signs. */
export function changedLines({ patch }: ChangedFile, sign: '+' | '-'): string[] {
  const firstHunk = patch.search(/^@@/m);
  const lines = firstHunk < 0 ? [] : patch.slice(firstHunk).split('\n');
  return lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(1).trimEnd());
}

/** The files in which the change edits how the tests are run, a script that the command names included. */
export function editedScripts(files: ChangedFile[], command: string | null = null): string[] {
  const patterns = ECOSYSTEMS.flatMap((ecosystem) => ecosystem.testScripts ?? []);
  const words = new Set(command?.split(/[\s;&|'"]+/).map((word) => posix.basename(word)));
  const isNamed = ({ basePath }: ChangedFile) =>
    words.has(posix.basename(basePath)) && (basePath.endsWith('.sh') || !isTestFile(basePath));
  return files.filter((file) => isNamed(file) || touches(file, patterns)).map(({ path }) => path);
}

export function editedDependencies(files: ChangedFile[], ecosystems = ECOSYSTEMS): string[] {
  const patterns = ecosystems.flatMap((ecosystem) => ecosystem.dependencies ?? []);
  return files.filter((file) => touches(file, patterns)).map(({ path }) => path);
}

function touches(changed: ChangedFile, patterns: FilePattern[]): boolean {
  const name = posix.basename(changed.basePath);
  const parts = (sign: '+' | '-', part: RegExp) =>
    changedLines(changed, sign).join('\n').match(part)?.sort().join('\n');
  return patterns.some(({ file, part }) => file.test(name) && (!part || parts('-', part) !== parts('+', part)));
}
