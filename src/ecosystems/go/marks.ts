import { entryOf, isField, type Marks, NATIVE_OUTPUTS, siteBefore } from '../syntax/marks.ts';

const STATEMENT = /^(?!empty|labeled)\w+_statement$|^(short_)?var_declaration$/;
/** The clause that names the package, after any comments. */
const PACKAGE = /^(\s|\/\/.*\r?\n|\/\*([^*]|\*(?!\/))*\*\/)*package\s+[\p{L}\p{N}_]+/u;

export const goMarks: Marks = {
  grammars: [[/\.go$/, 'go']],
  blocks: ['block', 'statement_list'],
  clauses: ['expression_case', 'type_case', 'communication_case', 'default_case'],
  siteOf(node, parent) {
    if (!STATEMENT.test(node.type)) return null;
    if (parent.type === 'if_statement') return isField(parent, 'alternative', node) ? siteBefore(node, false) : null;
    if (parent.type !== 'labeled_statement') return parent.type === 'statement_list' ? siteBefore(node, true) : null;
    // A `goto` must pass the mark, and a `break` needs its label right before the loop.
    const namesLoop = new RegExp(`\\b(break|continue)\\s+${parent.childForFieldName('label')?.text}\\b`);
    return siteBefore(namesLoop.test(node.text) ? parent : node, true);
  },
  call: (file, index) => `refuterMark${file.id}(${index},${entryOf(file, index)})`,
  complete: (text, { id, count }) =>
    `${text.replace(PACKAGE, '$&;import (refuterAtomic "sync/atomic"; refuterSystem "syscall")')}
var refuterFired${id} [${count}]uint32
func refuterMark${id}(index int, entry string) {
	if refuterAtomic.LoadUint32(&refuterFired${id}[index]) == 0 {
		_ = refuterSystem.Mkdir(entry, 0700)
		refuterAtomic.StoreUint32(&refuterFired${id}[index], 1)
	}
}
`,
  outputs: NATIVE_OUTPUTS,
  checkers: ['gofmt', 'gofumpt', 'goimports', 'golangci-lint', 'golint', 'revive', 'staticcheck'],
};
