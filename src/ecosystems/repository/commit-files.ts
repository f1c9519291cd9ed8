import { posix } from 'node:path';
import { Unfinished } from '../../core/errors.ts';
import type { FileTree } from '../../git/file-tree.ts';
import type { Repository } from '../../git/repository.ts';
import { entriesOf } from '../../git/run-git.ts';
import { type Aside, asideAmong } from './aside.ts';
import { folderOf } from './layout.ts';

/** What only git can tell of a commit quickly. */
interface Searches {
  /** Each match of a POSIX pattern, in files with one of the extensions. */
  search(pattern: string, extensions: string[]): Promise<{ path: string; text: string }[]>;
  /** The text files that hold one of these as a whole word. */
  mentioning(words: string[]): Promise<string[]>;
  /** The symbolic links that stay inside the repository. */
  links(): Promise<{ path: string; target: string }[]>;
}

/** One commit's files, as detection reads them. Paths are from the repository's root. */
export interface CommitFiles extends Aside, Searches {
  paths: string[];
  has(path: string): boolean;
  /** Empty when there is no such file, or it is too large to read. */
  read(path: string): Promise<string>;
  /** The files of such a name, wherever they are. */
  named(name: RegExp): string[];
  /** The folders that hold a file of such a name, outermost first, less those that are set aside. */
  foldersWith(name: RegExp): string[];
}

/** `namedFolders` are those that the settings name, and so are never set aside. */
export async function filesAt(repository: Repository, commit: string, namedFolders: string[]): Promise<CommitFiles> {
  const tree = repository.tree(commit);
  const grep = (options: string[], patterns: string[], paths: string[] = []): Promise<string> =>
    repository.store
      .git(['grep', '-z', '-I', ...options, '-f', '-', commit, '--', ...paths], { input: `${patterns.join('\n')}\n` })
      // Status 1 alone means that nothing matches. A search that fails must not leave a project out.
      .catch((error: Error) => (error.message.endsWith('exit status 1') ? '' : Promise.reject(error)));
  const pathIn = (place: string): string => place.slice(commit.length + 1);
  return filesOf(tree, namedFolders, {
    async search(pattern, extensions) {
      const found = await grep(
        ['-o', '-E'],
        [pattern],
        extensions.map((end) => `*.${end}`),
      );
      return [...found.matchAll(/([^\0]+)\0(.*)\n/g)].map(([, place = '', text = '']) => ({
        path: pathIn(place),
        text,
      }));
    },
    mentioning: async (words) => (words.length > 0 ? entriesOf(await grep(['-l', '-w', '-F'], words)).map(pathIn) : []),
    links: () => tree.links(),
  });
}

const NO_SEARCHES: Searches = { search: async () => [], mentioning: async () => [], links: async () => [] };

export async function filesOf(tree: FileTree, namedFolders: string[], searches = NO_SEARCHES): Promise<CommitFiles> {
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
    ...searches,
  };
}
