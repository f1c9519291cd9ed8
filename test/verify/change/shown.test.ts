import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { notebookDiff } from '../../../src/verify/change/notebook.ts';
import { oneTestCommand } from '../../../src/verify/change/one-test.ts';
import { portionsOf } from '../../../src/verify/change/shown-diff.ts';
import { lineOfQuote } from '../../../src/verify/findings/evidence.ts';
import { call } from '../../stand-ins/model.ts';
import { propertyRuns } from '../../support/properties.ts';
import { CLAMP, sampleChange } from '../../support/sample-project.ts';
import { confirm, NO_SUITE, probe, verifiedHere } from '../../support/scripted.ts';

const notebook = (source, image, indent = 1) =>
  JSON.stringify({ cells: [{ cell_type: 'code', outputs: [{ data: { 'image/png': image } }], source }] }, null, indent);

describe('a notebook', () => {
  const [base, head] = ['a', 'b'].map((name) => notebook(['x = 1\n', `print("${name}")`], `IMAGE-${name}`));
  const line = head.split('\n').findIndex((text) => text.includes('print')) + 1;

  test('shows its sources alone, at their lines in the file, and can be quoted as shown', () => {
    expect(notebookDiff(base, head)).toBe(
      `${line - 1}\t # %% [code]\n${line - 1}\t x = 1\n\t-print("a")\n${line}\t+print("b")\n`,
    );
    expect(lineOfQuote('a.ipynb', head, 'x = 1\nprint("b")', 1)).toBe(line - 1);
  });

  test('may be new, on one line, with its source as one string', () => {
    expect(notebookDiff(null, notebook('a\nb', 'IMAGE', 0))).toBe('1\t+# %% [code]\n1\t+a\n1\t+b\n');
  });

  test('that is damaged is left to the plain diff', () => expect(notebookDiff(base, '{')).toBeNull());
});

test.each([
  ['uv run pytest -x tests', 'uv run pytest FILE::NAME'],
  ['ruff check && python -m pytest', 'python -m pytest FILE::NAME'],
  ['node --import tsx --test test/*.ts', "node --import tsx --test --test-name-pattern='NAME' FILE"],
  ['./mvnw -B verify', "./mvnw test -Dtest='CLASS#NAME'"],
  ['tsc && cross-env NODE_ENV=test nyc mocha', "NODE_ENV=test npx mocha FILE --grep 'NAME'"],
  ['DEBUG=1 python manage.py test', 'DEBUG=1 python manage.py test MODULE.CLASS.NAME'],
  ['tox -e py', '.tox/ENVIRONMENT/bin/python -m pytest PATH::NAME'],
  ['make check', null],
])('one test of %j runs with %j', (command, expected) => expect(oneTestCommand(command)).toBe(expected));

test('portions hold every character of every patch, in order and within their size', () => {
  const patch = fc.string({ unit: fc.constantFrom('a', 'b', '\n'), minLength: 1, maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(fc.array(patch), fc.integer({ min: 20, max: 400 }), (patches, size) => {
      const files = patches.map((text, index) => ({ file: { path: `f${index}` }, diff: text }));
      const portions = portionsOf(files, size);
      const diffs = portions.map(({ diff }) => diff.replace(/\[the diff of "f\d+" goes on\]\n/g, ''));
      expect(diffs.join('')).toBe(patches.join(''));
      expect(Math.max(...diffs.map(({ length }) => length))).toBeLessThanOrEqual(size);
      expect([...new Set(portions.flatMap(({ paths }) => paths))]).toEqual(files.map(({ file }) => file.path));
    }),
    propertyRuns,
  );
});

test('the verifier is shown how to work, what is left out, and all of a long sweep', async () => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  const change = sampleChange(
    {
      'src/clamp.js': CLAMP.subtle,
      'old.txt': null,
      'plot.ipynb': notebook(['plot()'], 'IMAGE'),
      'latin.py': Buffer.from('name = "café"\n', 'latin1'),
      'wide.cs': utf16('// wide\r\nint limit = 3;\r\n'),
      'wide.vb': utf16('Dim limit = 3\r\n'),
    },
    { 'old.txt': 'DELETED-TEXT', '.github/refuter-claims.md': '- Clamp never throws.\n' },
  );
  const evidence = [
    { path: 'latin.py', line: 1, quote: 'name = "caf\uFFFD"' },
    { path: 'wide.cs', line: 2, quote: 'int limit = 3;' },
    { path: 'plot.ipynb', line: 13, quote: 'plot()' },
  ];
  const command = `node -e "import('./src/clamp.js').then(({ clamp }) => { for (let n = -9000; n < 9000; n++) console.log(n, clamp(n, -5, 5)) })"`;
  const flags = [...NO_SUITE, '--setup-command', 'test -f old.txt'];
  const readDeleted = call('Bash', { command: `git show ${change.base}:old.txt` });
  const verifier = [probe({ command }), readDeleted, confirm({ evidence })];
  const { result, model } = await verifiedHere(change, { verifier }, flags);

  expect(result).toMatchObject({ verdict: 'CONFIRMED', evidence, unreviewed: ['wide.vb'] });
  const [{ task }, { last }, { last: deleted }] = model.turnsOf('verifier');
  for (const part of ['Setup succeeded on base', 'Setup failed on head', 'Clamp never throws.', 'deleted old.txt']) {
    expect(task).toContain(part);
  }
  expect(task).toMatch(/\n2\t\+ {2}return Math.min.*\n2\t\+int limit = 3;/s);
  expect(task).toMatch(/\ndiff --git a\/src\/clamp.js \S+\n@@ .+\n1\t export .+\n\t- {2}return /);
  expect(task).not.toMatch(/DELETED-TEXT|IMAGE/);
  expect(deleted).toContain('DELETED-TEXT');
  expect(last).toMatch(/17999 equal lines.*\n-0 0\n\+0 -5\n/s);
  expect(last.length).toBeLessThan(500);
});
