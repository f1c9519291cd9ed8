import { shellWord } from '../../core/shell.ts';
import { entryOf, isField, type Marks, partsOf, siteAround, siteBefore, withWrappers } from '../syntax/marks.ts';
import type { SyntaxNode } from '../syntax/parse.ts';
import markSource from './hooks/mark.js?raw';

const STATEMENT =
  /^((expression|return|throw|if|for|for_in|while|do|switch|break|continue|with)_statement|(lexical|variable|using)_declaration)$/;
const LISTS = ['program', 'statement_block', 'switch_case', 'switch_default'];
const CASTS = ['as_expression', 'satisfies_expression', 'non_null_expression'];
const TYPES =
  /^(type_(arguments|parameters)|\w+_annotation|(interface|type_alias|ambient)_declaration|\w+_signature|\w+_modifier|import_statement)$/;
const REQUIRES = /^require\(\s*(['"])[^'"]+\1\s*\)(\.\w+)*$/;
const SPARES_CHECKERS = '/* istanbul ignore next */ /* c8 ignore start */ // @ts-ignore';
const MARK_ON_ONE_LINE = markSource.replace(/^\s*\/\/.*/gm, '').replace(/\s+/g, ' ');

/** npm puts node_modules/.bin first on PATH, so each checker is stopped from within. */
const SKIPS_CHECKERS = String.raw`if (/\/node_modules\/(.*\/)?(eslint|prettier|(semi|ts-)?standard|xo|biome|oxlint|tslint|jshint|dprint|gts)(\.c?js)?$/.test(process.argv[1]) && !process.env.REFUTER_RUNNER) process.exit()`;
const RECORDS_FOR_BROWSERS = String.raw`http.createServer(({ url }, response) => {
  if (/^\/\d+-\d+$/.test(url)) fs.writeFileSync(process.argv[1] + url, '');
  response.writeHead(200, { 'access-control-allow-origin': '*' }).end(url.slice(1));
}).listen(process.argv[2], '127.0.0.1')`;

export const javascriptMarks: Marks = {
  grammars: [
    [/\.[cm]?jsx?$/, 'javascript'],
    [/\.[cm]?ts$/, 'typescript'],
    [/\.tsx$/, 'tsx'],
  ],
  functions: [
    ...['function_declaration', 'function_expression', 'generator_function', 'generator_function_declaration'],
    ...['arrow_function', 'method_definition'],
  ],
  blocks: ['statement_block', 'switch_body', 'class_body'],
  clauses: ['formal_parameters', 'decorator', 'switch_case', 'switch_default', 'else_clause'],
  transparent: [...CASTS, 'required_parameter', 'optional_parameter'],
  isIgnored(node, parent) {
    if (CASTS.includes(parent.type)) return node.startIndex > parent.startIndex;
    return TYPES.test(node.type) || (node.type === '?' && parent.type === 'optional_parameter');
  },
  siteOf(node, parent) {
    if (parent.type === 'arrow_function' && isField(parent, 'body', node) && node.type !== 'statement_block')
      return siteAround(node, (mark) => `(${mark},`, ')');
    if (!isStatement(node, parent)) return null;
    const whole = withWrappers(node, ['labeled_statement', 'export_statement']);
    return siteBefore(whole, LISTS.includes(whole.parent?.type ?? ''));
  },
  call: ({ id }, index) => `refuterMark${id}(${index})`,
  complete(text, file) {
    const values = { MARK: `refuterMark${file.id}`, ENTRY_PREFIX: entryOf(file, ''), PORT: `${file.port}` };
    const mark = MARK_ON_ONE_LINE.replace(/MARK|ENTRY_PREFIX|PORT/g, (name) => values[name as keyof typeof values]);
    return `${text}\n${SPARES_CHECKERS}\n${mark}\n`;
  },
  outputs: /\.[cm]?js$/,
  isCopiedByInstall: true,
  prelude({ folder, port }) {
    const preload = `${folder}.cjs`;
    return `(node -e ${shellWord(RECORDS_FOR_BROWSERS)} ${shellWord(folder)} ${port} </dev/null &>/dev/null &)
echo ${shellWord(SKIPS_CHECKERS)} >${shellWord(preload)}
export NODE_OPTIONS="$NODE_OPTIONS --require "${shellWord(JSON.stringify(preload))}`;
  },
};

function isStatement(node: SyntaxNode, parent: SyntaxNode): boolean {
  if (node.type === 'export_statement') return /_expression$|^(object|array)$/.test(typeOfField(node, 'value'));
  if (!STATEMENT.test(node.type)) return false;
  if (parent.type === 'for_statement' && !isField(parent, 'body', node)) return false;
  const parts = partsOf(node);
  // A string by itself is a directive, and a namespace only holds statements.
  if (node.type === 'expression_statement') return !/^(string|internal_module)$/.test(parts[0]?.type ?? '');
  const computes = (value: SyntaxNode | null): boolean => value !== null && !REQUIRES.test(value.text);
  return !node.type.endsWith('_declaration') || parts.some((part) => computes(part.childForFieldName('value')));
}

function typeOfField(node: SyntaxNode, name: string): string {
  return node.childForFieldName(name)?.type ?? '';
}
