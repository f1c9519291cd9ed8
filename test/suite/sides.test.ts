import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { folderCache } from '../../src/core/cache.ts';
import { makeRepository, temporaryFolder } from '../support/repository.ts';
import { CLAMP, PROJECT, sampleChange } from '../support/sample-project.ts';
import {
  BROKEN,
  DIRECT,
  editedTests,
  IN_SHELL,
  manifest,
  OLD_FAILURE,
  ONE_PROCESS,
  SOUND,
  shellTests,
} from './changes.ts';
import { nodeTests, suiteOf } from './suite-of.ts';

const CAPS = { broken: ['caps at the top'] };
const ON_BUILD = {
  '.gitignore': 'dist\nnode_modules\n',
  ...shellTests({ fine: 'true', 'caps at the top': 'grep -q Math.min dist/clamp.js' }),
};
const BUILDS = manifest({ scripts: { test: 'node --test', build: 'mkdir -p dist && cp src/clamp.js dist' } });
const needing = (left) => manifest({ scripts: { test: 'node --test' }, dependencies: { left } });

function withIgnored(change, files) {
  change.write(files);
  return change;
}

describe('each side builds', () => {
  test('where the workspace has dependencies, and nobody ran the build', async () => {
    const change = withIgnored(sampleChange(BROKEN, { ...ON_BUILD, ...BUILDS }), { 'node_modules/left/index.js': '' });
    expect((await suiteOf(change, IN_SHELL)).lists).toEqual(CAPS);
  });

  test("where the workspace holds another commit's build", async () => {
    const change = sampleChange(BROKEN, { ...ON_BUILD, ...BUILDS });
    change.git('checkout', '--quiet', change.base);
    change.write({ 'node_modules/left/index.js': '', 'dist/clamp.js': CLAMP.sound });
    expect((await suiteOf(change, IN_SHELL)).lists).toEqual(CAPS);
  });

  test("only an earlier step knows the build, so base's failures show nothing", async () => {
    const change = withIgnored(sampleChange(BROKEN, ON_BUILD), { 'dist/clamp.js': CLAMP.broken });
    const { reason, lists } = await suiteOf(change, IN_SHELL);
    expect([reason, lists]).toEqual(['not-tested', { notTested: ['caps at the top'] }]);
    expect((await suiteOf(change, { ...IN_SHELL, setupCommand: 'cp src/clamp.js dist' })).lists).toEqual(CAPS);
  });

  test('a side borrows the dependencies that it shares with the workspace', async () => {
    const uses = { 'src/clamp.js': `import 'left';\n${CLAMP.sound}`, 'docs/requirements.txt': 'sphinx' };
    const change = withIgnored(sampleChange(uses, needing('file:gone.tgz')), { 'node_modules/left/index.js': '' });
    expect((await suiteOf(change)).reason).toBe('intact');
  });
});

describe("base's cached run", () => {
  function newCache() {
    const folder = temporaryFolder();
    return { cache: folderCache({ XDG_CACHE_HOME: folder }), isEmpty: () => readdirSync(folder).length === 0 };
  }

  test('serves the next change to the same base, but not another command, time zone or variable', async () => {
    const { cache } = newCache();
    const change = sampleChange(SOUND, shellTests({ fine: 'true' }));
    const env = { HOME: temporaryFolder() };
    const runs = async (next, settings, more) =>
      (await suiteOf(next, settings, { cache, env: { ...env, ...more } })).runs;
    expect(await runs(change, IN_SHELL)).toEqual(['base', 'head']);
    expect(await runs({ ...change, head: change.commit({ 'README.md': '' }) }, IN_SHELL)).toEqual(['head']);
    expect(await runs(change, { testCommand: 'sh test/all.sh' })).toContain('base');
    expect(await runs(change, IN_SHELL, { TZ: 'Asia/Tokyo' })).toContain('base');
    for (const DAY of ['1', '2'])
      expect(await runs(change, { ...IN_SHELL, testEnv: 'DAY' }, { DAY })).toContain('base');
  });

  test('does not blame head for what has come to fail on base too', async () => {
    // One entry serves every key, as if the day were something that no key can hold.
    const { read, write } = newCache().cache;
    const cache = { read: () => read('one'), write: (_, text) => write('one', text) };
    const change = sampleChange(SOUND, shellTests({ fine: 'true', expires: 'test "$DAY" = 1' }));
    const [settings, HOME] = [{ ...IN_SHELL, testEnv: 'DAY' }, temporaryFolder()];
    await suiteOf(change, settings, { cache, env: { HOME, DAY: '1' } });
    expect(await read('one')).toContain('expires');
    const later = await suiteOf(change, settings, { cache, env: { HOME, DAY: '2' } });
    expect([later.reason, later.lists]).toEqual(['not-tested', { notTested: ['expires'] }]);
  });

  test.each([
    ["holds head's dependencies", { setupCommand: 'none' }, needing('2')],
    ['has no sandbox', { sandbox: 'none', setupCommand: 'none' }, SOUND],
  ])('is not written where base %s', async (_, settings, changes) => {
    const { cache, isEmpty } = newCache();
    const change = withIgnored(sampleChange(changes, needing('1')), { 'node_modules/left/index.js': '' });
    const suite = await suiteOf(change, { ...ONE_PROCESS, ...settings }, { cache });
    expect([suite.runs, isEmpty()]).toEqual([['base', 'head'], true]);
  });
});

