/** What a report is made of. Every string is text, whoever wrote it: only a writer adds markup. */
import type { Verdict } from '../../core/result/result.ts';

export type Tone = 'good' | 'bad' | 'unsure' | 'neutral';
export type ShownVerdict = Verdict | 'SKIPPED';

/** It is left out, so that a part can be written as `condition && part`. */
type Nothing = false | null | undefined | '';

export type Span =
  | string
  /** `inProse` is code in a sentence, which a terminal sets off too. */
  | { kind: 'code'; text: string; inProse?: boolean }
  | { kind: 'strong'; text: string; tone?: Tone }
  | { kind: 'verdict'; verdict: ShownVerdict }
  | { kind: 'quiet'; content: Inline }
  | { kind: 'link'; content: Inline; url: string };
export type Inline = Span | Nothing | Inline[];

export type Labelled = [label: string, value: Inline];

/** `copy` names what a reader will want to paste. */
export type Listing = { kind: 'listing'; text: string; language?: string; title?: Inline; copy?: string; tone?: Tone };

export interface MarkedLine {
  sign: ' ' | '+' | '-';
  text: string;
  /** Its number on head. */
  line: number;
  mark?: { word: string; tone: Tone };
  /** It stands below the line. */
  remark?: Inline;
}

export type Block =
  | { kind: 'paragraph' | 'notice' | 'heading'; content: Inline }
  /** With `start`, the items are numbered. */
  | { kind: 'list'; items: Blocks[]; start?: number }
  | Listing
  | { kind: 'facts'; facts: Labelled[] }
  /** `main` is the column that says what a row is about, and may be long. */
  | { kind: 'table'; header: Inline[]; rows: Inline[][]; main: number }
  /** Only the page has room for it. */
  | { kind: 'diff'; passages: MarkedLine[][] }
  | { kind: 'columns'; blocks: Blocks }
  | { kind: 'group'; title: Inline; blocks: Blocks; id?: string; folded?: boolean };
export type Blocks = Block | Nothing | Blocks[];

export type Section = [title: string, blocks: Blocks];

export interface ReportDocument {
  verdict: ShownVerdict | null;
  /** What follows the verdict. */
  title: string;
  lead: Blocks;
  /** Only the page shows their titles. */
  sections: Section[];
  footer: Labelled[];
}

export const VERDICT_TONES: Record<ShownVerdict, Tone> = {
  CONFIRMED: 'good',
  REFUTED: 'bad',
  INCONCLUSIVE: 'unsure',
  SKIPPED: 'neutral',
};

export const code = (text: string): Inline => text && { kind: 'code', text };
export const codeInProse = (text: string): Span => ({ kind: 'code', text, inProse: true });
export const badge = (verdict: ShownVerdict): Span => ({ kind: 'verdict', verdict });
export const strong = (text: string, tone?: Tone): Span => ({ kind: 'strong', text, tone });
export const quiet = (...content: Inline[]): Inline => spansOf(content).length > 0 && { kind: 'quiet', content };
export const link = (content: Inline, url: string | Nothing): Inline =>
  url ? { kind: 'link', content, url } : content;

export const paragraph = (...content: Inline[]): Blocks =>
  spansOf(content).length > 0 && { kind: 'paragraph', content };
export const heading = (...content: Inline[]): Block => ({ kind: 'heading', content });

export function listing(text: string, about: Omit<Listing, 'kind' | 'text'> = {}): Block {
  return { kind: 'listing', text, ...about };
}

export function group(title: Inline, blocks: Blocks, about: { id?: string; folded?: boolean } = {}): Blocks {
  return blocks && { kind: 'group', title, blocks, ...about };
}

export function facts(all: Labelled[]): Blocks {
  const facts = all.filter(([, value]) => value);
  return facts.length > 0 && { kind: 'facts', facts };
}

export function list(all: Blocks[], start?: number): Blocks {
  const items = all.filter((item) => blocksOf(item).length > 0);
  return items.length > 0 && { kind: 'list', items, start };
}

export const bullets = (items: Inline[]): Blocks => list(items.map((item) => paragraph(item)));

/** A label and its text, or nothing where there is no text. */
export function remark(label: string, ...content: Inline[]): Blocks {
  return spansOf(content).length > 0 && paragraph(strong(`${label}:`), ' ', content);
}

export function separated(separator: string, parts: Inline[]): Inline[] {
  return parts.filter((part) => spansOf(part).length > 0).map((part, index) => [index > 0 && separator, part]);
}

export const dotted = (...parts: Inline[]): Inline[] => separated(' · ', parts);

/** Neighbouring strings are joined, so that a writer sees each word whole. */
export function spansOf(inline: Inline): Span[] {
  const spans: Span[] = [];
  for (const span of leaves<Span>(inline)) {
    const joins = typeof span === 'string' && typeof spans.at(-1) === 'string';
    spans.push(joins ? `${spans.pop()}${span}` : span);
  }
  return spans;
}

export const blocksOf = (blocks: Blocks): Block[] => leaves<Block>(blocks);

type Tree<Leaf> = Leaf | Nothing | Tree<Leaf>[];

function leaves<Leaf>(tree: Tree<Leaf>, found: Leaf[] = []): Leaf[] {
  if (Array.isArray(tree)) for (const branch of tree) leaves(branch, found);
  else if (tree) found.push(tree);
  return found;
}
