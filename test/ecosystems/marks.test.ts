import { structuredPatch } from 'diff';
import { describe, expect, test } from 'vitest';
import { languageOf } from '../../src/ecosystems/all.ts';
import { changedStatements } from '../../src/ecosystems/syntax/changed-statements.ts';
import { withMarks } from '../../src/ecosystems/syntax/marks.ts';

function statementsOf(path, base, head) {
  const hunks = structuredPatch(path, path, base, head, '', '', { context: 3 }).hunks.map((hunk) => ({
    header: `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    lines: hunk.lines.map((line) => ({ sign: line[0] })),
  }));
  return changedStatements({ base, head }, hunks, languageOf(path));
}

const changedLines = async (...change) => (await statementsOf(...change)).map(({ line }) => line);

/** Each sample is a new file as it is to be marked: what stands between « and » is added, and M is the mark. */
const marksAs = (path, samples) =>
  test.each(samples)('%s', async (sample) => {
    const text = sample.replace(/«.*?»/g, '');
    const sites = (await statementsOf(path, '', text)).map(({ site }) => site);
    expect(withMarks(text, sites, { call: () => 'M' }, {})).toBe(sample.replace(/[«»]/g, ''));
  });

describe('JavaScript', () => {
  marksAs('a.jsx', [
    '#!/usr/bin/env node\n"use strict";\nimport a from "a";\nconst b = require("b").c;\nlet d;\n«M;»a();',
    '«M;»if (a) «{M;»b();«}» else «{M;»if (c) «{M;»d()«}}»',
    '«M;»export const f = (a) => «(M,»(b) => «(M,»({ a, b })«))»;',
    'function f() { «M;»outer: for (let i = 0; i < 1; i++) «{M;»continue outer;«}» }',
    '«M;»switch (a) { case 1: «M;»b(); default: { «M;»break; } }',
    'try { «M;»a() } catch { «M;»throw b } finally { «M;»c() }',
    'class A extends B { c = 1; constructor() { «M;»super(); } static { «M;»d(); } }',
    '«M;»const é = "😀", A = () => «(M,»<b onClick={() => «(M,»c()«)»}>ü</b>«)»;\r\n«M;»é();\r\n',
    '«M;»export default { a: 1 };\nexport { b } from "b";\nexport function c() {}',
  ]);
  marksAs('a.ts', [
    'interface A { b(): void }\ntype C = 1;\ndeclare const d: 1;\nenum E { F }\nfunction g(): void;',
    'namespace A { «M;»export const b: C = <C>d; }',
  ]);
  marksAs('a.tsx', ['«M;»const A = <T,>(b: T) => «(M,»<i>{b}</i>«)»;']);
});

describe('Python', () =>
  marksAs('a.py', [
    '"""Doc."""\nfrom __future__ import annotations\nimport a\nb: int\n«M;»c: int = 1',
    '@a\ndef f():\n    """Doc."""\n    global b\n    «M;»return 1\ndef g(): ...\nclass C: pass',
    'if « (M,(»a«))[1]»: «M;»b(); «M;»c()\nelif« (M,(»(d := 1)«))[1]»: pass\nelse: «M;»raise e',
    'for a in « (M,(»1, 2«))[1]»:\n    while « (M,(»a«))[1]»: «M;»break',
    'with « (M,(»a()«))[1]» as b, c: pass\nwith (« (M,(»d«))[1]» as e, f): pass\nwith (« (M,(»g«))[1]», h): pass',
    'match « (M,(»a«))[1]»:\n    case 1: «M;»del b',
    '«M;»f = lambda a: « (M,(»a + 1«))[1]»',
    'if TYPE_CHECKING:\n    A = int\nT = TypeVar("T")\nB: TypeAlias = int\nC = Union[int, str]',
  ]));

describe('Go', () =>
  marksAs('a.go', [
    'package a\nimport "b"\ntype C int\nvar d = 1\nvar e = func() { «M;»f() }',
    'package a\nfunc f() { «M;»if b := 1; b > 0 { «M;»b++ } else «{M;»if c { «M;»return }«}» }',
    'package a\nfunc f() { «M;»for i := 0; i < 1; i++ { «M;»defer g() }; «M;»var h = 1; const j = 1 }',
    'package a\nfunc f() { «M;»switch b := c.(type) { case int: «M;»go g(); default: «M;»d <- b } }',
    'package a\nfunc f() { «M;»select { case b := <-c: «M;»_ = b } }',
    'package a\nfunc f() {\n«M;»outer:\nfor { «M;»break outer }\nagain:\n«M;»g()\n«M;»goto again\n}',
  ]));

describe('Rust', () =>
  marksAs('a.rs', [
    'use a::b;\nconst C: u8 = { 1 };\nfn f() -> u8 { «M;»let d = 1; let e; /* c */ «M;»d }',
    'fn f() { «M;»match a { 1 => «{M;»b()«}», 2 => { «M;»c() } _ => () } }',
    'fn f() { «M;»if a { «M;»b(); } else «{M;»if c { unsafe { «M;»d() } }«}» }',
    'fn f() { «M;»a.map(|b| «{M;»b + 1«}»); «M;»println!("{}", c) }',
    'fn f() { «#[cfg(windows)]M;»#[allow(x)] #[cfg(windows)] a(); }',
    '#[cfg(test)]\nmod tests { fn a() { b(); } }\n/// Doc.\n#[tokio::test]\n#[ignore]\nasync fn c() { d(); }',
  ]));

describe('Java', () =>
  marksAs('A.java', [
    'import a.B;\nclass A { int c = 1; static { «M;»d(); } void e() { int f; «M;»int g = 1; } }',
    'class A { A() { super();«M;» } A(int b) { this(c(), «(M?b:»b«)»); } }',
    'class A { void f() { «M;»b: for (int c = 0; ; ) «{M;»if (d) «{M;»break b;«}}» } }',
    'class A { void f() { «M;»switch (b) { case 1 -> «{M;»c();«}» default -> «{M;»throw d;«}» } } }',
    'class A { int f() { «M;»return switch (b) { case 1 -> «{M;yield »2;«}» default -> { «M;»yield 3; } }; } }',
    'class A { void f() { «M;»b(c -> «{M;return »c + 1«;}», d -> e(«(M?d:»d«)»), () -> g()); } }',
  ]));

describe('C and C++', () => {
  const declared = (at) => `«int refuter_${at} __attribute__((unused))=M;»`;
  marksAs('a.c', [
    `int a = 1;\nMACRO(b);\nint f(void) { int c; ${declared(42)}int d = 1; static int e = 1; «M;»return d; }`,
    'void f() { «M;»if (a) «{M;»b();«}» else «{M;»for (int c = 0; ; ) ;«}»\nout: «{M;»d();«}» }',
    'void f() { «M;»switch (a) { case 1: «M;»b(); default: «M;»break; }\n#ifdef C\n«M;»d();\n#endif\n}',
    'API(char *) f(int a)\n{\n«M;»EACH(b, a)\n{\n«M;»c();\n}\n«M;»return 0;\n}',
  ]);
  marksAs('a.hpp', [
    'class API A { public: int b = 1; int f() const { «M;»return b; } };',
    'template <class T> void f(T a) { «M;»for (auto b : a) «{M;»g([&] { «M;»throw b; });«}» }',
  ]);
});

test.each([
  ['a.rs', 'const fn f() -> u8 { 1 }', 'const fn'],
  ['a.rs', 'macro_rules! a { () => { 1 } }', 'macro'],
  ['a.rs', 'cfg_if! { fn f() {} }', 'macro'],
  ['a.c', '#define MAX(a, b) (a > b ? a : b)\n', 'macro'],
  ['a.c', 'void f() {\n#pragma omp parallel for\nfor (;;) {}\n}', 'pragma'],
  ['a.cc', 'constexpr int f() { return 1; }', 'constexpr'],
  ['a.js', 'function f( {{ = ;\n', 'parsed'],
])('no mark can stand in %s: %s', async (path, text, why) => {
  expect((await statementsOf(path, '', text)).map(({ site }) => site.why)).toEqual([expect.stringContaining(why)]);
});

test('what a language adds for its marks keeps the number of each line', async () => {
  const file = { id: 0, count: 1, folder: '/marks', port: 1 };
  for (const [path, text] of Object.entries({
    'a.js': '#!/bin/node\nlast()',
    'a.py': '# coding: utf-8\nlast()',
    'a.go': '// The package b.\n/* package c */\npackage a // d\nfunc f() { last() }',
    'a.rs': '#![no_std]\nfn f() { last() }',
    'A.java': 'package a;\nclass A { void f() { last(); } } // b',
    'a.c': '#define _GNU_SOURCE\nvoid f() { last(); }',
  })) {
    const sites = (await statementsOf(path, '', text)).map(({ site }) => site);
    const marked = withMarks(text, sites, languageOf(path).marks, file).replace(/^.*#line 1\n/s, '');
    expect(marked.split('\n')[text.split('\n').length - 1]).toMatch(/.{8}last\(\)/);
  }
});

describe('which statements a change touches', () => {
  test.each([
    ['a.js', 'f(a, b);\n', 'f(\n  a, // one\n  b,\n)\n'],
    ['a.js', "if (a) f('b');\n", 'if (a) {\n  f("b");\n}\n'],
    ['a.jsx', 'f(<b>one two</b>);\n', 'f(<b>\n  one\n  two\n</b>);\n'],
    [
      'a.ts',
      'function f(a) {\n  const b = g(a).c;\n}\n',
      'function f<T>(a?: T): void {\n  const b: B = (g<T>(a) as C)!.c;\n}\n',
    ],
    ['a.py', 'def f(a, b=1):\n  c = 1\n', 'def f(a: int, b: int = 1) -> None:\n    """Doc."""\n    c: int = 1  # d\n'],
    ['a.go', 'package a\nfunc f() {\n\tg(1)\n}\n', 'package a\r\nfunc f() {\r\n\tg( /* one */ 1)\r\n}\r\n'],
    ['a.js', 'a();\nb();\nc();\n', 'a();\nc();\n'],
  ])('none, where %s only changes in layout, comments or types, or loses one: %s', async (...change) => {
    expect(await changedLines(...change)).toEqual([]);
  });

  const far = '  // ...\n'.repeat(9);
  test.each([
    ['the innermost', 'a.js', 'if (a) {\n  f(\n    1,\n  );\n}\n', 'if (a) {\n  f(\n    2,\n  );\n}\n', [2]],
    ['one that loses a line', 'a.js', 'f(\n  1,\n  2,\n);\n', 'f(\n  1,\n);\n', [1]],
    ['a condition alone', 'a.c', 'void f() {\nif (a)\ng();\n}\n', 'void f() {\nif (!a)\ng();\n}\n', [2]],
    ['a new guard alone', 'a.js', 'function f(a) {\n  g();\n}\n', 'function f(a) {\n  h();\n  g();\n}\n', [2]],
    ['a new case alone', 'a.js', 'switch (a) {\n}\n', 'switch (a) {\n  case 1:\n    f();\n}\n', [3]],
    ['a new else alone', 'a.py', 'if a:\n  f()\n', 'if a:\n  f()\nelse:\n  g()\n', [4]],
    [
      'the first after a default',
      'a.py',
      `def f(a=1):\n${far}  g()\n  h()\n`.replaceAll('//', '#'),
      `def f(a=2):\n${far}  g()\n  h()\n`.replaceAll('//', '#'),
      [11],
    ],
    ['one that moves', 'a.js', `a();\n${far}b();\n`, `${far}b();\na();\n`, [11]],
    ['one that leaves a block', 'a.py', 'if a:\n  f()\n  g()\n', 'if a:\n  f()\ng()\n', [3]],
    ['other precedence', 'a.js', 'f((a + b) * c);\n', 'f(a + b * c);\n', [1]],
    ['a tuple', 'a.py', 'f((a))\n', 'f((a,))\n', [1]],
    ['a space in a string', 'a.py', 'f("a\\n b")\n', 'f("a\\n  b")\n', [1]],
    ['a format', 'a.py', 'f"{a:.2f}".x\n', 'f"{a:.3f}".x\n', [1]],
  ])('%s', async (_, path, base, head, lines) => expect(await changedLines(path, base, head)).toEqual(lines));

  test('a statement knows whether loading its file runs it', async () => {
    const statements = await statementsOf('a.js', '', 'const f = () =>\n  g();\nif (h) {\n  i();\n}\n');
    expect(statements.map(({ inFunction }) => inFunction)).toEqual([false, true, false, false]);
  });
});
