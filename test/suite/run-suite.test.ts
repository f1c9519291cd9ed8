import { describe, expect, test } from 'vitest';
import { Unfinished } from '../../src/core/errors.ts';
import { makeRepository } from '../support/repository.ts';
import { inApp, PROJECT, sampleChange } from '../support/sample-project.ts';
import {
  BROKEN,
  DIRECT,
  IMPORT,
  IN_SHELL,
  OLD_FAILURE,
  ONE_PROCESS,
  SOUND,
  script,
  shellTests,
  tapChange,
} from './changes.ts';
import { names, nodeTests, startCounter, suiteOf } from './suite-of.ts';

describe('failures that name no test', () => {
  const IN_NODE = { test: null, 'test/all.js': nodeTests({ fine: '', old: 'assert.fail()' }) };
  const PASSING = { one: 'true', other: 'true' };

  test.each([
    ['a later step, behind an old failure', 'node test/all.js && test -f lint', IN_NODE, 0],
    [
      'an earlier step, where base has an old failure',
      'test -f lint && bash test/all.sh',
      shellTests({ ...PASSING, old: 'false' }),
      2,
    ],
    ['the first of two lines', 'test -f lint\nbash test/all.sh', shellTests(PASSING), 0],
  ])('%s', async (_, testCommand, base, keptFromRunning) => {
    const { status, facts } = await suiteOf(sampleChange({ lint: null }, { ...base, lint: '' }), {
      testCommand,
      knownFailures: 'old',
    });
    expect(status).toEqual({ kind: 'broken', summary: expect.stringContaining('no single test is to blame') });
    expect([facts.broken, facts.notTested.length]).toEqual([[], keptFromRunning]);
  });

  test('a script that swallows the exit code hides no failure', async () => {
    const { reason, facts } = await suiteOf(sampleChange(BROKEN), { testCommand: 'node test/clamp.test.js || true' });
    expect([reason, names(facts.broken)]).toEqual(['broken', ['caps at the top']]);
  });

  test('red on both sides, with no report, is unreadable', async () => {
    const { status } = await suiteOf(sampleChange(SOUND), { testCommand: 'no-such-runner' });
    expect(status.problem).toEqual({ reason: 'tests-unreadable', message: expect.stringContaining('not found') });
  });

  test('a command that fails once is flaky', async () => {
    const tries = await startCounter();
    const suite = await suiteOf(sampleChange({ busy: '' }, { 'once.sh': `[[ ! -f busy || ${tries} != 1 ]]` }), {
      testCommand: 'bash once.sh',
      network: 'host',
    });
    expect([suite.reason, suite.lists]).toEqual(['intact', { flaky: ['bash once.sh'] }]);
  });

  test('a command that exits 0 with no report is intact, with no counts', async () => {
    const suite = await suiteOf(sampleChange(SOUND), { testCommand: 'echo ok' });
    expect(suite).toMatchObject({ reason: 'intact', facts: { total: null, failed: null, skipped: null } });
  });

  test('such a command answers for its edited tests too', async () => {
    const change = sampleChange(
      { value: '2', 'test/check.sh': 'grep 2 value' },
      { value: '1', 'test/check.sh': 'grep 1 value' },
    );
    expect((await suiteOf(change, { testCommand: 'sh test/check.sh' })).questions).toMatchObject([
      { kind: 'rewritten' },
    ]);
  });

  test.each([0, 1])('a run that exits %i halfway, after an old failure, is no pass', async (status) => {
    const tests = nodeTests({ old: 'assert.fail()', later: 'clamp(1, 1, 1)', last: '' }, IMPORT);
    const change = sampleChange(
      { 'src/clamp.js': `export const clamp = () => process.exit(${status});` },
      { 'test/all.js': tests },
    );
    expect(['broken', 'not-tested', 'tests-unreadable']).toContain(
      (await suiteOf(change, { testCommand: 'node test/all.js', knownFailures: 'old' })).reason,
    );
  });
});

describe("base's run cannot finish", () => {
  test('a change that deletes tests needs a ruling', async () => {
    const change = sampleChange({ 'test/stop': null, 'test/old.test.js': null }, { ...OLD_FAILURE, 'test/stop': '' });
    const { questions } = await suiteOf(change, { testCommand: 'test ! -f test/stop && node --test' });
    expect(questions).toMatchObject([{ needsRuling: true }]);
  });

  test('a change that only mends the source passes, and says so', async () => {
    const suite = await suiteOf(sampleChange({ 'src/new/a.js': '' }), {
      testCommand: 'test -d src/new && node --test',
    });
    expect(suite).toMatchObject({ reason: 'intact', facts: { notices: [expect.stringContaining('did not finish')] } });
  });
});

