import { posix } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import type { Evidence } from '../../core/result/result.ts';
import type { ChangedFile, DiffLine } from '../../git/diff.ts';
import type { FileTree } from '../../git/file-tree.ts';
import { isNotebook, notebookSources } from '../change/notebook.ts';
import type { CommitTrees } from '../run/target.ts';

/** Models count lines badly, but a quote further off than this was not read where it is said to be. */
const NEAR_LINES = 15;
const QUOTE_CHARACTERS = 600;
const SAYS_SOMETHING = /[\p{L}\p{N}]/u;
/** A word or a sign. In scripts that put no spaces between words, each character counts as one. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
const TOKEN = new RegExp(`(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+|\\S`, 'gu');
const EMPTY_WORD = /^(a|an|and|are|as|at|be|by|for|from|if|in|is|it|of|on|or|so|that|the|this|to|was|when|with)$/;

/** A report fails a check. The message tells its agent what to mend. */
export class Rejected extends Error {}

type Citation = Omit<Evidence, 'side'> & Partial<Evidence>;

/** Finds a quotation in its file, and gives it back with the true line. Spacing does not count. */
export async function checkQuote(citation: Citation, trees: CommitTrees): Promise<Evidence> {
  const { path, line, quote } = citation;
  if (!SAYS_SOMETHING.test(quote)) throw new Rejected(`The quote from ${path} holds no word. Quote a whole line.`);
  if (quote.length > QUOTE_CHARACTERS) {
    throw new Rejected(
      `The quote from ${path} passes ${QUOTE_CHARACTERS} characters. Quote only the lines that matter.`,
    );
  }
  if (posix.isAbsolute(path)) throw new Rejected(`There is no file ${path}. Give its path from the repository's root.`);

  // A deleted file can only mean base.
  const side = citation.side ?? ((await trees.head.read(path)) === null ? 'base' : 'head');
  const text = await trees[side].read(path);
  if (text === null) throw new Rejected(`There is no file ${path} on ${citation.side ?? 'head'}.`);

  const found = lineOfQuote(path, text, quote, line);
  if (found === null) throw new Rejected(`The quote is not in ${path} on ${side}. Copy the text exactly: ${quote}`);
  if (Math.abs(found - line) > NEAR_LINES) {
    throw new Rejected(`The quote is not near line ${line} of ${path} on ${side}. Read the file, and cite it again.`);
  }
  return { path, line: found, quote: quote.trim(), side };
}

/** The line on which the quote starts, nearest to `wanted`; null when the text does not hold it. */
export function nearestLine(text: string, quote: string, wanted: number): number | null {
  const lines = text.split('\n').map(squeeze);
  const whole = lines.join('');
  const needle = squeeze(quote);
  let nearest: number | null = null;
  let lineStart = 0;
  let match = needle ? whole.indexOf(needle) : -1;
  for (const [index, { length }] of lines.entries()) {
    if (match === -1) break;
    lineStart += length;
    if (match >= lineStart) continue;
    if (nearest === null || Math.abs(index + 1 - wanted) < Math.abs(nearest - wanted)) nearest = index + 1;
    match = whole.indexOf(needle, lineStart);
  }
  return nearest;
}

/** As `nearestLine`, and also in a notebook as a verifier is shown it. */
export function lineOfQuote(path: string, text: string, quote: string, wanted: number): number | null {
  const line = nearestLine(text, quote, wanted);
  return line === null && isNotebook(path) ? nearestLine(notebookSources(text), quote, wanted) : line;
}

/**
 * Whether the author wrote this phrase, whatever its case, spacing, emphasis and closing mark. A phrase is a whole
 * sentence or line, or two or more whole words that say something.
 */
export function isQuotedFrom(claim: string, phrase: string): boolean {
  const tokens = tokensOf(phrase);
  const words = tokens.filter((token) => SAYS_SOMETHING.test(token));
  if (words.every((word) => EMPTY_WORD.test(word))) return false;
  if (words.length > 1) return ` ${tokensOf(claim).join(' ')} `.includes(` ${tokens.join(' ')} `);
  const isAlone = (sentence: string): boolean =>
    tokensOf(sentence)
      .filter((token) => SAYS_SOMETHING.test(token))
      .join(' ') === words[0];
  return words.join('').length > 1 && claim.split(/\n|[.!?]\s/).some(isAlone);
}

function tokensOf(text: string): string[] {
  const plain = text.toLowerCase().replace(/[*_`"'‘’“”]/g, '');
  return (
    plain
      .trimEnd()
      .replace(/[.,;!。]$/, '')
      .match(TOKEN) ?? []
  );
}

/** Whether a checked quote takes in a line that the change adds or removes. */
export function isOfChangedLine({ path, line, quote, side }: Evidence, changes: ChangedFile[]): boolean {
  const file = changes.find((each) => (side === 'head' ? each.path : each.basePath) === path);
  if (!file) return false;
  // A notebook is shown with the lines of its cells, which are not those of its diff.
  if (isNotebook(path)) return true;
  const quoted = quote.split('\n');
  if (side === 'head')
    return linesWith('+', file).some((added) => added.line >= line && added.line < line + quoted.length);
  // A diff numbers only head's lines.
  const removed = linesWith('-', file).map(({ text }) => squeeze(text));
  return quoted.some((part) => SAYS_SOMETHING.test(part) && removed.some((text) => text.includes(squeeze(part))));
}

export function firstQuotableAddition(file: ChangedFile): number | undefined {
  return file.kind === 'text' ? linesWith('+', file).find(({ text }) => SAYS_SOMETHING.test(text))?.line : undefined;
}

function linesWith(sign: DiffLine['sign'], { hunks }: ChangedFile): DiffLine[] {
  return hunks.flatMap(({ lines }) => lines.filter((line) => line.sign === sign));
}

export async function canBeQuoted(tree: FileTree, path: string): Promise<boolean> {
  return SAYS_SOMETHING.test((await tree.read(path).catch(() => null)) ?? '');
}

/** A path that a model gave, as git names it. */
export function repositoryPath(root: string, path: string): string {
  return posix.normalize(isWithin(root, path) ? path.slice(root.length + 1) : path);
}

function squeeze(text: string): string {
  return text.replace(/[\s\0]+/g, '');
}
