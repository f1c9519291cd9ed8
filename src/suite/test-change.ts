import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { TestCase } from '../ecosystems/reports/report.ts';
import type { CommitTree } from '../git/commit-tree.ts';
import type { ChangedFile } from '../git/diff.ts';
import type { FileEdit } from '../sandbox/checkout.ts';
import { EXAMPLES, inlineEdits } from './inline-tests.ts';
import type { InlineEdit, TestChange } from './observation.ts';
import { endsIn } from './rows.ts';
import { belongsToTests } from './test-files.ts';

/** A test script often lints first, and tests may come with a change to the rules. */
const LINT_RULES = /^(\.eslintrc|eslint\.config\.|\.prettier)/;
/** The keys of package.json that say how tests run. The rest, such as `exports`, belongs with the source. */
const RUNNER_KEYS = ['scripts', 'jest', 'mocha', 'ava', 'tap'];

type Trees = Record<'base' | 'head', CommitTree>;

/** The change's files within one project, by what they are to its tests. */
export interface SortedFiles {
  tests: ChangedFile[];
  /** Those that say how the tests are run. */
  scripts: ChangedFile[];
  sources: ChangedFile[];
}

/** `reported` are the tests of both sides' runs. */
export async function sortFiles(
  files: ChangedFile[],
  { folder, editedScripts, reported }: { folder: string; editedScripts: string[]; reported: TestCase[] },
  trees: Trees,
): Promise<SortedFiles> {
  const prefix = folder && `${folder}/`;
  const holdsTests = new Set(reported.flatMap(({ file }) => file ?? []));
  const isTest = (path: string, tree: CommitTree): Promise<boolean> =>
    belongsToTests(path, tree, { prefix, holdsTests });

  const sorted: SortedFiles = { tests: [], scripts: [], sources: [] };
  for (const file of files.filter(({ kind }) => kind === 'text' || kind === 'binary')) {
    const { path, basePath } = file;
    const steersProject = path.startsWith(prefix) || prefix.startsWith(path.replace(/[^/]+$/, ''));
    if ((await isTest(basePath, trees.base)) || (await isTest(path, trees.head))) sorted.tests.push(file);
    else if (editedScripts.includes(path) && steersProject) sorted.scripts.push(file);
    else if (basePath.startsWith(prefix)) sorted.sources.push(file);
  }
  return sorted;
}

export async function describeEdits(
  { tests, scripts, sources }: SortedFiles,
  onBase: TestCase[],
  trees: Trees,
): Promise<Pick<TestChange, 'oldFiles' | 'newFiles' | 'sourceFiles' | 'inlineEdits'>> {
  const existed = ({ status }: ChangedFile): boolean => status !== 'added';
  const edits: InlineEdit[] = [];
  for (const { basePath, path, kind } of sources.filter(existed)) {
    const mayHold = onBase.filter(({ file }) => (file ? file === basePath : basePath.endsWith('.rs')));
    if (kind !== 'text' || (mayHold.length === 0 && !basePath.endsWith('.rs'))) continue;
    const [before, after] = await Promise.all([trees.base.read(basePath), trees.head.read(path)]);
    const isRun = ({ name }: InlineEdit): boolean =>
      name === EXAMPLES ? mayHold.length > 0 : onBase.some((test) => endsIn(test, name));
    edits.push(...inlineEdits(basePath, before ?? '', after ?? '').filter(isRun));
  }
  return {
    oldFiles: [...tests.filter(existed), ...scripts].map(({ basePath }) => basePath),
    newFiles: tests.filter(({ status }) => status !== 'deleted').map(({ path }) => path),
    sourceFiles: sources.filter(existed).map(({ basePath }) => basePath),
    inlineEdits: edits,
  };
}

/** What turns the other side's tests into those of `from`. Base's tests come with base's way of running them. */
export async function editsFrom(from: 'base' | 'head', files: SortedFiles, trees: Trees): Promise<FileEdit[]> {
  const lintRules = files.sources.filter(({ path }) => LINT_RULES.test(posix.basename(path)));
  const carried = [...files.tests, ...lintRules, ...(from === 'base' ? files.scripts : [])];
  const edits: FileEdit[] = [];
  for (const path of new Set(carried.flatMap(({ path, basePath }) => [path, basePath]))) {
    const isManifest = files.scripts.some((file) => file.path === path) && posix.basename(path) === 'package.json';
    const merged = isManifest && withRunnerKeysOf(await trees.base.read(path), await trees.head.read(path));
    edits.push({ path, content: merged || null, ...(!merged && (await trees[from].bytes(path))) });
  }
  return edits;
}

/** Null unless both sides have a manifest that parses. */
function withRunnerKeysOf(base: string | null, head: string | null): string | null {
  try {
    const [old, current] = [base, head].map((text) => JSON.parse(text ?? ''));
    return JSON.stringify({ ...current, ...Object.fromEntries(RUNNER_KEYS.map((key) => [key, old[key]])) }, null, 2);
  } catch {
    return null;
  }
}

/** An entry names a test, its class or package, or its file, a folder above that, or a glob of files. */
export function knownFailureMatcher(entries: string[], folder: string): (test: TestCase) => boolean {
  const paths = entries.map((entry) => entry.replace(/^\.\/|\/$/g, '')).filter(Boolean);
  const isListed = picomatch([...paths, ...paths.map((path) => `${path}/**`)], { dot: true, nonegate: true });
  return ({ name, scope, file }) => {
    const files = file ? [file, posix.relative(folder, file)] : [];
    const names = [name, scope, ...files, ...[scope, ...files].map((place) => `${place}::${name}`)];
    return names.some((each) => entries.includes(each)) || files.some((each) => isListed(each));
  };
}
