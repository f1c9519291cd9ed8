import { expect, test } from 'vitest';
import { sortFiles } from '../../src/suite/sort-files.ts';

/** The list that an edit to the first of these files lands in. */
async function listOf(files, status = 'modified') {
  const [path] = Object.keys(files);
  const lines = Object.entries(files).flatMap(([path, all]) => all.split('\n').map((text) => ({ path, text })));
  const tree = { read: async (path) => files[path], linesWith: async () => lines };
  const subject = {
    repository: { tree: () => tree },
    sides: { base: {}, head: {} },
    plan: { editedScripts: [] },
    files: [{ path, basePath: path, status, kind: 'text' }],
  };
  const sorted = await sortFiles(subject, { path: '', testFiles: { base: [], head: [] } }, []);
  return Object.keys(sorted).find((list) => sorted[list].length > 0);
}

test.each([
  ['sources', { 'src/helpers.js': '', 'src/cart/total.js': "import { round } from '../helpers.js';" }],
  ['sources', { 'src/helpers.ts': '', 'src/cart/total.ts': "import { round } from '@/helpers';" }],
  ['sources', { 'shop/helpers.py': '', 'shop/cart/total.py': 'from ..helpers import rounded' }],
  ['sources', { 'cart/helpers.go': 'package cart' }],
  ['sources', { 'src/main/java/shop/PriceHelper.java': 'package shop;' }],
  ['sources', { 'src/cart/total.rs': 'text.parse().expect("a number")', 'src/cart.rs': 'mod total;' }],
  ['doubtful', { 'setup.js': '', 'src/start.js': "import './setup.js';" }],
  [
    'doubtful',
    { 'vitest.setup.js': '', 'vite.config.js': "test: { include: ['src'], setupFiles: 'vitest.setup.js' }" },
  ],
  ['doubtful', { 'internal/check/check.go': 'import (\n\t"fmt"\n\t"testing"\n)' }],
  ['doubtful', { 'src/testutil.rs': '', 'src/lib.rs': '#[cfg(test)]\nmod testutil;' }],
  ['doubtful', { 'src/testUtils.js': '', 'src/testUtils.test.js': "import './testUtils.js';" }],
  ['tests', { 'src/testUtils.js': '', 'src/cart.test.js': "import './testUtils.js';" }],
])('it is among the %s: %j', async (list, files) => {
  expect(await listOf(files)).toBe(list);
});

test('a file that a runner loads by its name belongs to the tests as soon as it is added', async () => {
  expect(await listOf({ 'src/setupTests.js': '' }, 'added')).toBe('tests');
});
