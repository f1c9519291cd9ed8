import { expect, test } from 'vitest';
import { makeRepository } from '../support/repository.ts';
import { nodeTests, suiteOf } from './suite-of.ts';

const tests = (name, titles) =>
  nodeTests(
    Object.fromEntries(titles.map((title) => [title, 'assert.equal(one, 1)'])),
    `import { one } from '${name}';`,
  );

/** A package whose tests import it by its name. */
const packageAt = (folder, name, { one = 1, titles = ['is one', 'is still one'] } = {}) => ({
  [`${folder}/package.json`]: JSON.stringify({
    name,
    type: 'module',
    exports: './a.js',
    scripts: { test: 'node --test' },
  }),
  [`${folder}/a.js`]: `export const one = ${one};`,
  [`${folder}/a.test.js`]: tests(name, titles),
});

function renaming(...renamed) {
  const repository = makeRepository(packageAt('prices', 'old-name'));
  return suiteOf({ ...repository, head: repository.commit({ prices: null, ...packageAt(...renamed) }) });
}

test.each(['prices', 'libs/costs'])("a renamed package's tests go on in %s, with no question", async (folder) =>
  expect(await renaming(folder, 'new-name')).toMatchObject({ reason: 'intact', questions: [], runs: ['base', 'head'] }),
);

test('a move hides no broken test', async () =>
  expect((await renaming('costs', 'old-name', { one: 2 })).reason).toBe('broken'));

test('nor one that is dropped', async () => {
  const { questions } = await renaming('costs', 'old-name', { titles: ['is one'] });
  expect(questions.flatMap(({ tests }) => tests.map(({ name }) => name))).toContain('is still one');
});
