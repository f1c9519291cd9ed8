import type { ChangedFile } from '../git/changed-file.ts';
import { changedLines, editedScripts, isTestFile } from './changes.ts';

const SWITCHES_OFF =
  /\.(skip|only|todo|skipIf|skipif|xfail|fails|failing)\b|\b(xit|xdescribe|xtest|fdescribe)\(|\b(skip|todo|only): *[^\sf]|\.Skip(f|Now)?\(|@(Disabled|Ignore)\b|#\[ignore\b|^\/\/go:build /;
/** Rust keeps unit tests in the source files. */
const INLINE_TEST = /#\[(\w+::)?test\b|\bassert(_eq|_ne)?!/;

/** One line for each file in which the change may make the suite check less. */
export function weakenedTests(files: ChangedFile[]): string[] {
  const scripts = editedScripts(files).map((path) => `${path}: edits how the tests are run`);
  const tests = files.flatMap((file) => {
    const ways = weakenings(file);
    return ways.length > 0 ? [`${file.basePath}: ${ways.join(', and ')}`] : [];
  });
  return [...scripts, ...tests];
}

function weakenings(file: ChangedFile): string[] {
  const isTest = isTestFile(file.basePath);
  if (file.status === 'added' || !(isTest || file.basePath.endsWith('.rs'))) return [];
  if (isTest && file.status === 'deleted') return ['is deleted'];

  const [added, deleted] = [changedLines(file, '+'), changedLines(file, '-')];
  const marks = isTest ? SWITCHES_OFF : /#\[ignore\b/;
  const lost = isTest ? file.deletedLines : count(deleted, INLINE_TEST);
  return [
    isTest && !isTestFile(file.path) && `moves out of the tests, to ${file.path}`,
    lost > 0 && `loses or rewrites ${lost} ${lost === 1 ? 'line' : 'lines'} of tests`,
    count(added, marks) > count(deleted, marks) && 'gains a mark that skips tests',
  ].filter((way) => typeof way === 'string');
}

function count(lines: string[], pattern: RegExp): number {
  return lines.filter((line) => pattern.test(line)).length;
}
