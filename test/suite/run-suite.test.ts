// The status of a suite as a whole.
import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { script } from './changes.ts';
import { BROKEN, CAPS, KEEPS, OLD_FAILURE, played, playedSuite, SOUND } from './played-suite.ts';

const under = (testCommand) => ({ settings: { testCommand } });

test('a command that fails once is flaky', async () => {
  let tries = 0;
  const options = { ...under('node once.js'), globals: { isFirstTry: () => ++tries === 1 } };
  const suite = await played({ busy: 'yes' }, { 'once.js': "assert(!read('busy') || !isFirstTry());" }, options);
  expect([suite.reason, suite.lists]).toEqual(['intact', { flaky: ['node once.js'] }]);
});

describe("base's run cannot finish", () => {
  test('a change that deletes tests needs a ruling', async () => {
    const base = { ...OLD_FAILURE, 'test/stop': 'yes', 'start.js': "assert(!read('test/stop'));" };
    const change = { 'test/stop': null, 'test/old.test.js': null };
    const { questions } = await played(change, base, under('node start.js && node --test'));
    expect(questions).toMatchObject([{ needsRuling: true }]);
  });

  test('a change that only mends the source passes, and says so', async () => {
    const suite = await played({ 'src/new.js': '' }, {}, under('node src/new.js && node --test'));
    expect(suite).toMatchObject({ reason: 'intact', facts: { notices: [expect.stringContaining('did not finish')] } });
  });
});

describe('no tests', () => {
  const GEM = { 'gem/Gemfile': '', 'gem/lib/a.rb': 'A = 1', 'gem/spec/a_spec.rb': '' };

  test('a project that did not finish is named, though another is broken', async () => {
    const { status } = await played({ ...BROKEN, 'gem/lib/a.rb': 'A = 2' }, GEM);
    expect(status).toMatchObject({ kind: 'broken', others: [{ reason: 'no-tests' }] });
  });

  test('a touched project with no known command blocks, though another passes', async () => {
    const { status } = await played({ ...SOUND, 'gem/lib/a.rb': 'A = 2' }, GEM);
    expect(status.problem).toEqual({
      reason: 'no-tests',
      message: expect.stringMatching(/^In gem: .*projects setting/),
    });
  });

  test.each([
    ['none is left', { 'test/clamp.test.js': null }],
    ['all are skipped', { 'test/clamp.test.js': "test.skip('later');" }],
    ['the test script no longer runs them', script('echo fine')],
  ])('%s', async (_, change) => {
    const { reason, lists } = await played(change);
    expect([reason, lists]).toEqual(['no-tests', { removed: [KEEPS, CAPS] }]);
  });

  test('no command is known', async () => {
    const suite = await playedSuite({ 'README.md': '' }, null);
    expect(suite).toMatchObject({ reason: 'no-tests', runs: [], facts: { command: null } });
  });

  test('test-command none runs nothing', async () =>
    expect(await played(BROKEN, {}, under('none'))).toMatchObject({ reason: 'off', runs: [] }));
});

test.each([
  ['output', /256 MB/],
  ['processes', /1024 processes/],
])('a suite that is stopped for its %s is told which limit it passed', async (stopped, message) => {
  const runTests = async () => ({ tests: null, commandFailed: false, stopped, durationMs: 100 });
  const { status } = await played(SOUND, {}, { runTests });
  expect(status.problem).toMatchObject({ reason: 'too-large', message: expect.stringMatching(message) });
});

describe('what the sandbox lacks', () => {
  test('a test that fails after a download was refused is no refutation, and the line to add is given', async () => {
    const refusal = 'To allow that, put this line in the settings: setup-hosts: stranger.test';
    const { status, lists } = await played(BROKEN, {}, { told: { refusal: async () => refusal } });
    expect(status.problem).toEqual({ reason: 'setup-failed', message: expect.stringContaining(refusal) });
    expect(lists).toEqual({ notTested: [CAPS] });
  });

  test('a test that fails on both sides, while a fixture is still a Git LFS pointer, is not tested', async () => {
    const { status } = await played(SOUND, OLD_FAILURE, { told: { missingContent: async () => ['fixture.bin'] } });
    expect(status.problem).toMatchObject({ reason: 'not-tested', message: expect.stringContaining('fixture.bin') });
  });

  test('a suite that needs Docker is shown the services to use', async () => {
    async function runTests(_side, _target, { log }) {
      writeFileSync(log, 'Error: Could not find a working container runtime strategy\n');
      return { tests: null, commandFailed: true, durationMs: 100 };
    }
    const { status } = await played({ 'compose.yml': 'services:\n  cache:\n    image: redis:7\n' }, {}, { runTests });
    expect(status.kind).toBe('unfinished');
    expect(status.problem.message).toMatch(/needs Docker.*`services: \{redis: \{image: redis, ports: \[6379\]\}\}`/);
  });
});

test('one commit with a failure that repeats is broken', async () => {
  const { reason, lists } = await played(null, BROKEN);
  expect([reason, lists]).toEqual(['broken', { broken: [CAPS] }]);
});
