import { expect, test } from 'vitest';
import { IN_GIT, within } from '../ecosystems/planning.ts';
import { manifest } from './changes.ts';
import { playedSuite, playedTests } from './played-suite.ts';

/** A package whose tests know it by its name. */
function packageAt(folder, name, { one = 1, titles = ['is one', 'is still one'] } = {}) {
  const tests = Object.fromEntries(titles.map((title) => [title, "assert.equal(require('./a.js').one, 1)"]));
  return within(folder, {
    ...manifest({ name, scripts: { test: 'node --test' } }),
    'a.js': `exports.one = ${one};`,
    'a.test.js': playedTests(tests, `assert.equal(JSON.parse(read('package.json')).name, '${name}');`),
  });
}

const renaming = (...renamed) =>
  playedSuite(packageAt('prices', 'old-name'), { prices: null, ...packageAt(...renamed) }, IN_GIT);

test.each(['prices', 'libs/costs'])("a renamed package's tests go on in %s, with no question", async (folder) =>
  expect(await renaming(folder, 'new-name')).toMatchObject({ reason: 'intact', questions: [], runs: ['base', 'head'] }),
);

test('a move hides no broken test', async () =>
  expect((await renaming('costs', 'old-name', { one: 2 })).reason).toBe('broken'));

test('nor one that is dropped', async () => {
  const { questions } = await renaming('costs', 'old-name', { titles: ['is one'] });
  expect(questions.flatMap(({ tests }) => tests.map(({ name }) => name))).toContain('is still one');
});
