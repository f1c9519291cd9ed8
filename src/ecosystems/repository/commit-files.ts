import type { Exclusions } from './exclusions.ts';

/** What only git can tell of a commit quickly. */
export interface Searches {
  /** Each match of a POSIX pattern, in files with one of the extensions. */
  search(pattern: string, extensions: string[]): Promise<{ path: string; text: string }[]>;
  /** The text files that hold one of these as a whole word. */
  mentioning(words: string[]): Promise<string[]>;
  /** The symbolic links that stay inside the repository. */
  links(): Promise<{ path: string; target: string }[]>;
}

/** One commit's files, as detection reads them. Paths are from the repository's root. */
export interface CommitFiles extends Exclusions, Searches {
  paths: string[];
  has(path: string): boolean;
  /** Empty when there is no such file, or it is too large to read. */
  read(path: string): Promise<string>;
  /** The texts of several files in one folder. */
  readIn<Names extends string[]>(folder: string, ...names: Names): Promise<{ [At in keyof Names]: string }>;
  /** Those of the files whose text passes the check. */
  where(paths: string[], check: (path: string, text: string) => unknown): Promise<string[]>;
  /** The files of such a name, wherever they are. */
  named(name: RegExp): string[];
  /** The folders that hold a file of such a name, outermost first, less those that are excluded. */
  foldersWith(name: RegExp): string[];
}
