// Sorts the changed files by what they are to a project's tests. Names only choose what to run: a file in doubt is
// tried both as a part of the tests and as source.
import { posix } from 'node:path';
import { groupBy } from '../core/group-by.ts';
import { isWithin } from '../core/paths.ts';
import { isCode } from '../ecosystems/all.ts';
import type { Project } from '../ecosystems/plan/project.ts';
import { folderOf, relativeTo } from '../ecosystems/repository/layout.ts';
import type { CommitTree } from '../git/commit-tree.ts';
import type { ChangedFile } from '../git/diff.ts';
import { inlineTests } from './inline-tests.ts';
import { type SuiteSubject, treesOf } from './subject.ts';
import { isPlainlyOfTests, readsLikeTests, soundsLikeTests, testsLieInSource } from './test-files.ts';

const DATA = /(?<!(^|\/)package(-lock)?)\.(jsonl?|ya?ml|[ct]sv|txt|xml)$/;
const PROSE = /\.(mdx?|rst|adoc)$/;
const IMPORT = /\b(import|require|from|include|use|mod)\b/;
const HELPER = /^test(ing)?[-_.]?(util|helper)s?$/i;
/** What comes before a module's name where a file imports it from a folder above its own. */
const FROM_ABOVE = ['../', '@/', '~/', '..'];

export interface SortedFiles {
  /** Tests, and their helpers, fixtures and snapshots. */
  tests: ChangedFile[];
  /** Those that say how the tests are run. */
  scripts: ChangedFile[];
  /** Something hints that they serve the tests, and no source uses them. */
  doubtful: ChangedFile[];
  sources: ChangedFile[];
}

/** A file that may be doubtful, on the side that has it. */
interface Candidate {
  file: ChangedFile;
  tree: CommitTree;
  path: string;
  isHinted: boolean;
}

/** `reportedFiles` are those that the runs have reported tests in. Such a file is a test, whatever its name. */
export async function sortFiles(
  subject: SuiteSubject,
  project: Project,
  reportedFiles: string[],
): Promise<SortedFiles> {
  const trees = treesOf(subject);
  const holdsTests = new Set([...reportedFiles, ...project.testFiles.base, ...project.testFiles.head]);
  const folders = [project.path, project.onBase?.path ?? project.path];
  const isOwn = (path: string): boolean => folders.some((folder) => isWithin(folder, path));
  const isPlainly = (path: string): boolean =>
    folders.some((folder) => isWithin(folder, path) && isPlainlyOfTests(relativeTo(folder, path)));
  const isTest = (path: string): boolean => holdsTests.has(path) || isPlainly(path);
  const isSource = (path: string): boolean =>
    isCode(path) && !isTest(path) && !soundsLikeTests(path) && !path.includes('.config.');
  const testFolders = new Set([...holdsTests].map(folderOf).filter(Boolean));

  const sorted: SortedFiles = { tests: [], scripts: [], doubtful: [], sources: [] };
  const candidates: Candidate[] = [];
  const merelyRenamed = new Set(subject.plan.merelyRenamed);
  for (const file of (subject.files ?? []).filter(
    ({ kind, path }) => kind !== 'submodule' && !merelyRenamed.has(path),
  )) {
    const [tree, path] = file.status === 'added' ? [trees.head, file.path] : [trees.base, file.basePath];
    const code = (isCode(path) && (await tree.read(path).catch(() => null))) || '';
    const isHinted = !PROSE.test(path) && (soundsLikeTests(path) || readsLikeTests(path, code));
    const holdsSourceToo = (): boolean => testsLieInSource(path) || inlineTests(path, code).size > 0;
    const steersProject = isOwn(path) || isWithin(folderOf(path), project.path);

    if (isPlainly(path) || isPlainly(file.path)) sorted.tests.push(file);
    else if (isTest(path) || isTest(file.path)) sorted[holdsSourceToo() ? 'sources' : 'tests'].push(file);
    else if (subject.plan.editedScripts.includes(file.path) && steersProject) sorted.scripts.push(file);
    else if (isHinted || (DATA.test(path) && testFolders.has(folderOf(path))))
      candidates.push({ file, tree, path, isHinted });
    else if (isOwn(path)) sorted.sources.push(file);
  }

  for (const [tree, some] of groupBy(candidates, ({ tree }) => tree)) {
    const lines = await tree.linesWith(some.map(({ path }) => nameInUse(path)));
    for (const { file, path, isHinted } of some) {
      const users = lines.filter((line) => uses(line, path)).map((line) => line.path);
      // Another project's tests are its own affair, unless this one uses them.
      const isOthers = !isOwn(path) && isPlainlyOfTests(path) && !users.some(isOwn);
      // Source may well declare or export a helper. One with tests of its own may be the product.
      const isHelper = HELPER.test(nameInUse(path));
      const isTested = users.some((user) => isTest(user) && posix.basename(user).includes(nameInUse(path)));
      const servesTests = (isHinted || users.some(isTest)) && !users.some(isSource);
      if (isHelper && servesTests && isOwn(path) && !isTested) sorted.tests.push(file);
      else if ((isHelper || servesTests) && !isOthers) sorted.doubtful.push(file);
      else if (isOwn(path)) sorted.sources.push(file);
    }
  }
  return sorted;
}

function nameInUse(path: string): string {
  return posix.parse(path)[isCode(path) ? 'name' : 'base'];
}

/** Whether a line names a data file, or imports a module from its folder, from below that, or through the folder's name. */
function uses({ path: user, text }: { path: string; text: string }, path: string): boolean {
  const name = nameInUse(path);
  if (user === path || !text.includes(name)) return false;
  if (!isCode(path)) return true;
  const folder = posix.basename(folderOf(path));
  const ways = [
    ...(folderOf(user) === folderOf(path) ? [''] : isWithin(folderOf(path), user) ? FROM_ABOVE : []),
    ...(folder ? ['/', '.', '::', ' import '].map((way) => folder + way) : []),
  ];
  return IMPORT.test(text) && ways.some((way) => text.includes(way + name));
}
