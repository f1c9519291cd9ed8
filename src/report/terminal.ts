/** Writes a report as lines that steer neither a terminal nor the Actions runner. */
import { stripVTControlCharacters } from 'node:util';
import type { AnyResult } from '../core/result/result.ts';
import { documentOf } from './document/build.ts';
import type { Block, Blocks, Inline, Span, Tone } from './document/parts.ts';
import { badge, blocksOf, dotted, quiet, spansOf, strong, VERDICT_TONES } from './document/parts.ts';
import { inertLine, withoutCommands } from './inert.ts';

interface TerminalOptions {
  color: boolean;
  /** The output folder, as the user would type it. */
  out: string;
  reader?: 'terminal' | 'agent';
}

const STYLES: Record<Tone | 'quiet', string> = { good: '1;32', bad: '1;31', unsure: '1;33', neutral: '1', quiet: '2' };

export function renderTerminal(result: AnyResult, { color, out, reader = 'terminal' }: TerminalOptions): string {
  const { verdict, title, lead, sections, footer } = documentOf(result, { reader, out });
  const paragraphs = [
    inline([verdict && badge(verdict), strong(verdict ? `: ${title}` : title)]),
    blocks([lead, sections.map(([, content]) => content)]),
    inline(quiet(dotted(...footer.map(([, value]) => value)))),
  ];
  const text = paragraphs.filter(Boolean).join('\n\n');
  const lines = (color ? text : stripVTControlCharacters(text)).split('\n');
  return `${lines.map((line) => withoutCommands(line).trimEnd()).join('\n')}\n`;
}

function blocks(content: Blocks, gap = '\n\n'): string {
  return blocksOf(content).map(block).join(gap);
}

function block(one: Block): string {
  switch (one.kind) {
    case 'paragraph':
    case 'heading':
      return inline(one.content);
    case 'notice':
      return inline(spansOf(one.content).map(asWarning));
    case 'list':
      return one.items
        .map((item, index) => hanging(one.start === undefined ? '- ' : `${one.start + index}. `, blocks(item, '\n')))
        .join('\n');
    case 'listing': {
      // What is to be pasted stands at the margin.
      const text = hanging(one.copy ? '' : '    ', lines(one.text.trimEnd()));
      return one.title ? [inline(one.title), text].join(one.copy ? '\n\n' : '\n') : text;
    }
    case 'facts': {
      const width = Math.max(...one.facts.map(([label]) => label.length)) + 2;
      return one.facts
        .map(([label, value]) => hanging(`  ${styled('neutral', label.padEnd(width))}`, inline(value)))
        .join('\n');
    }
    case 'table':
      return table([one.header.map((name) => quiet(name)), ...one.rows], one.main);
    case 'diff':
      return '';
    case 'columns':
      return blocks(one.blocks);
    case 'group':
      return `${inline(one.title)}\n${blocks(one.blocks)}`;
  }
}

const asWarning = (one: Span): Span =>
  typeof one === 'object' && one.kind === 'strong' ? strong(one.text, 'unsure') : one;

/** The long column comes last, so that the others stay aligned where a line wraps. */
function table(cells: Inline[][], main: number): string {
  const rows = cells.map((row) => [...row.toSpliced(main, 1), row[main]].map(inline));
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => widthOf(row[column] ?? '')))) ?? [];
  const padded = (cell: string, column: number) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell));
  return rows.map((row) => row.map(padded).join('  ')).join('\n');
}

function hanging(mark: string, text: string): string {
  return mark + text.replaceAll('\n', `\n${' '.repeat(widthOf(mark))}`);
}

function inline(content: Inline): string {
  return spansOf(content).map(span).join('');
}

function span(one: Span): string {
  if (typeof one === 'string') return lines(one);
  switch (one.kind) {
    case 'code':
      return one.inProse ? `\`${lines(one.text)}\`` : lines(one.text);
    case 'strong':
      return styled(one.tone ?? 'neutral', inertLine(one.text));
    case 'verdict':
      return styled(VERDICT_TONES[one.verdict], one.verdict);
    case 'quiet':
      return styled('quiet', inline(one.content));
    case 'link':
      return inline(one.content);
  }
}

function lines(text: string): string {
  return text.split(/\r?\n/).map(inertLine).join('\n');
}

function styled(style: keyof typeof STYLES, text: string): string {
  return `\x1b[${STYLES[style]}m${text}\x1b[0m`;
}

function widthOf(text: string): number {
  return stripVTControlCharacters(text).length;
}