describe('no tests', () => {
  test('a project that did not finish is named, though another is broken', async () => {
    const gem = { 'gem/Gemfile': '', 'gem/lib/a.rb': 'A = 1', 'gem/spec/a_spec.rb': '' };
    const tests = { ...script(IN_SHELL.testCommand), ...shellTests({ caps: 'grep -q Math.min src/clamp.js' }) };
    const { status } = await suiteOf(sampleChange({ ...BROKEN, 'gem/lib/a.rb': 'A = 2' }, { ...gem, ...tests }));
    expect(status).toMatchObject({ kind: 'broken', others: [{ reason: 'no-tests' }] });
  });

  test('a touched project with no known command blocks, though another passes', async () => {
    const gem = { 'gem/Gemfile': '', 'gem/lib/a.rb': 'A = 1', 'gem/spec/a_spec.rb': '' };
    const { status } = await suiteOf(sampleChange({ ...SOUND, 'gem/lib/a.rb': 'A = 2' }, gem));
    expect(status.problem).toEqual({
      reason: 'no-tests',
      message: expect.stringMatching(/^In gem: .*projects setting/),
    });
  });

  test.each([
    ['none is left', { 'test/clamp.test.js': null }, DIRECT],
    ['all are skipped', { 'test/clamp.test.js': "import test from 'node:test'; test.skip('later');" }, ONE_PROCESS],
    ['the test script no longer runs them', script('echo fine'), {}],
  ])('%s', async (_, changes, settings) => {
    const { reason, lists } = await suiteOf(sampleChange(changes), settings);
    expect([reason, lists]).toEqual(['no-tests', { removed: ['keeps a value in range', 'caps at the top'] }]);
  });

  test('no command is known', async () => {
    const repository = makeRepository({ 'README.md': '' });
    expect(await suiteOf(repository)).toMatchObject({ reason: 'no-tests', runs: [], facts: { command: null } });
  });

  test('test-command none runs nothing', async () => {
    expect(await suiteOf(sampleChange(BROKEN), { testCommand: 'none' })).toMatchObject({ reason: 'off', runs: [] });
  });
});

describe('reporters', () => {
  test("when they change the outcome, the plain command's stands", async () => {
    const picky = { 'test/env.test.js': nodeTests({ 'has no options': 'assert(!process.env.NODE_OPTIONS)' }) };
    expect(await suiteOf(sampleChange(picky), DIRECT)).toMatchObject({
      reason: 'intact',
      failureLog: null,
      facts: { broken: [], notices: expect.arrayContaining([expect.stringContaining('reporters')]) },
    });
  });

  test('and a test that fails without them too is not called flaky', async () => {
    const suite = await suiteOf(sampleChange(BROKEN), {
      testCommand: 'node test/clamp.test.js && test -z "$NODE_OPTIONS"',
    });
    expect([suite.reason, suite.facts.flaky]).toEqual(['broken', []]);
  });

  test('so it does on base', async () => {
    const change = sampleChange({ ok: null }, { ok: '' });
    expect((await suiteOf(change, { testCommand: 'test -z "$NODE_OPTIONS" -a -f ok' })).reason).toBe('broken');
  });

  test.each([
    ['one name twice', 'not ok - a\nok - a', 'not ok - a\nnot ok - a', { broken: ['a'], preexisting: ['a'] }],
    ['a failure that moves between namesakes', 'not ok - a\nok - a', 'ok - a\nnot ok - a', { broken: ['a'] }],
    ['a namesake before an old failure', 'not ok - a', 'ok - a\nnot ok - a', { preexisting: ['a'] }],
  ])('TAP needs none: %s', async (_, base, head, lists) => {
    const stream = (points) => `TAP version 13\n${points}\nok - b\n1..${points.split('\n').length + 1}\n`;
    expect(
      (await suiteOf(tapChange(stream(base), stream(head)), { testCommand: 'cat tap', knownFailures: 'a' })).lists,
    ).toEqual(lists);
  });
});

