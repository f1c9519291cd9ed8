import { entryOf, isField, type Marks, partsOf, siteAround } from '../syntax/marks.ts';
import type { SyntaxNode } from '../syntax/parse.ts';

const SIMPLE = /^(expression|return|raise|assert|delete|break|continue)_statement$/;
/** Nothing may stand before a compound statement on its line, so its mark joins the expression that it begins with. */
const FIRST_EXPRESSION: Record<string, string> = {
  if_statement: 'condition',
  elif_clause: 'condition',
  while_statement: 'condition',
  for_statement: 'right',
  match_statement: 'subject',
};
const WITH_WRAPPERS = /^(with_statement|with_clause|with_item|as_pattern|tuple|parenthesized_expression)$/;
const TYPES = /^(type|type_parameter|type_alias_statement|->)$/;
const MAKES_TYPE =
  /^\w+\s*(:\s*[\w.]*TypeAlias\b|=\s*[\w.]*\b(TypeVar|NewType|ParamSpec)\(|=\s*[\w.]*\b(Union|Optional|Literal|Callable)\[)/;
/** The namespace of the builtins, by a way that no module shadows and no test mocks. */
const FLAGS = '__build_class__.__self__.__dict__';
const SPARES_CHECKERS = '# flake8: noqa\n# pylint: skip-file\n# mypy: ignore-errors';

export const pythonMarks: Marks = {
  grammars: [[/\.py$/, 'python']],
  functions: ['function_definition', 'lambda'],
  blocks: ['block'],
  spelling: { not: 'not ', emptyStatement: 'pass' },
  cachesBySize: true,
  clauses: ['parameters', 'decorator', 'case_clause', 'else_clause', 'except_clause'],
  transparent: ['default_parameter', 'typed_default_parameter', 'typed_parameter'],
  isIgnored(node, parent) {
    if (node.type === ':') return parent.type === 'assignment' || parent.type.startsWith('typed_');
    if (node.type === 'if_statement') return /^[\w.]*TYPE_CHECKING$/.test(firstExpressionOf(node)?.text ?? '');
    if (node.type === 'string_start' || node.type === 'string_end') return /^['"]+$/.test(node.text);
    return node.type === 'expression_statement' ? onlyDescribes(node) : TYPES.test(node.type);
  },
  siteOf(node, parent) {
    if (SIMPLE.test(node.type)) return siteAround(node, (mark) => `${mark};`);
    const expression = parent.type === 'lambda' && isField(parent, 'body', node) ? node : firstExpressionOf(node);
    return expression && siteAround(expression, (mark) => ` (${mark},(`, '))[1]');
  },
  call(file, index) {
    const [flag, posix] = [`'_refuter_${file.id}_${index}'`, "__import__('posix')"];
    const record = `${posix}.close(${posix}.open(${entryOf(file, index)},${posix}.O_CREAT))`;
    return `(${flag} in ${FLAGS} or ${FLAGS}.setdefault(${flag},${record}))`;
  },
  complete: (text) => `${text}\n${SPARES_CHECKERS}\n`,
  isCopiedByInstall: true,
  checkers: ['black', 'ruff', 'flake8', 'pycodestyle', 'pylint', 'isort', 'yapf', 'mypy', 'pyright'],
};

function firstExpressionOf(node: SyntaxNode): SyntaxNode | null {
  const field = FIRST_EXPRESSION[node.type];
  if (field) return node.childForFieldName(field);
  return node.type === 'with_statement' ? firstManagerIn(node) : null;
}

function firstManagerIn(node: SyntaxNode): SyntaxNode {
  const [first] = partsOf(node);
  return first && WITH_WRAPPERS.test(node.type) ? firstManagerIn(first) : node;
}

/** A docstring, `...`, an annotation with no value, or an alias of a type. */
function onlyDescribes(statement: SyntaxNode): boolean {
  const [first] = partsOf(statement);
  if (first?.type === 'assignment') return !first.childForFieldName('right') || MAKES_TYPE.test(first.text);
  return /^(string|concatenated_string|ellipsis)$/.test(first?.type ?? '');
}
