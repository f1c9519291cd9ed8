import pLimit from 'p-limit';
import { isLockfile } from '../../ecosystems/all.ts';
import { type ChangedFile, type DiffLine, generatedPaths } from '../../git/diff.ts';
import type { Repository } from '../../git/repository.ts';
import type { Revisions } from '../../git/revisions.ts';
import { isNotebook, notebookDiff } from './notebook.ts';

/** About 45,000 tokens: it leaves a verifier most of its context for reading and probing. */
const PORTION_CHARACTERS = 160_000;
const READS_AT_ONCE = 8;

const MEDIA = /\.(png|jpe?g|gif|webp|avif|ico|pdf|woff2?|[ot]tf|mp[34]|zip|gz|jar)$/i;

/** A changed file as agents are shown it. */
export interface ShownFile {
  file: ChangedFile;
  /** With head's line numbers. Empty when it is not shown. */
  diff: string;
  /** What is left out of it, and why. */
  remark?: string;
  /** It may be code, yet no agent can be shown it, so the result names it as not reviewed. */
  unreadable?: boolean;
}

/** The part of a change that one verifier answers for. */
interface Portion {
  paths: string[];
  diff: string;
}

export async function showFiles(
  repository: Repository,
  { base, head }: Pick<Revisions, 'base' | 'head'>,
  files: ChangedFile[],
): Promise<ShownFile[]> {
  const paths = files.flatMap(({ path, basePath }) => [path, basePath]);
  const generated = await generatedPaths(repository, base, paths);
  const [baseTree, headTree] = [repository.tree(base), repository.tree(head)];

  async function show(file: ChangedFile): Promise<Omit<ShownFile, 'file'>> {
    const { path, basePath, kind, status, header } = file;
    // A rename must not carry a source file out of sight.
    const both = (test: (path: string) => boolean): boolean => test(path) && test(basePath);
    if (status === 'deleted') return { diff: '' };
    if (both(isLockfile)) return { diff: '', remark: 'lockfile, not shown' };
    if (both((name) => generated.has(name))) return { diff: '', remark: 'generated, not shown' };
    if (kind === 'binary') return { diff: '', remark: 'binary, not shown', unreadable: !MEDIA.test(path) };
    if (kind === 'text' && isNotebook(path)) {
      const texts = await Promise.all([baseTree.read(basePath), headTree.read(path)]).catch(() => null);
      const cells = texts && notebookDiff(texts[0], texts[1] ?? '');
      const remark = "notebook: only its cells' sources are shown, without outputs or metadata";
      if (cells !== null) return { diff: `${header[0]}\n${cells}`, remark };
    }
    return { diff: numbered(file) };
  }

  return pLimit(READS_AT_ONCE).map(files, async (file) => ({ file, ...(await show(file)) }));
}

/** Puts head's line number and a tab before each line of a hunk. A removed line has no number. */
function numbered({ header, hunks }: ChangedFile): string {
  const shown = ({ sign, text, line }: DiffLine): string =>
    `${sign === ' ' || sign === '+' ? line : ''}\t${sign}${text}`;
  const lines = [...header, ...hunks.flatMap((hunk) => [hunk.header, ...hunk.lines.map(shown)])];
  return `${lines.join('\n')}\n`.replaceAll('\0', '');
}

/** Always at least one portion. Files stay in order, so that neighbours meet the same verifier. */
export function portionsOf(shown: ShownFile[], size = PORTION_CHARACTERS): [Portion, ...Portion[]] {
  let current: Portion = { paths: [], diff: '' };
  const portions: [Portion, ...Portion[]] = [current];
  for (const { file, diff } of shown) {
    if (file.status === 'deleted') current.paths.push(file.path);
    for (const piece of piecesOf(file.path, diff, size)) {
      if (current.diff && current.diff.length + piece.length > size) {
        current = { paths: [], diff: '' };
        portions.push(current);
      }
      if (current.paths.at(-1) !== file.path) current.paths.push(file.path);
      current.diff += piece;
    }
  }
  return portions;
}

/** A file too large for one verifier is cut between lines, or within one that is itself too large. */
function piecesOf(path: string, diff: string, size: number): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < diff.length; ) {
    const span = diff.slice(start, start + size);
    const piece = start + size >= diff.length ? span : span.slice(0, span.lastIndexOf('\n') + 1) || span;
    pieces.push(start === 0 ? piece : `[the diff of ${JSON.stringify(path)} goes on]\n${piece}`);
    start += piece.length;
  }
  return pieces;
}
