import { posix } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { repeated, shellWord, spaced, wordsOf } from '../../core/shell.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { folderOf, pathFrom, relativeTo, upFrom } from '../repository/layout.ts';
import type { PythonManifests } from './manifests.ts';

export const PYTEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test)\.py$/;
const PYTEST = /\b(py\.?test|hatch test)\b/;
const SUPPORT_FILE = /conftest|utils|helpers|testing\.py$/;
/** A library may have a `tests.py` of functions named `test_...`, so a test must also be in a test class, or assert. */
const SIGNS_OF_TESTS = [/^\s*(async )?def test/m, /^class .*Test|^\s+(assert\b|with pytest\.)/m];
const RUNNER_SCRIPT = /[\w./-]*\brun_?tests?\.py\b/;
/** pytest's options that add tests, leave some out, or let them load. */
const SELECTING =
  / (--doctest-modules|--(ds|dc|import-mode|ignore|deselect)[= ][\w./:-]+(?= |$)|-m +(['"])not [\w ]+\3)/g;

/** A project's tests. Paths are relative to the project. */
interface PythonTests {
  files: string[];
  /** The folders of the projects inside it that have tests of their own. */
  apart: string[];
}

/** The command that runs the project's tests with the given `python`. Null when it has none. */
export async function pythonTestCommand(
  project: PythonManifests,
  python: string,
  tests: PythonTests,
  files: CommitFiles,
): Promise<string | null> {
  const { path, texts, testCommands, choosesTestFiles } = project;
  const own = tests.files.filter((file) => !excludedFolderOf(file, path, files));
  if (own.length === 0) return null;
  const has = (name: string): boolean => files.has(pathFrom(path, name));
  const usesPytest =
    testCommands.length > 0
      ? testCommands.some((command) => PYTEST.test(command))
      : texts.some((text) => PYTEST.test(text)) || has('pytest.ini') || has('conftest.py');
  const isCollected = own.some((file) => PYTEST_FILE.test(file)) || choosesTestFiles;
  const overlooked = choosesTestFiles ? [] : await overlookedAmong(own, path, files);

  const byOther =
    !usesPytest && (djangoArguments(project, own, has) ?? unittestArguments(project, own, isCollected, has));
  const suitsPytest = usesPytest || isCollected || overlooked.length > 0;
  const chosen = byOther || (suitsPytest && pytestArguments(project, tests, overlooked, files));
  return chosen ? spaced(python, chosen) : null;
}

/** Of the files that are named like tests, those that hold some and that pytest would pass over. */
async function overlookedAmong(tests: string[], project: string, files: CommitFiles): Promise<string[]> {
  // Outside a package, pytest cannot import two files of one name.
  const clashes = (file: string): boolean =>
    !files.has(pathFrom(project, folderOf(file), '__init__.py')) &&
    tests.some((other) => other !== file && posix.basename(other) === posix.basename(file));
  const possible = tests.filter(
    (file) => /^[\w./-]+$/.test(file) && !PYTEST_FILE.test(file) && !SUPPORT_FILE.test(posix.basename(file)),
  );
  const texts = await files.readIn(project, ...possible);
  return possible.filter((file, at) => SIGNS_OF_TESTS.every((sign) => sign.test(texts[at] ?? '')) && !clashes(file));
}

/** Beneath a folder of tests, further folders hold tests too, though a manifest there would be a fixture. */
function excludedFolderOf(file: string, project: string, files: CommitFiles): string | undefined {
  const folder = files.excludedFolderOf(pathFrom(project, folderOf(file).replace(/(^|\/)tests?\/.*/, '')), project);
  return folder && files.isSample(pathFrom(project, file), project) ? relativeTo(project, folder) : undefined;
}

/** Django's runner, or the project's own script around a runner. */
function djangoArguments(
  { testCommands }: PythonManifests,
  tests: string[],
  has: (name: string) => boolean,
): string | null {
  const [given = ''] = testCommands;
  const script = [pathFrom(RUNNER_SCRIPT.exec(given)?.[0] ?? ''), 'runtests.py', 'tests/runtests.py'].find(has);
  if (script) return script;
  const settings = /--settings[= ]([\w.]+)/.exec(given)?.[1];
  const option = settings && `--settings ${settings}`;
  const aboveAll = upFrom(folderOf(tests[0] ?? '')).filter((folder) => tests.every((file) => isWithin(folder, file)));
  const site = [...aboveAll, 'tests'].find((folder) => has(pathFrom(folder, 'manage.py')));
  if (site === undefined) return settings ? spaced('-m django test', option) : null;
  return spaced(shellWord(pathFrom(site, 'manage.py')), 'test', option, site !== 'tests' && site && shellWord(site));
}

/** pytest runs most of unittest's tests too, but knows no `load_tests`, which may add doctests. */
function unittestArguments(
  { testCommands }: PythonManifests,
  tests: string[],
  pytestCollects: boolean,
  has: (name: string) => boolean,
): string | null {
  const asked = testCommands
    .map((command) => command.replace(/["']|\{posargs:?|\$\S+|\}| -[vbf]+\b| --(verbose|buffer|failfast)/g, ''))
    .map((command) => /-m unittest( +discover( +[\w./*-]+)*)? *$/.exec(command)?.[0])
    .find(Boolean);
  if (asked) return spaced(...asked.split(' ').map((word) => word && shellWord(word)));
  if (pytestCollects || !tests.some((file) => /(^|\/)tests?(\.py$|\/)/.test(file))) return null;
  const start = ['tests', 'test'].find(
    (folder) => tests.some((file) => folderOf(file) === folder) && !has(`${folder}/__init__.py`),
  );
  return spaced('-m unittest discover', start && `-s ${start}`);
}

/** pytest looks in every folder, so it is kept out of those that are tested apart, or not at all. */
function pytestArguments(
  { path, texts, testCommands }: PythonManifests,
  { files, apart }: PythonTests,
  overlooked: string[],
  commit: CommitFiles,
): string {
  const runs = testCommands.flatMap((command) => (PYTEST.test(command) ? command.split(PYTEST).slice(-1) : []));
  const [first = [], ...others] = runs.map((run): string[] => run.match(SELECTING) ?? []);
  const agreed = first.filter((option) => others.every((options) => options.includes(option)));
  const excluded = files
    .flatMap((file) => (PYTEST_FILE.test(file) && excludedFolderOf(file, path, commit)) || [])
    .filter((folder) => !folder.startsWith('.'));
  const isDirected = texts.some((text) => /\btestpaths\b/.test(text));
  // Where its own tools run pytest with no path, they run the examples' tests too.
  const runsAll = runs.some((run) => wordsOf(run).every((word) => word.startsWith('-')));
  const ignored = [...apart, ...(isDirected || runsAll ? [] : excluded)];
  // As operands they would not do: pytest drops a file that lies within another operand.
  const patterns =
    overlooked.length > 0 && `-o ${shellWord(`python_files=test_*.py *_test.py ${overlooked.join(' ')}`)}`;
  return spaced('-m pytest', ...agreed.map((option) => option.trim()), patterns, repeated('--ignore', ignored));
}
