// What real test commands come to. All run on one pair of sides, where the change deletes the file `lint`.
import { beforeAll, describe, expect, test } from 'vitest';
import { runTests } from '../../src/suite/run/run-tests.ts';
import { makeRepository } from '../support/repository.ts';
import { sidesOf } from '../support/sides.ts';
import { shellTests } from './changes.ts';
import { playedSuite } from './played-suite.ts';
import { names, nodeTests } from './suite-of.ts';

const IS_BASE = "fs.existsSync('lint')";
const PASSING_REPORT = '<testsuite><testcase name="a"/></testsuite>';
const inShell = (tests) => shellTests(tests)['test/all.sh'];
const BASE = {
  lint: '',
  'fine.sh': inShell({ one: 'true', other: 'true' }),
  'old.sh': inShell({ one: 'true', other: 'true', old: 'false' }),
  'old.mjs': nodeTests({ fine: '', old: 'assert.fail()' }),
  'breaks.mjs': nodeTests({ fine: '', breaks: `assert(${IS_BASE})` }),
  'exits.mjs': nodeTests({ old: 'assert.fail()', later: `${IS_BASE} || process.exit(+process.argv[2])`, last: '' }),
  'picky.mjs': nodeTests({ 'has no options': `if (!${IS_BASE}) assert(!process.env.NODE_OPTIONS)` }),
  given: PASSING_REPORT,
  'out/r.xml': PASSING_REPORT,
};
const CHANGE = { lint: null };

let sides = null;
beforeAll(async () => {
  const repository = makeRepository(BASE);
  sides = await sidesOf(repository, { base: repository.base, head: repository.commit(CHANGE) });
});

/** These commands leave nothing to chance, so a run that is asked for again is not made again. */
function suiteUnder(testCommand, settings = {}, change = CHANGE) {
  const made = new Map();
  function runOnce({ name }, target, options) {
    const key = JSON.stringify([name, options.select, options.skip ?? [], options.isUnhooked]);
    if (!made.has(key)) made.set(key, runTests(sides[name], target, options));
    return made.get(key);
  }
  return playedSuite(BASE, change, { settings: { testCommand, ...settings }, runTests: runOnce });
}

describe('failures that name no test', () => {
  test.each([
    ['a later step, behind an old failure', 'node old.mjs && test -f lint', 0],
    ['an earlier step, where base has an old failure', 'test -f lint && bash old.sh', 2],
    ['the first of two lines', 'test -f lint\nbash fine.sh', 0],
  ])('%s', async (_, command, keptFromRunning) => {
    const { status, facts } = await suiteUnder(command, { knownFailures: 'old' });
    expect(status).toEqual({ kind: 'broken', summary: expect.stringContaining('no single test is to blame') });
    expect([facts.broken, facts.notTested.length]).toEqual([[], keptFromRunning]);
  });

  test('a script that swallows the exit code hides no failure', async () => {
    const { reason, facts } = await suiteUnder('node breaks.mjs || true');
    expect([reason, names(facts.broken)]).toEqual(['broken', ['breaks']]);
  });

  test('red on both sides, with no report, is unreadable', async () => {
    const { status } = await suiteUnder('no-such-runner');
    expect(status.problem).toEqual({ reason: 'tests-unreadable', message: expect.stringContaining('not found') });
  });

  test('a command that exits 0 with no report is intact, with no counts', async () => {
    const suite = await suiteUnder('echo ok');
    expect(suite).toMatchObject({ reason: 'intact', facts: { total: null, failed: null, skipped: null } });
  });

  test.each([0, 1])('a run that exits %i halfway, after an old failure, is no pass', async (status) => {
    const { reason } = await suiteUnder(`node exits.mjs ${status}`, { knownFailures: 'old' });
    expect(['broken', 'not-tested', 'tests-unreadable']).toContain(reason);
  });
});

describe('reporters', () => {
  test("when they change the outcome, the plain command's stands", async () =>
    expect(await suiteUnder('node --test picky.mjs')).toMatchObject({
      reason: 'intact',
      failureLog: null,
      facts: { broken: [], notices: expect.arrayContaining([expect.stringContaining('reporters')]) },
    }));

  test('and a test that fails without them too is not called flaky', async () => {
    const suite = await suiteUnder('node breaks.mjs && test -z "$NODE_OPTIONS"');
    expect([suite.reason, suite.facts.flaky]).toEqual(['broken', []]);
  });

  test('so it does on base', async () =>
    expect((await suiteUnder('test -z "$NODE_OPTIONS" -a -f lint')).reason).toBe('broken'));

  test.each([
    ['one name twice', 'not ok - a\nok - a', 'not ok - a\nnot ok - a', { broken: ['a'], preexisting: ['a'] }],
    ['a failure that moves between namesakes', 'not ok - a\nok - a', 'ok - a\nnot ok - a', { broken: ['a'] }],
    ['a namesake before an old failure', 'not ok - a', 'ok - a\nnot ok - a', { preexisting: ['a'] }],
  ])('TAP needs none: %s', async (_, base, head, lists) => {
    const print = (points) => `echo 'TAP version 13\n${points}\nok - b\n1..${points.split('\n').length + 1}'`;
    const suite = await suiteUnder(`test -f lint && ${print(base)} || ${print(head)}`, { knownFailures: 'a' });
    expect(suite.lists).toEqual(lists);
  });
});

describe('test-reports', () => {
  const withReport = (command, testReports = 'out/*.xml') => suiteUnder(command, { testReports });

  test('flakyFailure is labelled flaky, and refutes nothing', async () => {
    const xml = '<testsuite><testcase name="a"><flakyFailure/></testcase></testsuite>';
    const suite = await withReport(`echo '${xml}' > out/r.xml`);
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
    const { status } = await withReport(command);
    expect(status.problem).toMatchObject({ reason: 'tests-unreadable', message: expect.stringMatching(message) });
  });

  test('a report that is written again with the same content and time is fresh', async () => {
    const suite = await withReport('cp -p out/r.xml x; cp -p x out/r.xml', './out/r.xml');
    expect(suite).toMatchObject({ reason: 'intact', facts: { total: 1 } });
  });

  test('a report past the limit is refused', async () => {
    const { status } = await withReport('truncate -s 65M out/r.xml');
    expect(status.problem).toMatchObject({ reason: 'too-large', message: expect.stringContaining('64 MB') });
  });
});

describe('one commit', () => {
  test.each([
    ['with no tests', 'node --test', 'no-tests'],
    ['whose command fails', 'exit 1', 'broken'],
  ])('%s', async (_, command, reason) => {
    const suite = await suiteUnder(command, {}, null);
    expect([suite.reason, suite.facts.broken]).toEqual([reason, []]);
  });

  test('that reports tests without end is told which limit it passed', async () => {
    const { status } = await suiteUnder('echo 1..300000; yes ok | head -300000', {}, null);
    expect(status.problem).toMatchObject({ reason: 'too-large', message: expect.stringContaining('250,000 tests') });
  });
});
