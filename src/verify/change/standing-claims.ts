import { stripVTControlCharacters } from 'node:util';
import MarkdownIt, { type Token } from 'markdown-it';
import { messageOf, UsageError } from '../../core/errors.ts';
import type { StandingClaim } from '../../core/result/result.ts';
import { KB } from '../../core/settings/limits.ts';
import type { FileTree } from '../../git/file-tree.ts';

const LARGEST_FILE = 256 * KB;
const MOST_CLAIMS = 1000;

const FRONT_MATTER = /^---[ \t]*\n(?=[\w-]+:).*?\n---[ \t]*(?=\n|$)/s;
const CODE = /^[ \t]*(```|~~~).*?^[ \t]*\1|`[^`\n]+`/.source;
/** Only a comment that starts a line may span later items. Elsewhere `<!--` may be what a claim is about. */
const COMMENT = /(?<=^[ \t]{0,8}(?:[-*+] )?)<!--.*?(?:-->|(?!.))|<!--(?:(?!<!--|\n(?:[-*+]|\d+[.)]) ).)*?-->/.source;
const CODE_OR_COMMENT = new RegExp(`${CODE}|(${COMMENT})`, 'gms');
/** Bullets pasted from a document, and marks with no plain space after them. Markdown would fold them into a neighbour. */
const LOOSE_BULLET = /^([ \t]*)(?:[•◦▪‣●·][^\S\n]*|[-*+][^\S \t\n]+)|^(?:[–—][^\S\n]*|-(?=[\p{L}`]))/gmu;
const LOOSE_NUMBER = /^([ \t]*\d{1,9}[.)])(?:[^\S \t\n]+|(?=[\p{L}`])(?!x\b))/gmu;
/** Such as </details>, which would otherwise run on from the item above it. */
const LONE_TAG = /^<\/?\w+>[ \t]*$/gm;
const CHECKBOX = /^\[[ xX]\](?:\s+|$)/;
const STRUCK_OUT = /^~~[^~]+~~(?:\n|$)/;

// With these rules on, a list that follows a tag, or an item that looks like a link's definition, would be lost.
const parser = new MarkdownIt('commonmark').disable(['html_block', 'reference', 'lheading', 'inline']);

/** The claims in a claims file, or null when there is no such file. Throws `UsageError` for one that cannot be used. */
export async function readStandingClaims(tree: FileTree, path: string): Promise<StandingClaim[] | null> {
  const text = await tree.read(path).catch((error) => {
    throw new UsageError(messageOf(error));
  });
  return text === null ? null : parseClaims(text, path);
}

/** The top-level list items of a Markdown file, each with whatever is nested under it. */
export function parseClaims(text: string, path: string): StandingClaim[] {
  if (text.length > LARGEST_FILE) throw new UsageError(`${path} is larger than 256 KB. Split it, and audit each part.`);
  if (text.includes('\0')) throw new UsageError(`${path} is not UTF-8 text. Save it as UTF-8.`);

  const claims = new Map<string, StandingClaim>();
  for (const { line, tokens } of topLevelItems(outdented(plainMarkdown(text)))) {
    const claim = wordsOf(tokens).replace(CHECKBOX, '');
    if (claim && !STRUCK_OUT.test(claim) && !claims.has(claim)) claims.set(claim, { claim, source: { path, line } });
  }

  if (claims.size > MOST_CLAIMS) {
    throw new UsageError(`${path} holds ${claims.size} claims, and an audit takes ${MOST_CLAIMS}. Split the file.`);
  }
  return [...claims.values()];
}

/** Every line keeps its number. */
function plainMarkdown(text: string): string {
  const blank = (hidden: string) => hidden.replace(/.+/g, '');
  return stripVTControlCharacters(text)
    .replace(/[\ufeff\u200b]/g, '')
    .replace(/\r\n?/g, '\n')
    .replace(FRONT_MATTER, blank)
    .replace(CODE_OR_COMMENT, (found, _fence, comment) => (comment === undefined ? found : blank(found)))
    .replace(LONE_TAG, '')
    .replace(LOOSE_BULLET, '$1- ')
    .replace(LOOSE_NUMBER, '$1 ');
}

/** Markdown takes a list that is indented as a whole for code. Its author did not mean that. */
function outdented(markdown: string): string {
  const lines = markdown.split('\n');
  for (const { type, level, map, content } of parser.parse(markdown, {})) {
    if (type !== 'code_block' || level > 0 || !map || !/^\s*(?:[-*+]|\d+[.)])\s/.test(content)) continue;
    const indent = lines[map[0]]?.search(/\S/);
    for (let line = map[0]; line < map[1]; line++)
      lines[line] = lines[line]?.replace(/^\s+/, (space) => space.slice(indent)) ?? '';
  }
  return lines.join('\n');
}

function topLevelItems(markdown: string): { line: number; tokens: Token[] }[] {
  const items: { line: number; tokens: Token[] }[] = [];
  let open: Token[] | null = null;
  for (const token of parser.parse(markdown, {})) {
    if (token.level > 1) open?.push(token);
    else if (token.type !== 'list_item_open') open = null;
    else {
      open = [];
      items.push({ line: (token.map?.[0] ?? 0) + 1, tokens: open });
    }
  }
  return items;
}

/** One line for each paragraph or nested item, however the author wrapped it. */
function wordsOf(tokens: Token[]): string {
  const pieces = tokens.map(({ type, content }) => {
    if (type === 'list_item_open') return '- ';
    if (type === 'fence' || type === 'code_block') return `\`\`\`\n${content}\`\`\`\n`;
    return type === 'inline' ? `${content.replace(/\s+/g, ' ').trim()}\n` : '';
  });
  return pieces.join('').trim();
}
