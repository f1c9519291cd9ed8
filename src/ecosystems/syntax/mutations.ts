/** The small faults that can be planted in a statement. The grammars name these nodes nearly alike, so one table serves. */
import type { Marks, Spelling } from './marks.ts';
import type { SyntaxNode as Node } from './parse.ts';

/** The most telling first. */
export const MUTATION_KINDS = [
  'comparison',
  'logic',
  'arithmetic',
  'condition',
  'boolean',
  'call',
  'constant',
] as const;

export interface Mutation {
  kind: (typeof MUTATION_KINDS)[number];
  line: number;
  /** Where `from` begins in the file's text. */
  index: number;
  from: string;
  to: string;
}

type Edit = [kind: Mutation['kind'], node: Node, to: string];

const AS_IN_C: Spelling = { not: '!', emptyStatement: '{}' };
const OPERATORS = new Map([
  ...swaps('comparison', { '<': '<=', '>': '>=', '==': '!=', '===': '!==', is: 'is not' }),
  ...swaps('logic', { '&&': '||', and: 'or' }),
  ...swaps('arithmetic', { '+': '-', '*': '/', '+=': '-=', '*=': '/=' }),
  ['%', { kind: 'arithmetic', to: '*' }] as const,
]);
const BOOLEANS = new Map(swaps('boolean', { true: 'false', True: 'False' }));

const BINARY = /^(binary|comparison|boolean)_|assignment/;
const BRANCH = /^(if|ternary|conditional)_(statement|expression)$/;
const CALL = /^(call|call_expression|method_invocation|macro_invocation)$/;
const INTEGER = /^(number|integer|(int|integer|decimal_integer|number)_literal)$/;
const FUNCTION = /function|lambda|closure|func_literal/;
/** What has statements of its own, which may not have run, and what does not run at all. */
const NOT_ITS_OWN = /(statement|block|body|case|comment|(else|elif|catch|except)_clause)$|(^|_)type(_|$)/;
const WRAPPER = /^(expression_statement|statement_list|compound_statement|(statement_)?block)$/;
/** One word of the name of a call that logs. */
const LOGS =
  /^([cgks]?log(f|ger|ging)?|console|c(out|err)|stderr|[ef]?print(f|ln)?|puts|perror|debug|trac(e|ing)|warn(ings?)?)$/;
/** Calls whose arguments change only speed, and calls that check. No test is expected to pin these. */
const UNTESTABLE = /sleep|timeout|capacity|reserve$|^make$|^super$|assert/i;
const LONGEST_EDIT = 200;

/** The faults that fit on one line of the statement at these indexes, apart from the statements within it. */
export function mutationsAt(
  { spelling = AS_IN_C }: Marks,
  root: Node,
  { start, end }: { start: number; end: number },
): Mutation[] {
  const smallest = root.descendantForIndex(start, end) ?? root;
  // With no semicolon, a statement is no longer than its expression.
  const statement = smallest.parent?.type === 'expression_statement' ? smallest.parent : smallest;
  const edits = (node: Node): Edit[] => {
    if (FUNCTION.test(node.type) || onlyLogs(node) || isUntestable(node)) return [];
    const own = [operatorEdit(node), conditionEdit(node, spelling), literalEdit(node), droppedCall(node, spelling)];
    const parts = childrenOf(node).filter(({ type }) => !NOT_ITS_OWN.test(type));
    return [...own.filter((edit) => edit !== null), ...parts.flatMap(edits)];
  };
  return edits(statement)
    .filter(([, node]) => node.endIndex - node.startIndex <= LONGEST_EDIT && !node.text.includes('\n'))
    .map(([kind, node, to]) => ({
      kind,
      line: node.startPosition.row + 1,
      index: node.startIndex,
      from: node.text,
      to,
    }));
}

export function mutatedText({ cachesBySize }: Marks, text: string, { index, from, to }: Mutation): string {
  const ending = cachesBySize && from.length === to.length ? '\n' : '';
  return text.slice(0, index) + to + text.slice(index + from.length) + ending;
}

function operatorEdit(node: Node): Edit | null {
  if (!BINARY.test(node.type) || node.childCount !== 3) return null;
  const [left, operator, right] = node.children as [Node, Node, Node];
  const swap = OPERATORS.get(operator.type);
  const changesNothing = right.text === (/[+-]/.test(operator.type) ? '0' : '1');
  if (!swap || (swap.kind === 'arithmetic' && (changesNothing || isText(left) || isText(right)))) return null;
  const isBoundaryMoot = /^[<>]/.test(swap.to) && picksAnOperand(node, [left.text, right.text]);
  const to = isBoundaryMoot ? (swap.to.startsWith('<') ? '>' : '<') : swap.to;
  const [start, end] = [operator.startIndex - node.startIndex, operator.endIndex - node.startIndex];
  return [swap.kind, node, node.text.slice(0, start) + to + node.text.slice(end)];
}

