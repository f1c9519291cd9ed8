import { posix } from 'node:path';
import { Unfinished } from '../core/errors.ts';
import type { FileTree } from '../git/file-tree.ts';
import type { Repository } from '../git/repository.ts';
import { ECOSYSTEMS } from './all.ts';
import type { CommitFiles, Searches } from './repository/commit-files.ts';
import { exclusionsAmong } from './repository/exclusions.ts';
import { folderOf, pathFrom } from './repository/layout.ts';

/** `namedFolders` are those that the settings name, and so are never excluded. */
export function filesAt(repository: Repository, commit: string, namedFolders: string[]): Promise<CommitFiles> {
  const tree = repository.tree(commit);
  return filesInTree(tree, namedFolders, {
    search: (pattern, extensions) => tree.matchesOf(pattern, extensions),
    mentioning: (words) => tree.filesWith(words),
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
