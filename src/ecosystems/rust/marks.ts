import {
  entryOf,
  isField,
  type Marks,
  NATIVE_OUTPUTS,
  nearestAbove,
  partsOf,
  siteAround,
  siteBefore,
} from '../syntax/marks.ts';
import type { SyntaxNode } from '../syntax/parse.ts';

const HOLDS_STATEMENTS = /^(block|unsafe_block)$/;
const NO_STATEMENT = /_item$|^(use_declaration|extern_crate_declaration|empty_statement|label|unit_expression)$/;
const CONTEXTS = ['function_item', 'closure_expression', 'const_item', 'static_item', 'const_block'];
const FOR_TESTS = /^#!?\[\s*((\w+::)*(\w*test|test_case|bench)\b|cfg\((all\()?test\b)/;
const ATOMIC = 'refuter::sync::atomic';
const IN_MACRO = { why: 'No mark can stand inside a macro.' };
const IN_CONSTANT = { why: 'No mark can stand inside a const fn.' };

export const rustMarks: Marks = {
  grammars: [[/\.rs$/, 'rust']],
  blocks: ['block', 'match_block'],
  clauses: ['match_arm', 'else_clause'],
  isIgnored(node) {
    if (node.type === 'source_file') return partsOf(node).some(isInnerTestAttribute);
    return (
      /^(?!attribute)\w+_item$|^macro_/.test(node.type) && attributesOf(node).some(({ text }) => FOR_TESTS.test(text))
    );
  },
  siteOf(node, parent) {
    if (node.type === 'macro_definition') return IN_MACRO;
    const isInBlock = parent.type === 'block';
    if (!isInBlock && !standsAlone(node, parent)) return definesFunctions(node, parent) ? IN_MACRO : null;
    if (!isStatement(node)) return null;

    const context = nearestAbove(node, CONTEXTS);
    if (context?.type === 'function_item' && isConstant(context)) return IN_CONSTANT;
    if (context?.type !== 'function_item' && context?.type !== 'closure_expression') return null;
    if (!isInBlock) return siteBefore(node, false);
    // The mark goes before the attributes, and is compiled only where its statement is.
    const attributes = attributesOf(node);
    const conditions = attributes.map(({ text }) => text.replace(/\s+/g, ' ')).filter((text) => /^#\[cfg\(/.test(text));
    return siteAround(attributes[0] ?? node, (mark) => `${conditions.join('')}${mark};`);
  },
  // It names nothing outside itself, so it works in every module and edition, and under `no_std`. Where it cannot
  // record, as in WebAssembly, it fails the run.
  call: (file, index) =>
    `{extern crate std as refuter;static FIRED:${ATOMIC}::AtomicBool=${ATOMIC}::AtomicBool::new(false);\
if !FIRED.load(${ATOMIC}::Ordering::Relaxed){refuter::fs::create_dir_all(${entryOf(file, index)}).unwrap();\
FIRED.store(true,${ATOMIC}::Ordering::Relaxed);}}`,
  outputs: NATIVE_OUTPUTS,
  checkers: ['cargo-fmt', 'cargo-clippy', 'rustfmt'],
};

/** The value of a match arm, the body of a closure, or the `if` after an `else`. */
function standsAlone(node: SyntaxNode, parent: SyntaxNode): boolean {
  if (parent.type === 'match_arm') return isField(parent, 'value', node);
  return parent.type === 'else_clause' || (parent.type === 'closure_expression' && isField(parent, 'body', node));
}

function isStatement(node: SyntaxNode): boolean {
  if (node.type === 'let_declaration') return node.childForFieldName('value') !== null;
  const { type } = (node.type === 'expression_statement' && partsOf(node)[0]) || node;
  return !NO_STATEMENT.test(type) && !HOLDS_STATEMENTS.test(type);
}

/** A macro that is called among the items, as `cfg_if!` is. */
function definesFunctions(node: SyntaxNode, parent: SyntaxNode): boolean {
  const isItem = node.type === 'macro_invocation' && /^(source_file|declaration_list)$/.test(parent.type);
  return isItem && /\bfn\b/.test(node.text);
}

function isConstant(item: SyntaxNode): boolean {
  return partsOf(item).some(({ type, text }) => type === 'function_modifiers' && /\bconst\b/.test(text));
}

function isInnerTestAttribute(node: SyntaxNode): boolean {
  return node.type === 'inner_attribute_item' && FOR_TESTS.test(node.text);
}

/** In the order of the text. The grammar makes them the node's siblings. */
function attributesOf(node: SyntaxNode): SyntaxNode[] {
  const before = node.previousNamedSibling;
  if (before?.type === 'attribute_item') return [...attributesOf(before), before];
  return before?.isExtra ? attributesOf(before) : [];
}
