import MarkdownIt, { type Token } from 'markdown-it';

const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Default_Ignorable_Code_Point}]/gu;
/** The parser gives no positions within a line, so each opening of a comment or an image is tagged with its own. */
const OPENING = /<!--|!\[/g;
/** A tag's delimiter is an invisible character. Those are removed first, so the text cannot forge a tag. */
const TAG = /\u2063(\d+)\u2063/g;
/** Of the lines that show nothing, those that GitHub reads as footnotes are shown after all. */
const FOOTNOTE = /^\s*\[\^/;

const parser = new MarkdownIt('commonmark').disable('strip_references');
/** The text between two tags is prose too. */
const proseParser = new MarkdownIt('commonmark', { html: false });

/** Lines from `start` up to `end`, counted from 0. */
export interface Heading {
  title: string;
  /** 1 to 6, and 7 for a line in bold. */
  rank: number;
  start: number;
  end: number;
}

/** The parts of a text that a claim is cut by. */
export interface Outline {
  lines: string[];
  headings: Heading[];
  /** By the number of the line on which the item starts, whether it is ticked. */
  checklist: Map<number, boolean>;
}

/** The text as it was written, less what a reader does not see: comments, link definitions and the text of images. */
export function visibleText(markdown: string): string {
  const text = markdown.replace(/\r\n?/g, '\n').replace(INVISIBLE, '');
  return withoutDefinitions(withoutHiddenSpans(text))
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** The words that a reader sees, without their marks. Where code is left out, it ends a line. */
export function proseOf(markdown: string, { withCode = false } = {}): string {
  const words = ({ type, content }: Token): string => {
    if (type === 'text' || (type === 'code_inline' && withCode)) return content;
    return /^(strong|em|link)_/.test(type) ? '' : '\n';
  };
  const blocks = proseParser.parse(markdown, {}).flatMap(({ children }) => children?.map(words).join('') ?? []);
  return blocks.join('\n');
}

export function outlineOf(text: string): Outline {
  const tokens = parser.parse(text, {});
  const headings: Heading[] = [];
  const checklist = new Map<number, boolean>();
  for (const [index, { type, map, content }] of tokens.entries()) {
    const block = tokens[index - 1];
    if (type !== 'inline' || !map || !block?.map) continue;
    const box = tokens[index - 2]?.type === 'list_item_open' && content.match(/^\[([ xX])\] /)?.[1];
    if (box) checklist.set(map[0], box !== ' ');
    else if (block.type === 'heading_open') {
      headings.push({ title: content, rank: Number(block.tag[1]), start: block.map[0], end: block.map[1] });
    } else if (block.level === 0) headings.push(...boldLines(content, map[0]));
  }
  return { lines: text.split('\n'), headings, checklist };
}

/** Many templates use a line in bold for a heading. */
function boldLines(paragraph: string, firstLine: number): Heading[] {
  return paragraph.split('\n').flatMap((line, index) => {
    const tokens = parser.parseInline(line.trim().replace(/:$/, ''), {})[0]?.children ?? [];
    const types = tokens.filter(({ type, content }) => type !== 'text' || content).map(({ type }) => type);
    const start = firstLine + index;
    return types.join() === 'strong_open,text,strong_close' ? [{ title: line, rank: 7, start, end: start + 1 }] : [];
  });
}

/** Without comments and the text of images. */
export function withoutHiddenSpans(text: string): string {
  const tagged = text.replace(OPENING, (opening, offset) => `${opening}\u2063${offset}\u2063`);
  const tokens = parser.parse(tagged, {}).flatMap((token) => token.children ?? token);
  let visible = '';
  let next = 0;
  for (const [start, end] of tokens.flatMap((token) => hiddenSpans(token, text))) {
    visible += text.slice(next, Math.max(next, start));
    next = Math.max(next, end);
  }
  return visible + text.slice(next);
}

function hiddenSpans({ type, content }: Token, text: string): [start: number, end: number][] {
  const offsets = [...content.matchAll(TAG)].map(([, offset]) => Number(offset));
  if (type === 'image' && offsets[0] !== undefined) {
    const start = offsets[0] + '!['.length;
    return [[start, start + content.replace(TAG, '').length]];
  }
  if (type !== 'html_block' && type !== 'html_inline') return [];
  let end = 0;
  return offsets.flatMap((start): [number, number][] => {
    if (start < end || !text.startsWith('<!--', start)) return [];
    const closing = text.indexOf('-->', start + '<!'.length);
    end = closing < 0 ? text.length : closing + '-->'.length;
    return [[start, end]];
  });
}

function withoutDefinitions(text: string): string {
  const lines = text.split('\n');
  for (const { type, map } of parser.parse(text, {})) {
    if (type === 'reference_definition' && map && !FOOTNOTE.test(lines[map[0]] ?? '')) lines.fill('', ...map);
  }
  return lines.join('\n');
}
