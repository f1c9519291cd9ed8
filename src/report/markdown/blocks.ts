import { truncate } from '../../core/truncate.ts';
import { splitAtCodeBlocks } from '../code-in-prose.ts';
import { number } from '../figures.ts';
import { inertBlock, inertCode, inertMarkdown } from '../inert.ts';

/** A paragraph, a list or a table. What is false or empty is left out. */
export type Block = string | false | null | undefined;

/** Makes others' text inert and cuts it to size. All the limits shrink together when a comment would be too long. */
export class SizeLimits {
  readonly #scale: number;

  constructor(scale: number) {
    this.#scale = scale;
  }

  scaled(most: number): number {
    return Math.floor(most * this.#scale);
  }

  prose(text: string, most: number): string {
    return inertMarkdown(truncate(text, this.scaled(most)));
  }

  code(text: string, most = 200): string {
    return inertCode(truncate(text, this.scaled(most)));
  }

  /** The first few items, and then a count of the rest. Lists shrink more slowly than text. */
  some<Item>(items: Item[], most: number, render: (item: Item) => string): string[] {
    const shown = items.slice(0, Math.min(most, this.scaled(2 * most))).map(render);
    const rest = items.length - shown.length;
    return rest > 0 ? [...shown, `and ${number(rest)} more`] : shown;
  }
}

/** Blocks of code stay blocks, and `prose` makes the rest inert. */
export function proseAndCode(markdown: string, prose: (text: string) => string): Block[] {
  return splitAtCodeBlocks(markdown).map(({ text, isCode }) => (isCode ? inertBlock(text) : prose(text)));
}

export function joined(blocks: Block[]): string {
  return blocks.filter(Boolean).join('\n\n');
}

export function bullets(items: string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

export function row(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

export function table(header: string[], rows: string[]): string {
  return [row(header), row(header.map(() => '---')), ...rows].join('\n');
}

export function folded(summary: string, blocks: Block[]): string {
  return joined([`<details><summary>${summary}</summary>`, ...blocks, '</details>']);
}

export function link(label: string, url: string | undefined): string {
  return url ? `[${label}](${url})` : label;
}

export function dotted(parts: Block[]): string {
  return parts.filter(Boolean).join(' · ');
}
