import { expect, test } from 'vitest';
import { manifest } from './changes.ts';
import { played, playedTests, SOUND } from './played-suite.ts';

function newCache() {
  const entries = new Map();
  return { entries, read: async (key) => entries.get(key) ?? null, write: async (key, text) => entries.set(key, text) };
}

test("base's run serves the next change to the same base, but not another command, time zone or variable", async () => {
  const cache = newCache();
  const runs = async (change, settings, env) => (await played(change, {}, { cache, settings, env })).runs;
  expect(await runs(SOUND)).toEqual(['base', 'head']);
  expect(await runs({ ...SOUND, 'README.md': '' })).toEqual(['head']);
  expect(await runs(SOUND, { testCommand: 'node --test' })).toContain('base');
  expect(await runs(SOUND, {}, { TZ: 'Asia/Tokyo' })).toContain('base');
  for (const DAY of ['1', '2']) expect(await runs(SOUND, { testEnv: 'DAY' }, { DAY })).toContain('base');
});

test('it does not blame head for what has come to fail on base too', async () => {
  const cache = newCache();
  const expiring = { 'test/day.test.js': playedTests({ expires: 'assert.equal(day, 1)' }) };
  await played(SOUND, expiring, { cache, globals: { day: 1 } });
  expect([...cache.entries.values()]).toEqual([expect.stringContaining('expires')]);
  const later = await played(SOUND, expiring, { cache, globals: { day: 2 } });
  expect([later.reason, later.lists]).toEqual(['not-tested', { notTested: ['expires'] }]);
});

test("it is not written where base holds head's dependencies", async () => {
  const cache = newCache();
  const needing = (left) => manifest({ scripts: { test: 'node --test' }, dependencies: { left } });
  const options = { cache, settings: { setupCommand: 'none' }, ignored: { 'node_modules/left/index.js': '' } };
  const { runs } = await played(needing('2'), needing('1'), options);
  expect([runs, cache.entries.size]).toEqual([['base', 'head'], 0]);
});
