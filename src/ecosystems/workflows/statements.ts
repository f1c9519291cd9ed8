import { type SyntaxNode, withSyntaxTree } from '../syntax/parse.ts';

/** One top-level command of a shell script. It may be compound, as a loop or a pipeline is. */
export interface ShellStatement {
  text: string;
  /** The simple commands in it, without the variables that they set and their redirections. */
  commands: string[];
  /** It changes the shell for the statements after it, as `cd` and `export` do. */
  isState: boolean;
  isBackground: boolean;
  /** It was followed by `|| true`, which `text` leaves out. */
  mayFail: boolean;
}

const STATE_NODES = /^(variable_assignments?|declaration_command|unset_command|function_definition)$/;
const STATE_COMMANDS = /^(cd|pushd|popd|source|\.|set|shopt|eval|ulimit|umask|alias)( |$)/;
/** Before `&&`, such a command is a condition, whose failure is no fault. */
const CONDITION = /^(\[|!|test |grep |which |type |command -v)/;
const IGNORES_FAILURE = /^(true|:|exit 0|echo\b.*)$/;

/** Splits a script at its line ends, and at `;` and `&&`. */
export function statementsOf(script: string): Promise<ShellStatement[]> {
  return withSyntaxTree('bash', script, (root) => {
    if (root.hasError) return [statementOf(root, script.trim())];
    return root.namedChildren.flatMap((node) => {
      if (!node || node.type === 'comment') return [];
      if (node.nextSibling?.type === '&') return { ...statementOf(node, `${node.text} &`), isBackground: true };
      return split(node, node.endIndex, script);
    });
  });
}

/** The grammar gives the redirections of a list's last command to the whole list, so `end` may lie past the node. */
function split(node: SyntaxNode, end: number, script: string): ShellStatement[] {
  const body = node.type === 'redirected_statement' ? node.childForFieldName('body') : node;
  const [left, operator, right] = body?.type === 'list' ? body.children.filter((each) => each?.type !== 'comment') : [];
  if (left && right && !CONDITION.test(left.text)) {
    const first = split(left, left.endIndex, script);
    if (operator?.type === '&&') return [...first, ...split(right, end, script)];
    if (IGNORES_FAILURE.test(right.text)) return first.map((each) => ({ ...each, mayFail: true }));
  }
  return [statementOf(node, script.slice(node.startIndex, end))];
}

function statementOf(node: SyntaxNode, text: string): ShellStatement {
  const commands = node.descendantsOfType('command').flatMap((command) => {
    const words = command ? [command.childForFieldName('name'), ...command.childrenForFieldName('argument')] : [];
    return words.map((word) => word?.text).join(' ') || [];
  });
  const parts = [node, ...node.descendantsOfType(['declaration_command'])];
  const isState =
    STATE_COMMANDS.test(text) || STATE_NODES.test(node.type) || (parts.length > 1 && commands.length === 0);
  return { text, commands, isState, isBackground: false, mayFail: false };
}