function isText(node: Node): boolean {
  return node.type.includes('string') || (BINARY.test(node.type) && childrenOf(node).some(isText));
}

/** As in `if (n < low) return low`, where both branches give the same at the boundary. */
function picksAnOperand(comparison: Node, operands: string[]): boolean {
  let branch = comparison.parent;
  while (branch && /^(parenthesized_expression|condition_clause)$/.test(branch.type)) branch = branch.parent;
  if (!branch || !BRANCH.test(branch.type)) return false;
  const taken = (branch.childForFieldName('consequence') ?? branch.firstChild)?.text ?? '';
  return operands.includes(taken.replace(/^[{\s]*(return\s|[\w.]+\s*=)?\s*-?/, '').replace(/[;}\s]{1,99}$/, ''));
}

function conditionEdit(node: Node, { not }: Spelling): Edit | null {
  let condition = BRANCH.test(node.type) ? node.childForFieldName('condition') : null;
  if (condition?.firstChild?.type === '(' && condition.namedChildCount === 1) condition = condition.firstNamedChild;
  // A condition that declares a name cannot be negated.
  if (!condition || /^let_|declaration|clause/.test(condition.type)) return null;
  const negated = condition.firstChild?.type === not.trim() && condition.lastChild?.text;
  return ['condition', condition, negated || `${not}(${condition.text})`];
}

function literalEdit(node: Node): Edit | null {
  const opposite = /^(true|false|boolean_literal)$/.test(node.type) && BOOLEANS.get(node.text);
  if (opposite) return ['boolean', node, opposite.to];
  const isInteger = INTEGER.test(node.type) && /^(0|[1-9]\d{0,8})$/.test(node.text);
  return isInteger ? ['constant', node, String(Number(node.text) + 1)] : null;
}

function droppedCall(node: Node, { emptyStatement }: Spelling): Edit | null {
  const call = node.type === 'expression_statement' ? expressionOf(node) : null;
  return call && CALL.test(call.type) && !isUntestable(call) ? ['call', node, emptyStatement] : null;
}

function isUntestable(node: Node): boolean {
  return node.type === 'assert_statement' || UNTESTABLE.test(calleeOf(node));
}

/** A call that logs, or a branch that holds nothing else. */
function onlyLogs(node: Node): boolean {
  const words = calleeOf(node)
    .split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/)
    .map((word) => word.toLowerCase());
  if (node.type === 'macro_invocation' && /^(info|error|dbg)$/.test(words[0] ?? '')) return true;
  if (words.some((word) => LOGS.test(word))) return !words.some((word) => /^(math|np|numpy)$/.test(word));
  const guarded =
    BRANCH.test(node.type) && !node.childForFieldName('alternative') && node.childForFieldName('consequence');
  const parts = WRAPPER.test(node.type) ? childrenOf(node).filter(({ type }) => !type.endsWith('comment')) : [];
  return guarded ? onlyLogs(guarded) : parts.length > 0 && parts.every(onlyLogs);
}

/** What a call calls, or the stream that `<<` writes to. Empty for any other node. */
function calleeOf(node: Node): string {
  const isStream = node.type === 'binary_expression' && node.child(1)?.type === '<<';
  if (!isStream && !CALL.test(node.type)) return '';
  const last = (isStream ? node.child(1) : node.lastChild) as Node;
  return node.text
    .slice(0, Math.min(last.startIndex - node.startIndex, LONGEST_EDIT))
    .replace(/!$/, '')
    .trim();
}

function expressionOf(statement: Node): Node | null {
  const expression = statement.firstNamedChild;
  return expression && /^(await|try_)/.test(expression.type) ? expression.firstNamedChild : expression;
}

function childrenOf(node: Node): Node[] {
  return node.namedChildren.filter((child) => child !== null);
}

function swaps(kind: Mutation['kind'], pairs: Record<string, string>): [string, { kind: typeof kind; to: string }][] {
  return Object.entries(pairs).flatMap(([one, other]) => [
    [one, { kind, to: other }],
    [other, { kind, to: one }],
  ]);
}
