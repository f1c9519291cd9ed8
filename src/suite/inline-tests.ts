// Tests that live in a source file cannot be run over the other side's source, so their text is compared instead.
import { ecosystemsOf } from '../ecosystems/all.ts';
import type { InlineEdit } from './observation.ts';

/** Added lines only check more, unless one of them ends the test early or changes what counts as a pass. */
const ENDS_EARLY = /\b(return|should_panic|ignore|no_run|skip|SKIP)\b/;

export const EXAMPLES = 'the examples and in-source tests';

/** The tests within a source file, by name. Those that have no name of their own stand together under `EXAMPLES`. */
export function inlineTests(path: string, source: string): Map<string, string> {
  const text = source.replaceAll('\r\n', '\n');
  const tests = new Map<string, string>();
  for (const pattern of ecosystemsOf(path).flatMap((each) => each.inlineTests ?? [])) {
    for (const { 0: code, groups } of text.matchAll(pattern)) {
      const name = groups?.name ?? EXAMPLES;
      tests.set(name, [tests.get(name), code].join('\n').trim());
    }
  }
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
