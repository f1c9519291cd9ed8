/** Writes a report as Markdown in which GitHub finds nothing to act on. */
import type { AnyResult } from '../core/result/result.ts';
import { documentOf, failureDocument } from './document/build.ts';
import type { Block, Blocks, Inline, Labelled, ReportDocument, Span } from './document/parts.ts';
import { badge, blocksOf, dotted, spansOf } from './document/parts.ts';
import { prose } from './document/prose.ts';
import { inertLine, visible, withoutCommands } from './inert.ts';
import type { Links } from './links.ts';

/** GitHub takes 65,536 characters. The rest is for the comment's hidden record. */
const MOST_BYTES = 15_000;
const SCALES = [1, 0.7, 0.5, 0.35, 0.25, 0.15, 0.1, 0.05, 0.02];
const LONGEST_CELL = 80;
const ICONS = { CONFIRMED: '✅', REFUTED: '❌', INCONCLUSIVE: '⚠️', SKIPPED: '⏭️' };

/** What would begin markup, a mention, a reference, a link or an emoji. An operator between spaces does not. */
const LIVE_WORD =
  /[#@\\`~]|<(?!=? )|&\w|\][(:[]|(?<![ *])\*|\*(?![ *])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|\S\$|\$(?!\d)|:\/\/|www\.|GH-\d|:[\w+-]+:/iu;
/** A comment's marker and the runner's two forms of command are found in raw text, whatever Markdown makes of it. */
const LIVE_WHEN_RAW = /<!--|##\[|^[^\S\n]*::/m;
/** GitHub's parser stops counting backticks at some length, and would end a span or a block early. */
const MANY_TICKS = /`{8}(?=`)/g;

/** The comment, the job summary and the audit's issue. */
export function renderMarkdown(result: AnyResult, links: Links = {}): string {
  return fitted((scale) => documentOf(result, { reader: 'comment', links, scale }));
}

/** For a run that ended before it had a result. */
export function renderFailure(message: string, links: Links = {}): string {
  return fitted((scale) => failureDocument(message, { reader: 'comment', links, scale }));
}

/** Others' words as one line of a comment. */
export function inertMarkdown(text: string): string {
  return line(prose(text));
}

/** Shrinks the parts, and never cuts the whole: a cut could end a code block early, and GitHub would act on its text. */
function fitted(build: (scale: number) => ReportDocument): string {
  for (const scale of SCALES) {
    const markdown = written(build(scale));
    if (Buffer.byteLength(markdown) <= MOST_BYTES) return markdown;
  }
  return written(build(0));
}

function written({ verdict, title, lead, sections, footer }: ReportDocument): string {
  return `${joined([
    `### ${line([verdict && [badge(verdict), ': '], title])}`,
    blocks([lead, sections.map(([, content]) => content)]),
    `<sub>${line(dotted('Refuter', ...footer.map(([, value]) => value)))}</sub>`,
  ])}\n`;
}

function blocks(content: Blocks): string {
  return joined(blocksOf(content).map(block));
}

function block(one: Block): string {
  switch (one.kind) {
    case 'paragraph':
      return line(one.content);
    case 'notice':
      return `> ${line(one.content)}`;
    case 'heading':
      return `#### ${line(one.content)}`;
    case 'list':
      return one.items
        .map((item, index) => listItem(item, one.start === undefined ? '- ' : `${one.start + index}. `))
        .join('\n');
    case 'listing':
      return joined([line(one.title), codeBlock(one.text, one.language)]);
    case 'facts':
      return facts(one.facts);
    case 'table':
      return table(one.header, one.rows);
    case 'diff':
      return '';
    case 'columns':
      return blocks(one.blocks);
    case 'group':
      return one.folded
        ? joined([`<details><summary>${line(one.title)}</summary>`, blocks(one.blocks), '</details>'])
        : joined([line(one.title), blocks(one.blocks)]);
  }
}

