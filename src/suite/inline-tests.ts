// Tests that live in a source file cannot be run over the other side's source, so their text is compared instead.
import type { InlineEdit } from './observation.ts';

const RUST_TEST = /^([ \t]*)#\[(?:\w+::)?(?:rs)?test\b[\s\S]*?\bfn (\w+)(?:.*\}[ \t]*$|[\s\S]*?^\1\})/gm;
const RUST_EXAMPLE = /^[ \t]*\/\/[/!] *```[\s\S]*?^[ \t]*\/\/[/!] *```/gm;
const PYTHON_EXAMPLE = /^[ \t]*>>> .*(?:\n(?![ \t]*(?:"""|'''|$)).*)*/gm;
const VITEST_BLOCK = /^if \(import\.meta\.vitest\)[\s\S]*/gm;
/** Added lines only check more, unless one of them ends the test early or changes what counts as a pass. */
const ENDS_EARLY = /\b(return|should_panic|ignore|no_run|skip|SKIP)\b/;

export const EXAMPLES = 'the examples and in-source tests';

/** The tests within a source file, by name. Those that have no name of their own stand together under `EXAMPLES`. */
export function inlineTests(path: string, source: string): Map<string, string> {
  const text = source.replaceAll('\r\n', '\n');
  const tests = new Map<string, string>();
  const add = (name: string, code: string): void => void tests.set(name, [tests.get(name), code].join('\n').trim());
  const isRust = path.endsWith('.rs');
  if (isRust) for (const [code, , name = ''] of text.matchAll(RUST_TEST)) add(name, code);
  const unnamed = isRust ? RUST_EXAMPLE : path.endsWith('.py') ? PYTHON_EXAMPLE : VITEST_BLOCK;
  for (const [code] of text.matchAll(unnamed)) add(EXAMPLES, code);
  return tests;
}

/** Those of base's that head has dropped, or may have made to check less. */
export function inlineEdits(file: string, base: string, head: string): InlineEdit[] {
  const onHead = inlineTests(file, head);
  return [...inlineTests(file, base)].flatMap(([name, before]) => {
    const after = onHead.get(name) ?? null;
    return after !== null && keepsItsChecks(before, after) ? [] : [{ file, name, before, after }];
  });
}

function keepsItsChecks(before: string, after: string): boolean {
  const squeezed = (code: string): string => code.replace(/\s+/g, '').replace(/,(?=[)\]}])/g, '');
  if (squeezed(before) === squeezed(after)) return true;
  const wanted = before.split('\n').map(squeezed).filter(Boolean).reverse();
  for (const line of after.split('\n')) {
    if (squeezed(line) === wanted.at(-1)) wanted.pop();
    else if (ENDS_EARLY.test(line) || line.includes('/*')) return false;
  }
  return wanted.length === 0;
}

/** Whether a test's full name ends in that of its function. */
export function endsIn({ name }: { name: string }, ownName: string): boolean {
  return name === ownName || name.endsWith(`::${ownName}`);
}
