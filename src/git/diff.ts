import { Unfinished } from '../core/errors.ts';
import { LIMITS, MB } from '../core/settings/limits.ts';
import { MODES } from './commit-tree.ts';
import { privateIndex } from './private-index.ts';
import type { Repository } from './repository.ts';
import { entriesOf } from './run-git.ts';

export interface ChangedFile {
  /** Its path on head; for a deleted file, on base. */
  path: string;
  /** Its path on base, which differs from `path` after a rename. */
  basePath: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  kind: 'text' | 'binary' | 'symlink' | 'submodule';
  addedLines: number;
  deletedLines: number;
  /** The lines that git puts before its hunks: its names, and any change of name or mode. */
  header: string[];
  hunks: Hunk[];
}

export interface Hunk {
  /** Its `@@` line, which also names the function that it lies in. */
  header: string;
  lines: DiffLine[];
}

export interface DiffLine {
  /** A backslash marks git's remark that the line before it has no line break. */
  sign: ' ' | '+' | '-' | '\\';
  text: string;
  /** Its number on head. A line that head lacks has the number of the one that now stands in its place. */
  line: number;
}

const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' };
const SPLIT_IT = 'Split it into smaller changes.';

const latestDiffs = new WeakMap<Repository, { base: string; head: string; files: Promise<ChangedFile[]> }>();

/** The plan and the checks each ask for the diff of the change in hand, which is parsed once. */
export function changedFiles(repository: Repository, base: string, head: string): Promise<ChangedFile[]> {
  const latest = latestDiffs.get(repository);
  if (latest?.base === base && latest.head === head) return latest.files;
  const files = readDiff(repository, base, head);
  latestDiffs.set(repository, { base, head, files });
  return files;
}

async function readDiff({ store }: Repository, base: string, head: string): Promise<ChangedFile[]> {
  const diff = (...format: string[]): Promise<string> =>
    store.git(['diff-tree', '-r', '--find-renames', ...format, base, head], {
      config: [['core.quotePath', 'false']],
      limit: { bytes: LIMITS.diffBytes, message: `The diff is larger than ${LIMITS.diffBytes / MB} MB. ${SPLIT_IT}` },
    });

  const entries = parseRaw(entriesOf(await diff('--raw', '-z')));
  if (entries.length > LIMITS.changedFiles) {
    const excess = `The change touches ${entries.length} files, and the limit is ${LIMITS.changedFiles}.`;
    throw new Unfinished('too-large', `${excess} ${SPLIT_IT}`);
  }

  // A file's own lines always start with a sign or a space, so none can pass for a header.
  const patches = (await diff('--patch')).split(/(?<=\n)(?=diff --git )/);
  let next = 0;
  return entries.map(({ mode, changedType, ...names }) => {
    // Git shows a file that became a link, or the reverse, as a deletion and an addition.
    const parts = patches.slice(next, next + (changedType ? 2 : 1)).map(parsePatch);
    next += parts.length;
    const [header, hunks] = [parts.flatMap((part) => part.header), parts.flatMap((part) => part.hunks)];
    const count = (sign: string): number => hunks.flatMap(({ lines }) => lines.filter((it) => it.sign === sign)).length;
    return { ...names, kind: kindOf(mode, header), addedLines: count('+'), deletedLines: count('-'), header, hunks };
  });
}

/** Those of the paths that the commit's `.gitattributes` files call generated, or give another of the `attributes`. */
export async function generatedPaths(
  repository: Repository,
  commit: string,
  paths: string[],
  attributes = ['linguist-generated'],
): Promise<Set<string>> {
  const hasAttributes = (await repository.tree(commit).list()).some((path) => path.endsWith('.gitattributes'));
  if (!hasAttributes || paths.length === 0) return new Set();

  const index = await privateIndex(repository.store, commit);
  const values = await index.attributes(attributes, paths);
  return new Set(paths.filter((_, at) => values[at]?.some((value) => value === 'set' || value === 'true')));
}

type RawEntry = Pick<ChangedFile, 'path' | 'basePath' | 'status'> & { mode: string; changedType: boolean };

function parseRaw(fields: string[]): RawEntry[] {
  const entries: RawEntry[] = [];
  for (let at = 0; at < fields.length; ) {
    const [baseMode = '', headMode = '', , , [letter = ''] = ''] = (fields[at++] ?? '').slice(1).split(' ');
    const basePath = fields[at++] ?? '';
    entries.push({
      basePath,
      path: letter === 'R' ? (fields[at++] ?? '') : basePath,
      status: STATUSES[letter] ?? 'modified',
      mode: letter === 'D' ? baseMode : headMode,
      changedType: letter === 'T',
    });
  }
  return entries;
}

function parsePatch(patch: string): Pick<ChangedFile, 'header' | 'hunks'> {
  const header: string[] = [];
  const hunks: Hunk[] = [];
  let line = 0;
  for (const text of patch.split('\n').slice(0, -1)) {
    const start = text.match(/^@@ \S+ \+(\d+)/)?.[1];
    const hunk = hunks.at(-1);
    if (start) {
      hunks.push({ header: text, lines: [] });
      line = Math.max(1, Number(start));
    } else if (hunk) {
      const sign = text[0] as DiffLine['sign'];
      hunk.lines.push({ sign, text: text.slice(1), line });
      if (sign === ' ' || sign === '+') line++;
    } else if (!/^(index|---|\+\+\+) /.test(text)) {
      header.push(text);
    }
  }
  return { header, hunks };
}

function kindOf(mode: string, header: string[]): ChangedFile['kind'] {
  if (mode === MODES.symlink) return 'symlink';
  if (mode === MODES.submodule) return 'submodule';
  return header.some((line) => line.startsWith('Binary files ')) ? 'binary' : 'text';
}
