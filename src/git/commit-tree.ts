import { posix } from 'node:path';
import { followLinks, isWithin } from '../core/paths.ts';
import type { ReadBlob } from './blobs.ts';
import type { FileTree } from './file-tree.ts';
import { findLfsContent, parseLfsPointer } from './lfs.ts';
import { entriesOf, orNull } from './run-git.ts';
import type { Store } from './store.ts';

export const MODES = { file: '100644', executable: '100755', symlink: '120000', submodule: '160000' } as const;

/** A root that no link can name, so that an absolute link always leads out. */
const ROOT = '/\0';

export interface Entry {
  mode: string;
  object: string;
}

interface Match {
  path: string;
  text: string;
}

export class CommitTree implements FileTree {
  readonly #store: Store;
  readonly #commit: string;
  readonly #readBlob: ReadBlob;
  #entries?: Promise<Map<string, Entry>>;

  constructor(store: Store, readBlob: ReadBlob, commit: string) {
    this.#readBlob = readBlob;
    this.#store = store;
    this.#commit = commit;
  }

  async list(folder = ''): Promise<string[]> {
    const real = await this.#follow(folder);
    if (real === null) return [];
    const prefix = real && `${real}/`;
    return [...(await this.#allEntries())]
      .filter(([path, { mode }]) => path.startsWith(prefix) && mode !== MODES.submodule)
      .map(([path]) => posix.join(folder, path.slice(prefix.length)))
      .sort();
  }

  async read(path: string): Promise<string | null> {
    const entry = (await this.#allEntries()).get((await this.#follow(path)) ?? '');
    if (!entry || entry.mode === MODES.submodule) return null;
    return this.#text(entry, path);
  }

  /** Equal in two commits that hold the same there. */
  async objectAt(path: string): Promise<string | undefined> {
    return (await this.#allEntries()).get(path)?.object;
  }

  /** What a tree must hold at the path so that a side, which has no LFS filter, checks out this commit's file. */
  async entry(path: string): Promise<Entry | null> {
    const entry = (await this.#allEntries()).get(path);
    if (!entry || entry.mode === MODES.submodule) return entry ?? null;
    // A file that is too large to read is no pointer.
    const pointer = parseLfsPointer(path, await this.#readBlob(entry.object, path).catch(() => Buffer.alloc(0)));
    const [content] = await findLfsContent(this.#store, this.#commit, pointer ? [pointer] : []);
    if (!content) return entry;
    return { ...entry, object: (await this.#store.git(['hash-object', '-w', '--no-filters', content])).trim() };
  }

  /** The lines of text files that hold any of the words. */
  async linesWith(words: string[]): Promise<Match[]> {
    return matchesIn(await this.#grep(['-w', '-F'], [...new Set(words)]).catch(orNull));
  }

  /** The text files that hold any of the words. */
  async filesWith(words: string[]): Promise<string[]> {
    const places = words.length > 0 ? entriesOf(await this.#grep(['-l', '-w', '-F'], words)) : [];
    return places.map((place) => place.slice(this.#commit.length + 1));
  }

  /** Each match of a POSIX pattern, in files with one of the extensions. */
  async matchesOf(pattern: string, extensions: string[]): Promise<Match[]> {
    const globs = extensions.map((end) => `*.${end}`);
    return matchesIn(await this.#grep(['-o', '-E'], [pattern], globs));
  }

  /** The symbolic links that stay inside the repository, each with the path where it ends. */
  async links(): Promise<{ path: string; target: string }[]> {
    const paths = [...(await this.#allEntries())].flatMap(([path, { mode }]) => (mode === MODES.symlink ? path : []));
    const targets = await Promise.all(paths.map((path) => this.#follow(path)));
    return paths.flatMap((path, at) => (typeof targets[at] === 'string' ? { path, target: targets[at] } : []));
  }

  async submodules(): Promise<{ path: string; commit: string }[]> {
    return [...(await this.#allEntries())]
      .filter(([, { mode }]) => mode === MODES.submodule)
      .map(([path, { object }]) => ({ path, commit: object }));
  }

  #grep(options: string[], patterns: string[], paths: string[] = []): Promise<string> {
    const args = ['grep', '-z', '-I', ...options, '-f', '-', this.#commit, '--', ...paths];
    // Status 1 alone means that nothing matches. A search that fails must not leave a project out.
    const ifNone = (error: Error) => (error.message.endsWith('exit status 1') ? '' : Promise.reject(error));
    return this.#store.git(args, { input: `${patterns.join('\n')}\n` }).catch(ifNone);
  }

  async #follow(path: string): Promise<string | null> {
    const entries = await this.#allEntries();
    const relative = (absolute: string): string | null =>
      isWithin(ROOT, absolute) ? absolute.slice(ROOT.length + 1) : null;
    const real = await followLinks(`${ROOT}/${path}`, async (step) => {
      const entry = entries.get(relative(step) ?? '');
      return entry?.mode === MODES.symlink ? this.#text(entry, path) : null;
    });
    return real && relative(real);
  }

  async #text({ object }: Entry, path: string): Promise<string> {
    return new TextDecoder().decode(await this.#readBlob(object, path));
  }

  #allEntries(): Promise<Map<string, Entry>> {
    this.#entries ??= this.#store
      .git(['ls-tree', '-r', '-z', this.#commit])
      .then((listing) => new Map(entriesOf(listing).map(parseEntry)));
    return this.#entries;
  }
}

function matchesIn(output: string | null): Match[] {
  const matches = [...(output ?? '').matchAll(/[\da-f]+:([^\0]+)\0([^\n]*)/g)];
  return matches.map(([, path = '', text = '']) => ({ path, text }));
}

function parseEntry(line: string): [string, Entry] {
  const tab = line.indexOf('\t');
  const [mode = '', , object = ''] = line.slice(0, tab).split(' ');
  return [line.slice(tab + 1), { mode, object }];
}
