import type { Grammar, SyntaxNode } from './parse.ts';

/** Where a statement's mark goes: `open` is put at `start`, and `close` at `end`. Neither holds a line break. */
export interface Site {
  start: number;
  end: number;
  open(mark: string): string;
  close: string;
}

/** Code that runs, and in which no mark can stand. `why` is a whole sentence. */
export interface Unmarkable {
  why: string;
}

/** Where the marks of one run record that they have fired. */
export interface Recorder {
  /** A mark records by making an entry in this folder. */
  folder: string;
  /** Code that can reach no file asks for `/NAME` at this port of the loopback instead. */
  port: number;
}

export interface MarkedFile extends Recorder {
  /** Tells it from the other marked files. The entry of its mark number N is named `ID-N`. */
  id: number;
  count: number;
}

/** How the statements of one language are found and marked. The lists hold the grammar's types of nodes. */
export interface Marks {
  grammars: [files: RegExp, grammar: Grammar][];
  /** Where statements also stand outside functions. */
  functions?: string[];
  /** What these hold is no part of the statement around them. */
  blocks: string[];
  /** A change to one of these, such as a `case` or a default value, counts for the first statement that it leads to. */
  clauses: string[];
  /** Nodes that mean just what they hold, as parentheses do. */
  transparent?: string[];
  /** Whether it holds nothing to count: a type, an import, or a test. */
  isIgnored?(node: SyntaxNode, parent: SyntaxNode): boolean;
  /** Null unless the node is a statement. */
  siteOf(node: SyntaxNode, parent: SyntaxNode): Site | Unmarkable | null;
  /** The code that fires a mark. It records at once, and after that costs one look at a flag. */
  call(file: MarkedFile, index: number): string;
  /** Adds what the calls need to a marked text, and keeps the number of each line. */
  complete?(text: string, file: MarkedFile): string;
  /** How a mutant is written, where that is not as in C. */
  spelling?: Spelling;
  /** It trusts what it compiled from a source of the same size and time, so a mutant must have another size. */
  cachesBySize?: boolean;
  /** Matches the files that a build makes from these sources. */
  outputs?: RegExp;
  /** An install may copy these sources as they are. */
  isCopiedByInstall?: boolean;
  /** The linters and format checkers that marks would offend. In a marked layer they pass at once. */
  checkers?: string[];
  /** Shell lines that run before each command in a marked layer. */
  prelude?(recorder: Recorder, markedPaths: string[]): string;
}

export interface Spelling {
  not: string;
  emptyStatement: string;
}

/** Libraries, object files and programs. */
export const NATIVE_OUTPUTS = /\.(o|a|so|node|wasm|rlib)$|(^|\/)[^./]+$/;

export function siteAround(node: SyntaxNode, open: Site['open'], close = ''): Site {
  return { start: node.startIndex, end: node.endIndex, open, close };
}

/** For a language with braces. A statement that stands alone, as the body of an `if` may, gets a block of its own. */
export function siteBefore(node: SyntaxNode, isInList: boolean): Site {
  return isInList ? siteAround(node, (mark) => `${mark};`) : siteAround(node, (mark) => `{${mark};`, '}');
}

export function isField(parent: SyntaxNode, name: string, node: SyntaxNode): boolean {
  return parent.childForFieldName(name)?.id === node.id;
}

export function partsOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  return node?.namedChildren.filter((child): child is SyntaxNode => child !== null && !child.isExtra) ?? [];
}

export function nearestAbove(node: SyntaxNode, types: string[]): SyntaxNode | null {
  const { parent } = node;
  return !parent || types.includes(parent.type) ? parent : nearestAbove(parent, types);
}

/** The node with whatever of these types holds it directly, such as its labels. */
export function withWrappers(node: SyntaxNode, types: string[]): SyntaxNode {
  const { parent } = node;
  return parent && types.includes(parent.type) ? withWrappers(parent, types) : node;
}

export function entryOf({ folder, id }: MarkedFile, index: number | ''): string {
  return JSON.stringify(`${folder}/${id}-${index}`);
}

/** The text with a mark at each site. `sites` are in the order of their statements, so an outer one comes first. */
export function withMarks(text: string, sites: Site[], marks: Marks, file: MarkedFile): string {
  const openings = sites.map(({ start, open }, index) => ({ at: start, code: open(marks.call(file, index)) }));
  const closings = sites.map(({ end, close }) => ({ at: end, code: close })).reverse();
  const insertions = [...closings, ...openings].sort((one, other) => one.at - other.at);
  const marked = insertions.map(({ at, code }, index) => text.slice(insertions[index - 1]?.at ?? 0, at) + code);
  const whole = marked.join('') + text.slice(insertions.at(-1)?.at);
  return marks.complete?.(whole, file) ?? whole;
}
