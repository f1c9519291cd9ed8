import { describe, expect, test } from 'vitest';
import { ECOSYSTEMS } from '../../../src/ecosystems/all.ts';
import { mutatedText, mutationsAt } from '../../../src/ecosystems/syntax/mutations.ts';
import { withSyntaxTree } from '../../../src/ecosystems/syntax/parse.ts';

const AROUND = {
  javascript: ['async function f() {\n', '\n}'],
  typescript: ['function f() {\n', '\n}'],
  tsx: ['function f() {\n', '\n}'],
  python: ['def f():\n    ', '\n'],
  go: ['package p\nfunc f() {\n', '\n}'],
  rust: ['fn f() {\n', '\n}'],
  java: ['class A { void f() {\n', '\n} }'],
  cpp: ['void f() {\nint a;\n', '\n}'],
};

const marksOf = (grammar) => ECOSYSTEMS.find(({ marks }) => marks?.grammars.some(([, name]) => name === grammar)).marks;

/** Each edit of a statement. Every mutant must still parse. */
async function editsOf(grammar, statement) {
  const [before, after] = AROUND[grammar];
  const text = before + statement + after;
  const span = { start: before.length, end: before.length + statement.length };
  const mutations = await withSyntaxTree(grammar, text, (root) => mutationsAt(marksOf(grammar), root, span));
  for (const mutation of mutations) {
    expect(await withSyntaxTree(grammar, mutatedText(marksOf(grammar), text, mutation), (root) => root.hasError)).toBe(
      false,
    );
  }
  return mutations.map(({ from, to }) => `${from} → ${to}`);
}

const IF_IN_C = ['a < b && ok → !(a < b && ok)', 'a < b && ok → a < b || ok', 'a < b → a <= b'];

test.each([
  ['javascript', 'if (a < b && ok) return 1;', IF_IN_C],
  ['javascript', 'if (!ok) { a += 1; } else if (b > c) d();', ['!ok → ok']],
  ['javascript', 'await save(a)', ['await save(a) → {}']],
  ['javascript', "const é = '😀', n = a * 3;", ['a * 3 → a / 3', '3 → 4']],
  ['javascript', 'return Math.log(a % b);', ['a % b → a * b']],
  ['typescript', 'const a: Map<1, true> = b === c;', ['b === c → b !== c']],
  ['tsx', 'return <p hidden={false}>{a >= b}</p>;', ['false → true', 'a >= b → a > b']],
  [
    'python',
    'if a < b and ok: return 1',
    ['a < b and ok → not (a < b and ok)', 'a < b and ok → a < b or ok', 'a < b → a <= b'],
  ],
  ['python', 'return a is not None', ['a is not None → a is None']],
  ['python', 'save(True)', ['save(True) → pass', 'True → False']],
  ['python', 'a -= b', ['a -= b → a += b']],
  ['go', 'if a < b && ok { return 1 }', IF_IN_C],
  ['go', 'save(true, 2)', ['save(true, 2) → {}', 'true → false', '2 → 3']],
  ['go', 'a += b', ['a += b → a -= b']],
  ['rust', 'if a < b && ok { return 1; }', IF_IN_C],
  ['rust', 'save(true, 2)?;', ['save(true, 2)?; → {}', 'true → false', '2 → 3']],
  ['rust', 'a - b', ['a - b → a + b']],
  ['java', 'if (a < b && ok) return 1;', IF_IN_C],
  ['java', 'items.add(true, 2);', ['items.add(true, 2); → {}', 'true → false', '2 → 3']],
  ['cpp', 'if (a < b && ok) return 1;', IF_IN_C],
  ['cpp', 'save(true, 2);', ['save(true, 2); → {}', 'true → false', '2 → 3']],
])('%s: %s', async (grammar, statement, expected) => {
  expect(await editsOf(grammar, statement)).toEqual(expected);
});

describe('there is no mutant', () => {
  test.each([
    ['javascript', 'console.log(a + 1);'],
    ['javascript', 'if (a > 1) { this.auditLogger.info(a); }'],
    ['javascript', "return 'a' + b + c;"],
    ['javascript', 'const twice = (n) => n * 2;'],
    ['javascript', 'await sleep(100);'],
    ['python', 'logging.warning("%d", a + 1)'],
    ['python', 'print(a + 1)'],
    ['python', 'assert a > 1'],
    ['go', 'if a > 1 { log.Printf("%d", a+1) }'],
    ['go', 'a := make([]int, 0, 10)'],
    ['rust', 'if a > 1 { info!("{}", a); }'],
    ['rust', 'if let Some(a) = b { c(); }'],
    ['java', 'System.out.println(a + 1);'],
    ['java', 'LOG.info("{}", a + 1);'],
    ['cpp', 'std::cerr << a + 1 << std::endl;'],
    ['cpp', 'fprintf(stderr, "%d", a + 1);'],
  ])('in %s: %s', async (grammar, statement) => {
    expect(await editsOf(grammar, statement)).toEqual([]);
  });
});

test.each([
  ['javascript', 'if (a < low) return low;', 'a < low → a > low'],
  ['javascript', 'return a >= b ? a : b;', 'a >= b → a < b'],
  ['python', 'return -a if a < 0 else a', 'a < 0 → a > 0'],
  ['go', 'if a > high {\n\ta = high\n}', 'a > high → a < high'],
  ['javascript', 'if (a < low) return null;', 'a < low → a <= low'],
])('a boundary is moved only where that can matter, in %s: %s', async (grammar, statement, edit) => {
  expect(await editsOf(grammar, statement)).toContain(edit);
});

test('a Python mutant never has the size of its source, so no .pyc can stand in for it', () => {
  expect(mutatedText(marksOf('python'), 'a + b', { index: 0, from: 'a + b', to: 'a - b' })).toBe('a - b\n');
  expect(mutatedText(marksOf('python'), 'a <= b', { index: 0, from: 'a <= b', to: 'a < b' })).toBe('a < b');
});
