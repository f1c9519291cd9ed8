import {
  entryOf,
  isField,
  type Marks,
  partsOf,
  type Site,
  siteAround,
  siteBefore,
  withWrappers,
} from '../syntax/marks.ts';
import type { SyntaxNode } from '../syntax/parse.ts';

const STATEMENT =
  /^(expression|return|throw|if|(enhanced_)?for|while|do|break|continue|yield|assert|synchronized|try_with_resources)_statement$/;
const LISTS = ['block', 'constructor_body', 'switch_block_statement_group'];
const HOLDS_A_STATEMENT = /^(labeled|if|(enhanced_)?for|while|do)_statement$/;
/** As the body of a lambda, only the types can tell whether one of these gives a value. */
const MAY_BE_VOID = /^(method_invocation|(assignment|update|object_creation)_expression)$/;
const HAS_NO_EFFECT = /^(identifier|this|true|false|(decimal_integer|character)_literal)$/;
const CHECKS = 'checkstyle spotless.check pmd cpd spotbugs fmt formatter prettier spring-javaformat'.split(' ');

export const javaMarks: Marks = {
  grammars: [[/\.java$/, 'java']],
  blocks: ['block', 'constructor_body', 'switch_block', 'class_body'],
  clauses: ['switch_label', 'catch_clause', 'finally_clause'],
  isIgnored: ({ type }) => type === 'modifiers',
  siteOf(node, parent) {
    if (parent.type === 'lambda_expression' && isField(parent, 'body', node) && node.type !== 'block')
      return MAY_BE_VOID.test(node.type) ? inOperand(node) : siteAround(node, (mark) => `{${mark};return `, ';}');
    // Nothing may come before `this()` or `super()`.
    if (node.type === 'explicit_constructor_invocation')
      return inOperand(node) ?? { ...siteBefore(node, true), start: node.endIndex };
    if (!isStatement(node, parent)) return null;
    if (
      node.type === 'expression_statement' &&
      parent.type === 'switch_rule' &&
      !isSwitchStatement(parent.parent?.parent)
    )
      return siteAround(node, (mark) => `{${mark};yield `, '}');
    const whole = withWrappers(node, ['labeled_statement']);
    return siteBefore(whole, LISTS.includes(whole.parent?.type ?? ''));
  },
  call: ({ id }, index) => `RefuterMarks${id}.fire(${index})`,
  complete: (text, file) => `${text}
final class RefuterMarks${file.id} {
  private static final boolean[] FIRED = new boolean[${file.count}];
  private RefuterMarks${file.id}() {}
  static boolean fire(int index) {
    if (!FIRED[index]) {
      java.io.File entry = new java.io.File(${entryOf(file, '')} + index);
      FIRED[index] = entry.mkdir() || entry.exists();
    }
    return false;
  }
}
`,
  outputs: /\.(class|jar|war)$/,
  prelude: () =>
    `export MAVEN_OPTS="$MAVEN_OPTS -Djacoco.haltOnFailure=false ${CHECKS.map((name) => `-D${name}.skip=true`).join(' ')}"`,
};

function isStatement(node: SyntaxNode, parent: SyntaxNode): boolean {
  if (node.type === 'switch_expression') return isSwitchStatement(node);
  if (node.type !== 'local_variable_declaration') return STATEMENT.test(node.type);
  return LISTS.includes(parent.type) && partsOf(node).some((part) => part.childForFieldName('value'));
}

/** The grammar has one type for a switch that gives a value and one that does not. */
function isSwitchStatement(node: SyntaxNode | null | undefined): boolean {
  const type = node?.parent?.type ?? '';
  return LISTS.includes(type) || HOLDS_A_STATEMENT.test(type);
}

/** Turns an argument `x` into `(mark ? x : x)`, which has the same type. */
function inOperand(call: SyntaxNode): Site | null {
  const operand = partsOf(call.childForFieldName('arguments')).find(({ type }) => HAS_NO_EFFECT.test(type));
  const text = operand?.text;
  return operand ? siteAround(operand, (mark) => `(${mark}?${text}:`, ')') : null;
}
