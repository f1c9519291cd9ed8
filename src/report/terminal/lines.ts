import { truncate } from '../../core/truncate.ts';
import { number } from '../figures.ts';
import type { ShownVerdict } from '../headline.ts';
import { inertLine } from '../inert.ts';
import type { Notice } from '../notices.ts';

export type Style = 'bold' | 'dim' | ShownVerdict;
/** A line in pieces, each with its style if it has one. */
export type Line = (string | [Style, string])[];
export type Paragraph = Line[];

const CODES: Record<Style, string> = {
  bold: '1',
  dim: '2',
  CONFIRMED: '1;32',
  REFUTED: '1;31',
  INCONCLUSIVE: '1;33',
  SKIPPED: '1',
};

/** The one place where text reaches the terminal. */
export function lineText(line: Line, color: boolean): string {
  const pieces = line.map((piece): [Style | null, string] => (typeof piece === 'string' ? [null, piece] : piece));
  if (!color) return inertLine(pieces.map(([, text]) => text).join('')).trimEnd();
  return pieces
    .map(([style, text]) => (style && text ? `\x1b[${CODES[style]}m${inertLine(text)}\x1b[0m` : inertLine(text)))
    .join('');
}

export function noticeAsLine({ title, text, paths = [] }: Notice): Line {
  return [['INCONCLUSIVE', title ? `${title}. ` : ''], `${text} ${firstFew(paths).join(', ')}`];
}

export function firstFew(items: string[]): string[] {
  return items.length > 10 ? [...items.slice(0, 10), `and ${number(items.length - 10)} more`] : items;
}

export function labelled(label: string, value: string): Paragraph {
  return lines(value).map((line, index) => [['bold', `  ${(index === 0 ? label : '').padEnd(10)}`], ...line]);
}

export function lines(text: string): Paragraph {
  return text.trim()
    ? text
        .trim()
        .split(/\r?\n/)
        .map((line) => [line])
    : [];
}

export function brief(text: string): string {
  return truncate(text.replace(/\s+/g, ' ').trim(), 200);
}
