import { posix } from 'node:path';
import { Unfinished } from '../core/errors.ts';
import type { FileTree } from '../git/file-tree.ts';
import type { Repository } from '../git/repository.ts';
import { entriesOf } from '../git/run-git.ts';
import { ECOSYSTEMS } from './all.ts';
import type { CommitFiles, Searches } from './repository/commit-files.ts';
import { exclusionsAmong } from './repository/exclusions.ts';
import { folderOf, pathFrom } from './repository/layout.ts';

/** `namedFolders` are those that the settings name, and so are never excluded. */
export async function filesAt(repository: Repository, commit: string, namedFolders: string[]): Promise<CommitFiles> {
  const tree = repository.tree(commit);
  const grep = (options: string[], patterns: string[], paths: string[] = []): Promise<string> =>
    repository.store
      .git(['grep', '-z', '-I', ...options, '-f', '-', commit, '--', ...paths], { input: `${patterns.join('\n')}\n` })
      // Status 1 alone means that nothing matches. A search that fails must not leave a project out.
      .catch((error: Error) => (error.message.endsWith('exit status 1') ? '' : Promise.reject(error)));
  const pathIn = (place: string): string => place.slice(commit.length + 1);
  return filesInTree(tree, namedFolders, {
    async search(pattern, extensions) {
      const globs = extensions.map((end) => `*.${end}`);
      const matches = (await grep(['-o', '-E'], [pattern], globs)).matchAll(/([^\0]+)\0(.*)\n/g);
      return [...matches].map(([, place = '', text = '']) => ({ path: pathIn(place), text }));
    },
    mentioning: async (words) => (words.length > 0 ? entriesOf(await grep(['-l', '-w', '-F'], words)).map(pathIn) : []),
    links: () => tree.links(),
  });
}

const NO_SEARCHES: Searches = { search: async () => [], mentioning: async () => [], links: async () => [] };

export async function filesInTree(
  tree: FileTree,
  namedFolders: string[],
  searches = NO_SEARCHES,
): Promise<CommitFiles> {
  const paths = await tree.list();
  const known = new Set(paths);
  const names = paths.map((path) => posix.basename(path));
  const named = (name: RegExp): string[] => paths.filter((_, at) => name.test(names[at] ?? ''));
  const excluded = exclusionsAmong(known, namedFolders, ECOSYSTEMS);
  const orEmpty = (error: unknown): string => {
    if (error instanceof Unfinished && error.reason === 'too-large') return '';
    throw error;
  };
  const read = async (path: string): Promise<string> =>
    (known.has(path) && (await tree.read(path).catch(orEmpty))) || '';
  return {
    paths,
    has: (path) => known.has(path),
    read,
    readIn: <Names extends string[]>(folder: string, ...names: Names) =>
      Promise.all(names.map((name) => read(pathFrom(folder, name)))) as Promise<{ [At in keyof Names]: string }>,
    async where(some, check) {
      const texts = await Promise.all(some.map(read));
      return some.filter((path, at) => check(path, texts[at] ?? ''));
    },
    named,
    foldersWith: (name) =>
      [...new Set(named(name).map(folderOf))].filter((folder) => !excluded.isExcluded(folder)).sort(),
    ...excluded,
    ...searches,
  };
}
