import { makeRepository } from './repository.ts';

const clamp = (body) => `export function clamp(value, low, high) {\n  return ${body};\n}\n`;

export const CLAMP = {
  original: clamp('Math.min(Math.max(value, low), high)'),
  /** Behaves as the original. */
  sound: clamp('Math.max(Math.min(value, high), low)'),
  /** Wrong for 0, which the suite does not try. */
  subtle: clamp('Math.min(Math.max(value || low, low), high)'),
  /** Fails the test "caps at the top". */
  broken: clamp('Math.max(value, low)'),
};

export const PROJECT = {
  'package.json': JSON.stringify({ name: 'sample', type: 'module', scripts: { test: 'node --test' } }),
  '.gitignore': 'node_modules\n',
  // Vendored code has no statements to count, so a test that is not about coverage pays for no marks and no mutants.
  '.gitattributes': '* linguist-vendored\n',
  'src/clamp.js': CLAMP.original,
  'test/clamp.test.js': `import assert from 'node:assert/strict';
import test from 'node:test';
import { clamp } from '../src/clamp.js';

test('keeps a value in range', () => assert.equal(clamp(5, 1, 9), 5));
test('caps at the top', () => assert.equal(clamp(12, 1, 9), 9));
`,
};

/** On base, these files have the sample project's changes measured. */
export const MEASURED = { '.gitattributes': '' };

/** Passes on the original, and fails on the subtle change. */
export const ZERO_PROBE = {
  files: [
    {
      path: 'probe.js',
      content: `import assert from 'node:assert/strict';
import { clamp } from './src/clamp.js';
assert.equal(clamp(0, -5, 5), 0);
`,
    },
  ],
  command: 'node probe.js',
};

/** As `ZERO_PROBE`, with no start of Node, for a test that is not about the probe. */
export const SHELL_PROBE = { files: [], command: "! grep -q 'value || low' src/clamp.js" };

/** Reports the project's two tests as they would end, with no start of Node, for a test that is not about the runner. */
export const SHELL_TESTS = [
  'echo 1..2; echo ok 1 - keeps a value in range',
  'grep -q Math.min src/clamp.js || { echo not ok 2 - caps at the top; exit 1; }',
  'echo ok 2 - caps at the top',
].join('; ');

/** True of every version of the file. */
export const QUOTE = { path: 'src/clamp.js', line: 1, quote: 'export function clamp(value, low, high) {' };

/** The sample project, with one commit `head` on top of `base`. */
export function sampleChange(changes, baseFiles = {}) {
  const repository = makeRepository({ ...PROJECT, ...baseFiles });
  return { ...repository, head: repository.commit(changes, 'Simplify clamp') };
}

/** The same files, in the folder `app`. */
export const inApp = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`app/${path}`, text]));
