/** Models and authors write Markdown. A report keeps their code and their lists, and takes all the rest as text. */
import { stripVTControlCharacters } from 'node:util';
import MarkdownIt from 'markdown-it';
import { visible } from '../inert.ts';
import { type Blocks, codeInProse, heading, type Inline, list, listing, paragraph } from './parts.ts';

const RULES = ['backticks', 'code', 'fence', 'list'];
const parser = new MarkdownIt('zero').enable(RULES);
const reportParser = new MarkdownIt('zero').enable([...RULES, 'heading', 'table', 'emphasis']);

type Token = ReturnType<typeof parser.parse>[number];
/** A token, with those between it and the one that closes it. */
type Node = { token: Token; children: Node[] };

/** A line of words. */
export function prose(markdown: string): Inline {
  return inlineOf(parser.parseInline(legible(markdown).replace(/\s+/g, ' ').trim(), {})[0]);
}

export function passage(markdown: string): Blocks {
  return treeOf(parser.parse(legible(markdown), {})).map(blockOf);
}

/** An agent's report is a document of its own, so it keeps its headings and tables too. */
export function agentReport(markdown: string): Blocks {
  return treeOf(reportParser.parse(legible(markdown), {})).map(blockOf);
}

/** The parser would drop or replace some of what this spells out. */
function legible(markdown: string): string {
  return visible(stripVTControlCharacters(markdown));
}

function treeOf(tokens: Token[]): Node[] {
  const top: Node[] = [];
  const open = [top];
  for (const token of tokens) {
    const node: Node = { token, children: [] };
    if (token.nesting === -1) open.pop();
    else open.at(-1)?.push(node);
    if (token.nesting === 1) open.push(node.children);
  }
  return top;
}

function blockOf({ token, children }: Node): Blocks {
  switch (token.type) {
    case 'fence':
    case 'code_block':
      return listing(token.content.trimEnd());
    case 'paragraph_open':
      return paragraph(inlineOf(children[0]?.token));
    case 'heading_open':
      return heading(inlineOf(children[0]?.token));
    case 'bullet_list_open':
      return list(children.map(blockOf));
    case 'ordered_list_open':
      return list(children.map(blockOf), Number(token.attrGet('start') ?? 1));
    case 'table_open': {
      const cellsOf = (row: Node) => row.children.map((cell) => inlineOf(cell.children[0]?.token));
      const [header = [], ...rows] = children.flatMap((part) => part.children.map(cellsOf));
      return { kind: 'table', header, rows, main: header.length - 1 };
    }
    default:
      return children.map(blockOf);
  }
}

function inlineOf(inline?: Token): Inline {
  return inline?.children?.map(({ type, content, markup }): Inline => {
    if (type === 'code_inline') return codeInProse(content);
    // Other marks of emphasis are kept, since they are as often part of a name or a sum.
    return type === 'text' ? content : markup !== '**' && markup;
  });
}
