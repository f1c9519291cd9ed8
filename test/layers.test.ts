import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

/** The rows of the table in docs/architecture.md, top first. Each is a list of the names in its first cell. */
const LAYERS = readFileSync('docs/architecture.md', 'utf8')
  .split('## Folders')[1]
  .split('\n## ')[0]
  .split('\n')
  .filter((line) => line.startsWith('| `'))
  .map((row) => [...row.split('|')[1].matchAll(/`([\w.-]+)\/?`/g)].map(([, name]) => name));

const topOf = (path) => path.split('/')[0];
const depthOf = (path) => LAYERS.findIndex((names) => names.includes(topOf(path)));

const sources = readdirSync('src', { recursive: true })
  .filter((path) => path.endsWith('.ts') && !path.endsWith('.d.ts'))
  .map((path) => ({ path, text: readFileSync(join('src', path), 'utf8') }));

const imports = sources.flatMap(({ path, text }) =>
  [...text.matchAll(/(?:from |import\()'([^']+)'/g)].map(([, name]) => ({ path, name })),
);

test('the table of folders names exactly what src/ holds', () => {
  expect(LAYERS.flat().sort()).toEqual([...new Set(sources.map(({ path }) => topOf(path)))].sort());
});

test('imports point down the table, and folders on one row do not import each other', () => {
  const own = imports
    .filter(({ name }) => name.startsWith('.') && name.endsWith('.ts'))
    .map(({ path, name }) => ({ path, target: join(dirname(path), name) }));
  const stray = own.filter(({ path, target }) => topOf(target) !== topOf(path) && depthOf(target) <= depthOf(path));
  expect(own.length).toBeGreaterThan(sources.length);
  expect(stray.map(({ path, target }) => `${path} imports ${target}`)).toEqual([]);
});

test('only github/ uses the Actions toolkit', () => {
  const users = imports
    .filter(({ name }) => /^@actions\/(?!workflow-parser|expressions)/.test(name))
    .map(({ path }) => topOf(path));
  expect(new Set(users)).toEqual(new Set(['github']));
});

test('no name is exported from two files', () => {
  const names = sources.flatMap(({ text }) =>
    [...text.matchAll(/^export (?:async )?(?:function\*?|class|interface|type|const) (\w+)/gm)].map(([, name]) => name),
  );
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});
