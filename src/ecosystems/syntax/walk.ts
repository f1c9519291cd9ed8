// The one walker, for every language.
import type { Marks, Site, Unmarkable } from './marks.ts';
import type { SyntaxNode } from './parse.ts';

export interface Statement {
  /** Its first line. */
  line: number;
  /** Otherwise it runs when its file is loaded. */
  inFunction: boolean;
  /** Where it lies in its file's text, with any statements inside it. */
  start: number;
  end: number;
  site: Site | Unmarkable;
}

/** A statement without those inside it, or a clause. */
export interface Phrase {
  line: number;
  /** How many phrases lie around it. In Python, nothing else shows that a statement has left an `if`. */
  depth: number;
  /** Its shape and its words, with no comments, types or layout. */
  tokens: string[];
  /** The statement that a change to it counts for. A clause that leads to none has none. */
  statement?: Statement;
}

interface Scope {
  owner: Phrase | null;
  depth: number;
  inFunction: boolean;
}

/** The shape of the tree says all that these do. */
const LAYOUT = /^([(),;'"]|else|\s*)$/;
const UNPARSED = { why: 'A changed part of it could not be parsed.' };

/** The phrases that touch the wanted lines, and only those of their tokens that do, in the order of the text. */
export function phrasesIn(
  root: SyntaxNode,
  text: string,
  marks: Marks,
  isWanted: (first: number, last: number) => boolean,
): Phrase[] {
  const phrases: Phrase[] = [];
  let waitingClauses: Phrase[] = [];

  function visit(node: SyntaxNode, parent: SyntaxNode, scope: Scope): void {
    const { type, startIndex: start, endIndex: end, isError } = node;
    const line = node.startPosition.row + 1;
    const isNear = isWanted(line, node.endPosition.row + 1);
    if (!isNear && waitingClauses.length === 0) return;
    if (!isError && (node.isExtra || marks.isIgnored?.(node, parent))) return;

    let { owner, depth, inFunction } = scope;
    const site = isError ? !owner && hidesCode(node) && UNPARSED : node.isNamed && marks.siteOf(node, parent);
    if (site || marks.clauses.includes(type)) {
      owner = { line, depth: depth++, tokens: [] };
      if (isNear) phrases.push(owner);
      if (isNear || site) waitingClauses.push(owner);
    }
    if (site) {
      const statement = { line, inFunction, start, end, site };
      for (const phrase of waitingClauses.splice(0)) phrase.statement = statement;
    }

    const tokens = (isNear && owner?.tokens) || [];
    if (isError || node.childCount === 0 || type === 'string_content') {
      if (node.isNamed || !LAYOUT.test(type)) tokens.push(wordOf(type, text.slice(start, end)));
    } else if (marks.blocks.includes(type)) {
      visitChildren(node, { owner: null, depth, inFunction }, []);
      waitingClauses = [];
    } else {
      const hasShape = type !== 'parenthesized_expression' && !marks.transparent?.includes(type);
      inFunction ||= Boolean(marks.functions?.includes(type));
      if (hasShape) tokens.push(type);
      visitChildren(node, { owner, depth, inFunction }, tokens);
      if (hasShape) tokens.push(')');
    }
  }

  function visitChildren(node: SyntaxNode, scope: Scope, tokens: string[]): void {
    let at = node.startIndex;
    for (const child of [...node.children, null]) {
      // A grammar may give no node to some of the text, as Python's does to the format in `{price:.2f}`.
      const between = text.slice(at, child?.startIndex ?? node.endIndex).trim();
      if (between) tokens.push(between);
      if (child) visit(child, node, scope);
      at = child?.endIndex ?? at;
    }
  }

  visit(root, root, { owner: null, depth: 0, inFunction: !marks.functions });
  return phrases;
}

/** A stray word beside a function's name or a declaration is most often a macro that the grammar does not know. */
function hidesCode(error: SyntaxNode): boolean {
  return !error.parent || /[;{}=\n]/.test(error.text);
}

function wordOf(type: string, text: string): string {
  return type === 'jsx_text' ? text.replace(/\s+/g, ' ').trim() : text.replaceAll('\r\n', '\n');
}
