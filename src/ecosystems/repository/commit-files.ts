import { posix } from 'node:path';
import { Unfinished } from '../../core/errors.ts';
import type { FileTree } from '../../git/file-tree.ts';
import type { Repository } from '../../git/repository.ts';
import { entriesOf, orNull } from '../../git/run-git.ts';
import { type Aside, asideAmong } from './aside.ts';
import { folderOf } from './layout.ts';

/** One commit's files, as detection reads them. Paths are from the repository's root. */
export interface CommitFiles extends Aside {
  paths: string[];
  has(path: string): boolean;
  /** Empty when there is no such file, or it is too large to read. */
  read(path: string): Promise<string>;
  /** The files of such a name, wherever they are. */
  named(name: RegExp): string[];
  /** The folders that hold a file of such a name, outermost first, less those that are set aside. */
  foldersWith(name: RegExp): string[];
  /** Where any of the texts stands, or a POSIX pattern matches, in files with one of the extensions. */
  search(sought: string[] | { pattern: string }, extensions: string[]): Promise<{ path: string; text: string }[]>;
}

/** `namedFolders` are those that the settings name, and so are never set aside. */
export async function filesAt(repository: Repository, commit: string, namedFolders: string[]): Promise<CommitFiles> {
  const search: CommitFiles['search'] = async (sought, extensions) => {
    const [syntax, texts] = Array.isArray(sought) ? ['-F', sought] : ['-E', [sought.pattern]];
    if (texts.length === 0) return [];
    const args = ['grep', '-z', '-I', '-o', syntax, '-f', '-', commit, '--', ...extensions.map((end) => `*.${end}`)];
    const found = await repository.store.git(args, { input: `${texts.join('\n')}\n` }).catch(orNull);
    return (found ?? '').split('\n').flatMap((line) => {
      const [place, text] = entriesOf(`${line}\0`);
      return place && text ? [{ path: place.slice(commit.length + 1), text }] : [];
    });
  };
  return filesOf(repository.tree(commit), search, namedFolders);
}

export async function filesOf(
  tree: FileTree,
  search: CommitFiles['search'],
  namedFolders: string[],
): Promise<CommitFiles> {
  const paths = await tree.list();
  const known = new Set(paths);
  const names = paths.map((path) => posix.basename(path));
  const named = (name: RegExp): string[] => paths.filter((_, at) => name.test(names[at] ?? ''));
  const aside = asideAmong(known, namedFolders);
  const orEmpty = (error: unknown): string => {
    if (error instanceof Unfinished && error.reason === 'too-large') return '';
    throw error;
  };
  return {
    paths,
    has: (path) => known.has(path),
    read: async (path) => (known.has(path) && (await tree.read(path).catch(orEmpty))) || '',
    named,
    foldersWith: (name) => [...new Set(named(name).map(folderOf))].filter((folder) => !aside.isSetAside(folder)).sort(),
    ...aside,
    search,
  };
}