describe('test-reports', () => {
  const PASSING = '<testsuite><testcase name="a"/></testsuite>';
  const withReport = (testCommand, files, testReports = 'out/*.xml') =>
    suiteOf(sampleChange(SOUND, files), { testCommand, testReports });

  test('flakyFailure is labelled flaky, and refutes nothing', async () => {
    const xml = '<testsuite><testcase name="a"><flakyFailure/></testcase></testsuite>';
    const suite = await withReport('mkdir out; cp given out/r.xml', { given: xml });
    expect(suite).toMatchObject({ reason: 'intact', facts: { flaky: [{ name: 'a' }], total: 1 } });
  });

  test.each([
    ['stale', 'true', /wrote no file/],
    ['empty', ': > out/r.xml', /out\/r\.xml is empty/],
    ['truncated', 'head -c 31 given > out/r.xml', /truncated/],
    ['truncated, beside a whole one', 'cp given out/a.xml; head -c 31 given > out/r.xml', /truncated/],
    ['a link out of the copy', 'ln -sf /etc/hostname out/r.xml', /wrote no file/],
    ['a pipe', 'rm out/r.xml; mkfifo out/r.xml', /wrote no file/],
  ])('a report that is %s is never a pass', async (_, command, message) => {
    const { status } = await withReport(command, { given: PASSING, 'out/r.xml': PASSING });
    expect(status.problem).toMatchObject({ reason: 'tests-unreadable', message: expect.stringMatching(message) });
  });

  test('a report that is written again with the same content and time is fresh', async () => {
    const suite = await withReport('cp -p out/r.xml x; cp -p x out/r.xml', { 'out/r.xml': PASSING }, './out/r.xml');
    expect(suite).toMatchObject({ reason: 'intact', facts: { total: 1 } });
  });

  test('a report past the limit is refused', async () => {
    const { status } = await withReport('mkdir out; truncate -s 65M out/r.xml', {});
    expect(status.problem).toMatchObject({ reason: 'too-large', message: expect.stringContaining('64 MB') });
  });
});

describe('limits', () => {
  test.each([
    ['hangs', { testCommand: 'sleep 600', timeoutMinutes: 0.01 }, 'timeout', /timeout-minutes/],
    ['floods', { testCommand: 'yes $(printf %01000d 0)' }, 'too-large', /256 MB/],
    [
      'spawns without end',
      { testCommand: 'for n in $(seq 3000); do sleep 60 & done; wait' },
      'too-large',
      /1024 processes/,
    ],
    [
      'reports tests without end',
      { testCommand: 'echo 1..300000; yes ok | head -300000' },
      'too-large',
      /250,000 tests/,
    ],
  ])('a suite that %s is told which limit it passed', async (_, settings, reason, message) => {
    const { status } = await suiteOf(sampleChange(SOUND), settings);
    expect(status.problem).toMatchObject({ reason, message: expect.stringMatching(message) });
  });

  test("an aborted run ends with the signal's reason", async () => {
    const signal = AbortSignal.abort(new Unfinished('timeout', 'Out of time.'));
    const { status } = await suiteOf(sampleChange(SOUND), {}, { signal });
    expect(status.problem).toEqual({ reason: 'timeout', message: 'Out of time.' });
  });
});

describe('places', () => {
  test('a project in a subfolder', async () => {
    const repository = makeRepository(inApp(PROJECT));
    const change = { ...repository, head: repository.commit(inApp(BROKEN)) };
    expect(names((await suiteOf(change, { ...ONE_PROCESS, workingDirectory: 'app' })).facts.broken)).toEqual([
      'caps at the top',
    ]);
  });

  test('without the sandbox, where each copy has a path of its own', async () => {
    const { facts } = await suiteOf(sampleChange({ 'test/bad.test.js': '{{' }, OLD_FAILURE), {
      ...DIRECT,
      sandbox: 'none',
      knownFailures: 'test/old.test.js',
    });
    expect([names(facts.broken), names(facts.preexisting)]).toEqual([['test/bad.test.js'], ['has always failed']]);
  });
});

describe('one commit', () => {
  test.each([
    ['with a failure that repeats', BROKEN, ONE_PROCESS, 'broken', ['caps at the top']],
    ['with no tests', { 'test/clamp.test.js': null }, DIRECT, 'no-tests', []],
  ])('%s', async (_, files, settings, reason, broken) => {
    const suite = await suiteOf(makeRepository({ ...PROJECT, ...files }), settings);
    expect([suite.reason, names(suite.facts.broken)]).toEqual([reason, broken]);
  });

  test('whose command fails', async () => {
    expect((await suiteOf(makeRepository(PROJECT), { testCommand: 'exit 1' })).reason).toBe('broken');
  });
});
