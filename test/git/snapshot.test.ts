import { expect, test } from 'vitest';
import { refuterJson } from '../support/command-line.ts';
import { makeRepository } from '../support/repository.ts';

test('the same working tree is the same commit at any time, so that its shards can be merged', async () => {
  const { root, write } = makeRepository({ 'README.md': 'Sample' });
  write({ '.github/refuter-claims.md': '- It holds.' });
  const head = async () => (await refuterJson(['audit', '--test-command', 'none'], { cwd: root })).result.head;
  const first = await head();
  // Git counts whole seconds.
  await new Promise((resolve) => setTimeout(resolve, 1000));
  expect(await head()).toBe(first);
});