describe('head-reports', () => {
  const REPORTS = { '.gitignore': 'reports\n', 'test/other.test.js': nodeTests({ other: '' }) };
  function reported(changes, cases, base = {}) {
    const xml = Object.entries(cases).map(
      ([name, inner]) => `<testcase classname="test" name="${name}">${inner}</testcase>`,
    );
    const change = withIgnored(sampleChange(changes, { ...REPORTS, ...base }), {
      'reports/1.xml': `<testsuite>${xml.join('')}</testsuite>`,
    });
    return suiteOf(change, { ...DIRECT, headReports: 'reports/*.xml' });
  }
  const [GREEN, FAILURE] = [
    { other: '', 'keeps a value in range': '', 'caps at the top': '' },
    '<failure message="no"/>',
  ];

  test('a green report costs no run, and the comment says whose word it is', async () => {
    const suite = await reported(SOUND, GREEN);
    expect(suite).toMatchObject({
      reason: 'intact',
      runs: [],
      facts: { total: 3, notices: [expect.stringContaining('head-reports'), expect.stringContaining('name no files')] },
    });
  });

  test('its failures are run on both sides', async () => {
    const suite = await reported(
      BROKEN,
      { ...GREEN, 'caps at the top': FAILURE, 'has always failed': FAILURE },
      OLD_FAILURE,
    );
    expect([suite.reason, suite.lists]).toEqual(['broken', { ...CAPS, notTested: ['has always failed'] }]);
  });

  test('so are the tests that the change edits', async () => {
    const suite = await reported({ ...BROKEN, ...editedTests('1, 9), 9)', '1, 9), 12)') }, GREEN);
    expect(suite.lists).toEqual({ rewritten: ['caps at the top'] });
  });

  test('an added helper may be loaded by any test, so the whole suite runs', async () => {
    const suite = await reported({ ...BROKEN, 'src/setupTests.js': '' }, GREEN);
    expect(suite.lists).toEqual(CAPS);
  });

  test('a failure that the sandbox cannot find is no pass', async () => {
    const suite = await reported(SOUND, { ...GREEN, 'logs in with a browser': FAILURE });
    expect([suite.reason, suite.lists]).toEqual(['not-tested', { notTested: ['logs in with a browser'] }]);
  });

  test('nor is one that the sandbox skips', async () => {
    const skipped = {
      'test/db.test.js': "import test from 'node:test';\ntest('saves a row', { skip: true }, () => {});",
    };
    const suite = await reported(SOUND, { ...GREEN, 'saves a row': FAILURE }, skipped);
    expect([suite.reason, suite.lists]).toEqual(['not-tested', { notTested: ['saves a row'] }]);
  });

  test('nor is one that passes in the sandbox', async () => {
    const suite = await reported(SOUND, { ...GREEN, other: FAILURE });
    expect([suite.reason, suite.lists]).toEqual(['not-tested', { notTested: ['other'] }]);
  });

  test("a report's paths may start at the project's folder", async () => {
    const inApi = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`api/${path}`, text]));
    const repository = makeRepository({ ...inApi(PROJECT), '.gitignore': 'junit.xml' });
    const change = withIgnored(
      { ...repository, head: repository.commit(inApi(BROKEN)) },
      {
        'junit.xml': `<testsuite><testcase name="keeps a value in range"/><testcase name="caps at the top" file="test/clamp.test.js">${FAILURE}</testcase></testsuite>`,
      },
    );
    const suite = await suiteOf(change, { headReports: 'junit.xml' });
    expect([suite.reason, suite.lists]).toEqual(['broken', CAPS]);
  });

  test('a missing report is no pass', async () => {
    const missing = suiteOf(sampleChange(SOUND), { headReports: 'reports/*.xml' });
    await expect(missing).rejects.toMatchObject({
      reason: 'tests-unreadable',
      message: expect.stringContaining('no file matches'),
    });
  });
});
