import { posix } from 'node:path';
import pLimit from 'p-limit';
import { type Entry, MODES } from './commit-tree.ts';
import { privateIndex } from './private-index.ts';
import type { Repository } from './repository.ts';
import { asEntries } from './run-git.ts';

/** A file as git would store it, before any conversion of line ends. With null as its content, it is deleted. */
export interface FileEdit {
  /** From the repository's root. */
  path: string;
  content: Buffer | string | null;
  executable?: boolean;
}

/** With `from`, the path becomes what it is in that commit: a file with its mode, a link, or nothing. */
export type TreeEdit = FileEdit | { path: string; from: string };

/** The attributes by which git converts a file as it checks it out. */
const CONVERSIONS = ['text', 'eol', 'crlf', 'ident', 'working-tree-encoding'];
const READS_AT_ONCE = 32;

interface EditedTree {
  tree: string;
  /** The files that are now checked out in another form, because an edit changed their attributes. */
  converted: string[];
}

/** Writes the commit's tree, with the edits, to the private store. */
export async function editTree(repository: Repository, commit: string, edits: TreeEdit[]): Promise<EditedTree> {
  const index = await privateIndex(repository.store, commit);
  const editsAttributes = edits.some(({ path }) => posix.basename(path) === '.gitattributes');
  const paths = editsAttributes ? await repository.tree(commit).list() : [];
  const before = await index.attributes(CONVERSIONS, paths);

  const lines = await pLimit(READS_AT_ONCE).map(edits, async (edit) => {
    const { mode, object } = (await entryFor(repository, edit)) ?? { mode: '0', object: '0'.repeat(commit.length) };
    return `${mode} ${object}\t${posix.normalize(edit.path)}`;
  });
  await index.git(['update-index', '-z', '--index-info'], asEntries(lines));

  const after = await index.attributes(CONVERSIONS, paths);
  const tree = (await index.git(['write-tree', '--missing-ok'])).trim();
  const kept = new Set(editsAttributes ? await repository.tree(tree).list() : []);
  return { tree, converted: paths.filter((path, at) => kept.has(path) && `${before[at]}` !== `${after[at]}`) };
}

async function entryFor(repository: Repository, edit: TreeEdit): Promise<Entry | null> {
  if ('from' in edit) return repository.tree(edit.from).entry(edit.path);
  if (edit.content === null) return null;
  const object = await repository.store.git(['hash-object', '-w', '--stdin'], { input: Buffer.from(edit.content) });
  return { mode: edit.executable ? MODES.executable : MODES.file, object: object.trim() };
}
