import MarkdownIt, { type Token } from 'markdown-it';
import { messageOf, UsageError } from '../../core/errors.ts';
import type { StandingClaim } from '../../core/result/result.ts';
import { KB } from '../../core/settings/limits.ts';
import { asSeen } from '../../core/settings/yaml.ts';
import type { FileTree } from '../../git/file-tree.ts';
import { withoutHiddenSpans } from './markdown.ts';

const LARGEST_FILE = 256 * KB;
const MOST_CLAIMS = 1000;
/** How many tags or indents a list may lie under. */
const DEEPEST = 8;

const FRONT_MATTER = /^---[ \t]*\n(?=[\w-]+:).*?\n---[ \t]*(?=\n|$)/s;
/** Bullets pasted from a document, and marks typed with no space after them. Markdown would fold them into a neighbour. */
const LOOSE_MARK = /^([ \t]*)[•◦▪‣●·] *|^(?:[–—] *|(?:-|\d{1,9}[.)])(?=[\p{L}`]))/gmu;
const CHECKBOX = /^\[[ xX]\](?:\s+|$)/;

// An item that looks like a link's definition is still a claim.
const parser = new MarkdownIt('commonmark').enable('strikethrough').disable(['reference', 'lheading']);

interface Item {
  line: number;
  tokens: Token[];
}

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

  const markdown = asSeen(text)
    .replace(FRONT_MATTER, (lines) => lines.replace(/.+/g, ''))
    .replace(LOOSE_MARK, '$1- ');
  const claims = new Map<string, StandingClaim>();
  for (const { line, tokens } of topLevelItems(markdown)) {
    const claim = wordsOf(tokens).replace(CHECKBOX, '');
    if (claim && !isStruckOut(claim) && !claims.has(claim)) claims.set(claim, { claim, source: { path, line } });
  }

  if (claims.size > MOST_CLAIMS) {
    throw new UsageError(`${path} holds ${claims.size} claims, and an audit takes ${MOST_CLAIMS}. Split the file.`);
  }
  return [...claims.values()];
}

function topLevelItems(markdown: string, firstLine = 1, depth = 0): Item[] {
  const items: Item[] = [];
  let open: Token[] | null = null;
  for (const token of parser.parse(markdown, {})) {
    const { type, level, map, content } = token;
    const line = firstLine + (map?.[0] ?? 0);
    if (level > 1) {
      open?.push(token);
      continue;
    }
    open = type === 'list_item_open' ? [] : null;
    if (open) items.push({ line, tokens: open });
    // Markdown takes a list that is indented as a whole for code, and one that follows a tag for HTML.
    const isTag = type === 'html_block' && !content.trimStart().startsWith('<!--');
    if (level === 0 && depth < DEEPEST && (isTag || type === 'code_block')) {
      items.push(...topLevelItems(isTag ? content.replace(/.*/, '') : content, line, depth + 1));
    }
  }
  return items;
}

function isStruckOut(claim: string): boolean {
  const tokens = parser.parseInline(claim.split('\n', 1).join(), {})[0]?.children ?? [];
  const outermost = tokens.filter(({ level, type, content }) => level === 0 && (type !== 'text' || content));
  return outermost.map(({ type }) => type).join() === 's_open,s_close';
}

/** One line for each paragraph or nested item, however the author wrapped it. */
function wordsOf(tokens: Token[]): string {
  const pieces = tokens.map(({ type, content }) => {
    if (type === 'list_item_open') return '- ';
    if (type === 'fence' || type === 'code_block') return `\`\`\`\n${content}\`\`\`\n`;
    const words = withoutHiddenSpans(content).replace(/\s+/g, ' ').trim();
    return words && `${words}\n`;
  });
  return pieces.join('').trim();
}
