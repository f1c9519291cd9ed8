import { posix } from 'node:path';
import picomatch from 'picomatch';
import { wordsOf } from '../../core/shell.ts';
import { pathFrom, upFrom } from '../repository/layout.ts';
import { runnerIn, selectingWords, type TestScript } from './scripts.ts';

/** Runners that look in every folder when they are given no path. */
const SEARCHES = /^(jest|vitest|--test|bun test)$/;
const PICKS_PACKAGES =
  / (-[Fwp]|--(filter|workspace|scope|ignore|include|exclude|projects?|since|from|affected))[ =]| (affected|workspace) |\bnx (run|test) /;

/** What is known of one package's tests. Paths are relative to the workspace's root. */
export interface TestSetup {
  script: TestScript | null;
  testFiles: string[];
  /** It has settings for a runner, which may choose other files than the runner would. */
  isConfigured: boolean;
}

/** The names of the test scripts that these steps run in the packages of a workspace. */
export function scriptsFannedOutBy(steps: string[]): string[] {
  return steps
    .flatMap(wordsOf)
    .flatMap((word) => word.replace(/^--targets?=/, '').split(','))
    .filter((word) => /^(test|unit)[\w:-]*$/.test(word));
}

/** Whether the root's script plainly runs all of a member's tests. In doubt it does not, and the member's own runs. */
export function runsMember(root: TestSetup, { script, testFiles, isConfigured }: TestSetup): boolean {
  const { fanOut = [], own = [] } = root.script ?? {};
  const hasScript = script !== null && !script.isLint;
  if (!hasScript && (fanOut.length > 0 || root.testFiles.length === 0)) return true;
  const everywhere = scriptsFannedOutBy(fanOut.filter((step) => !PICKS_PACKAGES.test(step)));
  if (hasScript && script.names.every((name) => everywhere.includes(name))) return true;
  if (root.isConfigured || isConfigured) return false;

  return own.some((step) => {
    const runner = runnerIn([step]);
    if (!runner || (hasScript && !script.own.every((other) => runnerIn([other]) === runner))) return false;
    const selection = selectingWords(step);
    if (selection.some((word) => word.startsWith('-'))) return false;
    const searches = SEARCHES.test(runner);
    if (selection.length === 0) return searches && !(hasScript && script.own.flatMap(selectingWords).length > 0);
    const isNamed = picomatch(selection.map((word) => pathFrom(word) || '**'));
    const isFound = (file: string): boolean =>
      (searches ? upFrom(file) : [file, posix.dirname(file)]).some((path) => path && isNamed(path));
    return testFiles.length > 0 && testFiles.every(isFound);
  });
}