function listItem(item: Blocks, mark: string): string {
  return mark + blocks(item).replace(/\n(?!\n)/g, `\n${' '.repeat(mark.length)}`);
}

/** Side by side, where a table's cells can hold the code unchanged. */
function facts(all: Labelled[]): string {
  const labels = all.map(([label]) => label);
  const values = all.map(([, value]) => value);
  const codes = values.map((value) => spansOf(value).map(codeIn).join(''));
  const fits = codes.every((text) => text.length <= LONGEST_CELL && !/[\n|]/.test(text));
  return fits ? table(labels, [values]) : joined(codes.flatMap((text, at) => [`**${labels[at]}:**`, codeBlock(text)]));
}

const codeIn = (one: Span): string => (typeof one === 'object' && one.kind === 'code' ? one.text : '');

function table(header: Inline[], rows: Inline[][]): string {
  const row = (cells: Inline[]) => `| ${cells.map((cell) => line(cell).replaceAll('|', '\\|')).join(' | ')} |`;
  return [row(header), `|${' --- |'.repeat(header.length)}`, ...rows.map(row)].join('\n');
}

/** One line, which begins no list, quotation or rule. */
function line(content: Inline): string {
  return withoutCommands(inline(content).trim())
    .replace(/^(?:>|[-+*](?= |$)|-(?=[- ]*$)|\*(?=[* ]*$))/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

function inline(content: Inline): string {
  // The backticks of two code spans must not meet.
  return spansOf(content)
    .map(span)
    .reduce((text, next) => (text.endsWith('`') && next.startsWith('`') ? `${text} ${next}` : text + next), '');
}

function span(one: Span): string {
  if (typeof one === 'string') return escaped(one);
  switch (one.kind) {
    case 'code':
      return codeSpan(one.text);
    case 'strong':
      return `**${escaped(one.text)}**`;
    case 'verdict':
      return `${ICONS[one.verdict]} ${one.verdict}`;
    case 'quiet':
      return inline(one.content);
    case 'link': {
      const label = inline(one.content);
      // At the start of a line, "[label]:" would define a link, even across a code span.
      return label.includes(']:') ? label : `[${label}](${one.url})`;
    }
  }
}

/** A word that GitHub might act on is set as code, since a backslash would stop neither a mention nor a link. */
function escaped(raw: string): string {
  const text = inertLine(raw).replace(/\s+/g, ' ');
  const withNeighbours = (word: string, at: number) => text.slice(Math.max(at - 1, 0), at + word.length + 1);
  const asCode = (word: string) =>
    /.[.,;]$/.test(word) ? codeSpan(word.slice(0, -1)) + word.slice(-1) : codeSpan(word);
  return text
    .replace(/\S+/g, (word, at) => (LIVE_WORD.test(withNeighbours(word, at)) ? asCode(word) : word))
    .replace(/^ ?(?=\[)/, '$&\\');
}

function codeSpan(raw: string): string {
  const text = inertLine(raw).trim().replace(MANY_TICKS, '$& ');
  const ticks = '`'.repeat(longestTicks(text) + 1);
  const pad = text.startsWith('`') || text.endsWith('`') ? ' ' : '';
  return text && ticks + pad + text + pad + ticks;
}

/** It can be copied out as it went in. */
function codeBlock(raw: string, language = ''): string {
  const text = visible(raw).replace(/\n$/, '');
  if (LIVE_WHEN_RAW.test(text) || text.match(MANY_TICKS)) {
    return `<pre><code>${text.replace(/[&<>@[:`\n]/g, (character) => `&#${character.charCodeAt(0)};`)}</code></pre>`;
  }
  const fence = '`'.repeat(Math.max(3, longestTicks(text) + 1));
  // GitHub knows a language by its extension, but draws or acts on a few names.
  return `${fence}${/^(?!math|stl)[a-z]{1,5}$/.test(language) ? language : ''}\n${text}\n${fence}`;
}

function longestTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

function joined(parts: string[]): string {
  return parts.filter(Boolean).join('\n\n');
}
