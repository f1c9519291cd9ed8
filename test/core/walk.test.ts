import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesBelow, walk } from '../../src/core/walk.ts';
import { temporaryFolder, writeFiles } from '../support/repository.ts';

test('a walk goes in order, as deep as it is told, and lists a link without following it', async () => {
  const [root, outside] = [temporaryFolder(), temporaryFolder()];
  writeFiles(root, { z: '', 'a/b/c': '', 'a/d': '', 'a/node_modules/e': '' });
  writeFiles(outside, { secret: '' });
  symlinkSync(outside, join(root, 'link'));
  const top = [];
  for await (const entry of walk(root, { depth: 1 })) top.push(entry);
  expect(top).toEqual([
    { path: 'link', isFile: false },
    { path: 'z', isFile: true },
  ]);
  expect(await filesBelow(root, { skip: ['node_modules'] })).toEqual(['a/b/c', 'a/d', 'z']);
  expect(await filesBelow(root, { depth: 2 })).toEqual(['a/d', 'z']);
  expect(await filesBelow(join(root, 'missing'))).toEqual([]);
});
