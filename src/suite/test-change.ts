// What a change does to a project's tests, and the trees that put one side's tests over the other's source.
import { posix } from 'node:path';
import { isCode, SCRIPT_MANIFESTS } from '../ecosystems/all.ts';
import type { Project } from '../ecosystems/plan/project.ts';
import type { TestCase } from '../ecosystems/reports/report.ts';
import { folderOf } from '../ecosystems/repository/layout.ts';
import type { CommitTree } from '../git/commit-tree.ts';
import type { ChangedFile } from '../git/diff.ts';
import type { TreeEdit } from '../sandbox/checkout.ts';
import { EXAMPLES, endsIn, inlineEdits } from './inline-tests.ts';
import type { InlineEdit, OldTree, TestChange, Tree } from './observation.ts';
import { stemOf } from './reported-files.ts';
import type { SortedFiles } from './sort-files.ts';
import { basePaths, existed, mayBeLoaded, type SuiteSubject, type Trees, treesOf } from './subject.ts';
import { isPlainlyOfTests, keepsTestsApart, testsLieInSource } from './test-files.ts';

/** Tests may come with a change to how they are checked out, or to the rules of the linter that runs before them. */
const GOES_WITH_TESTS = /^(\.gitattributes|\.eslintrc|eslint\.config\.|\.prettier)/;
/** Each doubtful file is also put back by itself, while there are no more than this. */
const MOST_TRIED_ALONE = 4;

export interface TestEdits extends Pick<TestChange, 'oldFiles' | 'oldTrees' | 'newFiles' | 'inlineEdits'> {
  /** What turns a side into each of the other trees. */
  editsFor: Map<Tree, TreeEdit[]>;
  /** The text that the trees of old tests put back, by its path. A counterexample carries it. */
  oldTexts: Map<string, string>;
}

export const NO_TEST_EDITS: TestEdits = {
  ...{ oldFiles: [], newFiles: [], inlineEdits: [] },
  ...{ oldTrees: new Map(), editsFor: new Map(), oldTexts: new Map() },
};

/** `reported` are the tests of each side's first run. */
export async function testEditsOf(
  subject: SuiteSubject,
  project: Project,
  { tests, scripts, doubtful, sources }: SortedFiles,
  reported: Record<'base' | 'head', TestCase[]>,
): Promise<TestEdits> {
  const trees = treesOf(subject);
  const holdsTests = new Set([...project.testFiles.head, ...reported.head.map(({ file }) => file)]);
  const oldFiles = basePaths([...tests.filter((file) => existed(file) || mayBeLoaded(file, holdsTests)), ...scripts]);
  const carried = [...tests, ...sources.filter(({ path }) => GOES_WITH_TESTS.test(posix.basename(path)))];
  const manifests = await withOldScripts(scripts, trees);
  const takeFrom = (side: 'base' | 'head', files: ChangedFile[]): TreeEdit[] =>
    [...new Set(files.flatMap(({ path, basePath }) => [path, basePath]))].map((path) =>
      side === 'base' && manifests.has(path)
        ? { path, content: manifests.get(path) as string }
        : { path, from: subject.sides[side].commit },
    );

  const atStake = await withBorrowers(oldFiles, project, trees.base);
  const oldTrees = new Map<OldTree, string[]>();
  const editsFor = new Map<Tree, TreeEdit[]>([['new-tests', takeFrom('head', [...carried, ...doubtful])]]);
  for (const putBack of choicesAmong(doubtful.filter(existed))) {
    if (oldFiles.length + putBack.length === 0) continue;
    const tree: OldTree = oldTrees.size === 0 ? 'old-tests' : `old-tests-${String.fromCharCode(97 + oldTrees.size)}`;
    oldTrees.set(tree, [...atStake, ...basePaths(putBack)]);
    editsFor.set(tree, takeFrom('base', [...carried, ...scripts, ...putBack]));
  }
  return {
    oldFiles,
    oldTrees,
    newFiles: tests.filter(({ status }) => status !== 'deleted').map(({ path }) => path),
    inlineEdits: (await editsWithin(sources, trees)).filter((edit) => isAmong(reported.base, edit)),
    editsFor,
    oldTexts: new Map([...(await textsOnBase([...carried, ...scripts, ...doubtful], trees)), ...manifests]),
  };
}

/** A test file may hold a helper of other tests: of those that name it, or share its package. */
export async function withBorrowers(paths: string[], project: Project, base: CommitTree): Promise<string[]> {
  const testFiles = new Set(project.testFiles.base);
  const lenders = paths.filter((path) => testFiles.has(path));
  if (lenders.length === 0) return paths;
  const naming = (await base.linesWith(lenders.map(stemOf))).map(({ path }) => path);
  const packages = new Set(lenders.filter(keepsTestsApart).map(folderOf));
  const borrowers = [
    ...naming.filter((path) => testFiles.has(path) || (isCode(path) && isPlainlyOfTests(path))),
    ...project.testFiles.base.filter((path) => packages.has(folderOf(path))),
  ];
  const all = [...new Set([...paths, ...borrowers])];
  return all.length > new Set(paths).size ? withBorrowers(all, project, base) : all;
}

/** Putting source back would hide a break, and leaving a helper as it is would hide a weakening. So each way is tried. */
function choicesAmong(doubtful: ChangedFile[]): ChangedFile[][] {
  if (doubtful.length === 0) return [[]];
  const isFew = doubtful.length > 1 && doubtful.length <= MOST_TRIED_ALONE;
  return [doubtful, [], ...(isFew ? doubtful.map((file) => [file]) : [])];
}

/** The tests within these source files that the change drops or may weaken. */
export async function editsWithin(sources: ChangedFile[], trees: Trees): Promise<InlineEdit[]> {
  const edits: InlineEdit[] = [];
  for (const { basePath, path } of sources.filter(
    (file) => existed(file) && file.kind === 'text' && isCode(file.basePath),
  )) {
    const [before, after] = await Promise.all(
      [trees.base.read(basePath), trees.head.read(path)].map((text) => text.catch(() => null)),
    );
    edits.push(...inlineEdits(basePath, before ?? '', after ?? ''));
  }
  return edits;
}

function isAmong(tests: TestCase[], { file, name }: InlineEdit): boolean {
  const mayHold = tests.some((test) => (test.file ? test.file === file : testsLieInSource(file)));
  return name === EXAMPLES ? mayHold : tests.some((test) => endsIn(test, name));
}

async function textsOnBase(files: ChangedFile[], { base }: Trees): Promise<[string, string][]> {
  const paths = basePaths(files.filter((file) => existed(file) && file.kind === 'text'));
  const texts = await Promise.all(paths.map((path) => base.read(path).catch(() => null)));
  return paths.flatMap((path, at) => (typeof texts[at] === 'string' ? [[path, texts[at]]] : []));
}

/** Head's manifests, each with base's way of running the tests. */
async function withOldScripts(scripts: ChangedFile[], trees: Trees): Promise<Map<string, string>> {
  const manifests = new Map<string, string>();
  for (const { path } of scripts) {
    const kind = SCRIPT_MANIFESTS.find(({ manifest }) => manifest === posix.basename(path));
    const text = kind?.withTestsOf((await trees.base.read(path)) ?? '', (await trees.head.read(path)) ?? '');
    if (text) manifests.set(path, text);
  }
  return manifests;
}
