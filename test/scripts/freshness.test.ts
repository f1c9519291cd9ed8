import { expect, test } from 'vitest';
import { hashSources, isFresh } from '../../scripts/freshness.mjs';
import { temporaryFolder, writeFiles } from '../support/repository.ts';

const SOURCES = { 'src/a/b.ts': 'b', 'agents/c.md': 'c', 'scripts/d.mjs': 'd', 'package-lock.json': '{}' };

test.each([...Object.keys(SOURCES).map((path) => [path, false]), ['src/new.ts', false], ['test/new.test.ts', true]])(
  'after an edit of %s, the bundle is fresh: %s',
  (path, fresh) => {
    const root = temporaryFolder();
    writeFiles(root, SOURCES);
    expect(isFresh('dist', root)).toBe(false);
    writeFiles(root, { 'dist/package.json': JSON.stringify({ sourcesHash: hashSources(root) }) });
    writeFiles(root, { [path]: 'edited' });
    expect(isFresh('dist', root)).toBe(fresh);
  },
);
