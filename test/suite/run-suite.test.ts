import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Unfinished } from '../../src/settings/errors.ts';
import { makeRepository } from '../support/repository.ts';
import { CLAMP, inApp, PROJECT, sampleChange } from '../support/sample-project.ts';
import { FAILS_ONCE, names, nodeTests, suiteOf, suiteOfCommit } from './suite-of.ts';

const SOUND = { 'src/clamp.js': CLAMP.sound };
const BROKEN = { 'src/clamp.js': CLAMP.broken };
const OLD_FAILURE = { 'test/old.test.js': nodeTests({ 'has always failed': 'assert.fail("old")' }) };
const IMPORT = "import { clamp } from '../src/clamp.js';";
const manifest = (fields) => ({ 'package.json': JSON.stringify({ type: 'module', ...fields }, null, 2) });
const script = (command) => manifest({ scripts: { test: command } });

describe('sorting', () => {
  test('a sound change costs one run', async () => {
    const suite = await suiteOf(sampleChange(SOUND));
    expect(suite).toMatchObject({ reason: 'intact', runs: ['head'], failureLog: null });
    expect(suite.facts).toMatchObject({ command: 'npm test', total: 2, failed: 0, skipped: 0, broken: [] });
  });

  test('a broken test is named apart from a preexisting failure', async () => {
    const { status, facts, failureLog } = await suiteOf(sampleChange(BROKEN, OLD_FAILURE));
    expect(status).toEqual({
      kind: 'broken',
      summary: '1 test failed twice in a row on head, and did not fail on base.',
    });
    expect(facts.broken).toEqual([{ name: 'caps at the top', message: expect.stringContaining('12 !== 9') }]);
    expect(names(facts.preexisting)).toEqual(['has always failed']);
    expect(facts).toMatchObject({ total: 3, failed: 2 });
    expect(readFileSync(failureLog, 'utf8')).toContain('caps at the top');
  });

  test('a preexisting failure alone is excused', async () => {
    const { reason, facts } = await suiteOf(sampleChange(SOUND, OLD_FAILURE));
    expect([reason, names(facts.preexisting)]).toEqual(['intact', ['has always failed']]);
  });

  test('a test that fails and then passes is flaky, and refutes nothing', async () => {
    const suite = await suiteOf(sampleChange(SOUND, { 'test/odd.test.js': nodeTests({ wobbles: FAILS_ONCE }) }));
    expect(suite).toMatchObject({ reason: 'intact', runs: ['head', 'head-rerun'], failureLog: null });
    expect(suite.facts.flaky).toEqual([{ name: 'wobbles', message: 'first time' }]);
  });

  test('a flaky test beside a preexisting failure refutes nothing', async () => {
    const { reason, facts } = await suiteOf(
      sampleChange({ 'test/odd.test.js': nodeTests({ wobbles: FAILS_ONCE }) }, OLD_FAILURE),
    );
    expect([reason, names(facts.flaky), names(facts.preexisting)]).toEqual([
      'intact',
      ['wobbles'],
      ['has always failed'],
    ]);
  });

  test('deleted and skipped tests are removed', async () => {
    const source = PROJECT['test/clamp.test.js'].replace("test('caps", "test.skip('caps");
    const change = sampleChange(
      { ...BROKEN, 'test/clamp.test.js': source, 'test/more.test.js': null },
      { 'test/more.test.js': nodeTests({ 'is deleted': '' }) },
    );
    const { reason, facts } = await suiteOf(change);
    expect([reason, names(facts.removed), facts.skipped]).toEqual(['intact', ['caps at the top', 'is deleted'], 1]);
  });

  test('an edited test script is listed, with the tests that it drops', async () => {
    const { reason, facts } = await suiteOf(sampleChange(script('echo fine')));
    expect(reason).toBe('no-tests');
    expect(facts).toMatchObject({ editedScripts: ['package.json'], total: null });
    expect(names(facts.removed)).toEqual(['keeps a value in range', 'caps at the top']);
  });

  test('a runner that the change tells to report elsewhere is taken at its exit code', async () => {
    const change = sampleChange(script('REFUTER_RUNNER=1 node --test --test-reporter=dot'));
    expect(await suiteOf(change)).toMatchObject({ reason: 'intact', facts: { total: null } });
  });

  test('nested tests carry the titles of their suites', async () => {
    const source = `import { describe, it } from 'node:test';
describe('outer', () => describe('inner', () => { it('fails', () => { throw new Error('no'); }); it.todo('later'); }));`;
    const { facts } = await suiteOf(sampleChange({ 'test/nested.test.js': source }));
    expect(facts).toMatchObject({ broken: [{ name: 'outer > inner > fails', message: 'no' }], total: 4, skipped: 1 });
  });
});

describe('proving tests', () => {
  const ZERO = { 'test/zero.test.js': nodeTests({ 'keeps zero': 'assert.equal(clamp(0, -5, 5), 0)' }, IMPORT) };

  test("fail on base's source", async () => {
    const suite = await suiteOf(sampleChange({ ...SOUND, ...ZERO }, { 'src/clamp.js': CLAMP.subtle }));
    expect(suite).toMatchObject({ reason: 'intact', runs: ['head', 'over-base'] });
    expect(suite.facts).toMatchObject({ proving: [{ name: 'keeps zero' }], passWithoutChange: false });
  });

  test('new tests that pass without the change are pointed out', async () => {
    const { facts } = await suiteOf(sampleChange({ ...SOUND, ...ZERO }));
    expect(facts).toMatchObject({ proving: [], passWithoutChange: true });
  });

  test('in a file that cannot load on base, they are the new ones', async () => {
    const source = `${PROJECT['test/clamp.test.js']}import { half } from '../src/half.js';
test('halves', () => assert.equal(half(4), 2));\n`;
    const change = sampleChange({ 'src/half.js': 'export const half = (n) => n / 2;', 'test/clamp.test.js': source });
    expect((await suiteOf(change)).facts).toMatchObject({ proving: [{ name: 'halves' }], passWithoutChange: false });
  });

  test('a new test that fails on both sources is broken, not excused', async () => {
    const { reason, facts } = await suiteOf(sampleChange({ ...SOUND, ...OLD_FAILURE }));
    expect([reason, names(facts.broken), facts.preexisting]).toEqual(['broken', ['has always failed'], []]);
  });

  test('binary fixtures go over with the tests', async () => {
    const reads = nodeTests({ reads: "assert.equal(fs.readFileSync('test/data.bin')[1], 255)" });
    const change = sampleChange({ ...SOUND, 'test/data.bin': Buffer.from([0, 255]), 'test/data.test.js': reads });
    expect((await suiteOf(change)).facts).toMatchObject({ proving: [], passWithoutChange: true });
  });
});

describe('failures that name no test', () => {
  test('a load error is named by its file, whose tests are not called removed', async () => {
    const { reason, facts } = await suiteOf(sampleChange({ 'src/clamp.js': 'export {{' }));
    expect([reason, names(facts.broken), facts.removed]).toEqual(['broken', ['test/clamp.test.js'], []]);
  });

  test('a later step of the script fails, though every test passes', async () => {
    const suite = await suiteOf(sampleChange({ lint: null }, { ...script('node --test && test -f lint'), lint: '' }));
    expect(suite).toMatchObject({ reason: 'broken', facts: { broken: [], total: 2, failed: 0 } });
  });

  test('a script that swallows the exit code hides no failure', async () => {
    const { reason, facts } = await suiteOf(sampleChange(BROKEN, script('node --test || true')));
    expect([reason, names(facts.broken)]).toEqual(['broken', ['caps at the top']]);
  });

  test('red on both sides is unreadable', async () => {
    expect((await suiteOf(sampleChange(SOUND), { testCommand: 'exit 1' })).reason).toBe('tests-unreadable');
  });

  test('a command that fails once is flaky', async () => {
    const testCommand = 'test -f ~/seen || { touch ~/seen; exit 1; }';
    const { reason, facts } = await suiteOf(sampleChange(SOUND), { testCommand });
    expect([reason, names(facts.flaky)]).toEqual(['intact', [testCommand]]);
  });

  test('a command that exits 0 with no report is intact, with no counts', async () => {
    const suite = await suiteOf(sampleChange(SOUND), { testCommand: 'echo ok' });
    expect(suite).toMatchObject({ reason: 'intact', facts: { total: null, failed: null, skipped: null } });
  });

  test('a crash that follows a preexisting failure is not excused', async () => {
    const tests = nodeTests({ old: 'assert.fail()', later: 'clamp(1, 1, 1)', last: '' }, IMPORT);
    const change = sampleChange(
      { 'src/clamp.js': 'export const clamp = () => process.exit(1);' },
      { 'test/all.js': tests },
    );
    expect((await suiteOf(change, { testCommand: 'node test/all.js' })).reason).toBe('tests-unreadable');
  });

  test('a run that exits 0 halfway is no pass', async () => {
    const change = sampleChange({ 'src/clamp.js': 'export const clamp = () => process.exit(0);' });
    const { status } = await suiteOf(change, { testCommand: 'node test/clamp.test.js' });
    expect(status.problem).toMatchObject({
      reason: 'tests-unreadable',
      message: expect.stringMatching(/exited before/),
    });
  });
});

describe('a file that passes with no test of its own', () => {
  test('is no pass when it has tests on base', async () => {
    const exits = { 'src/clamp.js': `${CLAMP.broken}\nprocess.exit(0);`, 'test/more.test.js': nodeTests({ more: '' }) };
    const { reason, facts } = await suiteOf(
      sampleChange(exits, { 'test/more.test.js': nodeTests({ more: 'assert(1)' }) }),
    );
    expect([reason, names(facts.removed)]).toEqual(['tests-unreadable', ['keeps a value in range', 'caps at the top']]);
  });

  test.each([
    ['a plain script', "import 'node:assert';", ['head']],
    ['a helper', "import 'node:test';", ['base', 'head']],
  ])('may be %s', async (_, source, runs) => {
    expect(await suiteOf(sampleChange(SOUND, { 'test/other.js': source }))).toMatchObject({ reason: 'intact', runs });
  });
});

describe('no tests', () => {
  test.each([
    ['none is found', { 'test/clamp.test.js': null }],
    ['all are skipped', { 'test/clamp.test.js': "import test from 'node:test'; test.skip('later');" }],
  ])('%s', async (_, changes) => {
    expect((await suiteOf(sampleChange(changes))).reason).toBe('no-tests');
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
  test.each([
    ['a reporter of its own', 'node --test --test-reporter=dot'],
    ['NODE_OPTIONS of its own', 'NODE_OPTIONS=--no-warnings node --test --test-reporter=dot'],
    ['a wrapper script', 'sh run.sh'],
  ])('a given command with %s gets names too', async (_, testCommand) => {
    const change = sampleChange(BROKEN, { 'run.sh': 'node --test --test-reporter=dot' });
    expect(names((await suiteOf(change, { testCommand })).facts.broken)).toEqual(['caps at the top']);
  });

  test("when a reporter changes the outcome, the plain command's stands", async () => {
    const picky = { 'test/env.test.js': nodeTests({ 'has no options': 'assert(!process.env.NODE_OPTIONS)' }) };
    expect(await suiteOf(sampleChange(picky))).toMatchObject({
      reason: 'intact',
      failureLog: null,
      facts: { broken: [], flaky: [{ name: 'has no options' }] },
    });
  });

  test('so it does on base', async () => {
    const change = sampleChange({ ok: null }, { ok: '' });
    expect((await suiteOf(change, { testCommand: 'test -z "$NODE_OPTIONS" -a -f ok' })).reason).toBe('broken');
  });

  test("a runner that a test starts is that test's own business", async () => {
    const spawns = nodeTests(
      {
        spawns:
          "spawnSync('node', ['--test', 'fixture.js'], { env: { ...process.env, NODE_TEST_CONTEXT: undefined } })",
      },
      "import { spawnSync } from 'node:child_process';",
    );
    const change = sampleChange({ 'test/spawn.test.js': spawns, 'fixture.js': nodeTests({ fails: 'assert.fail()' }) });
    expect(await suiteOf(change)).toMatchObject({ reason: 'intact', facts: { total: 3, failed: 0 } });
  });

  test('TAP on standard output needs none', async () => {
    const change = sampleChange({ tap: '1..2\nok 1 - a\nnot ok 2 - b\n' }, { tap: '1..2\nok 1 - a\nok 2 - b\n' });
    expect(names((await suiteOf(change, { testCommand: 'cat tap' })).facts.broken)).toEqual(['b']);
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

describe('setup', () => {
  test('failing on head alone is broken', async () => {
    const suite = await suiteOf(sampleChange({ needed: null }, { needed: '' }), { setupCommand: 'cat needed' });
    expect(suite).toMatchObject({ reason: 'broken', runs: [] });
    expect(readFileSync(suite.failureLog, 'utf8')).toContain('No such file');
  });

  test('a change may remove the build script', async () => {
    const building = manifest({ scripts: { test: 'node --test', build: 'true' } });
    expect((await suiteOf(sampleChange(script('node --test'), building))).reason).toBe('intact');
  });

  test('failing on both sides is setup-failed', async () => {
    expect((await suiteOf(sampleChange(SOUND), { setupCommand: 'false' })).reason).toBe('setup-failed');
  });

  test('failing once is forgiven', async () => {
    const setupCommand = 'test -f ~/seen || { touch ~/seen; exit 1; }';
    expect((await suiteOf(sampleChange(SOUND), { setupCommand })).reason).toBe('intact');
  });

  test('failing on base alone blocks only a head that needs comparing', async () => {
    const settings = { setupCommand: 'cat needed' };
    const deletes = { needed: '', 'test/old.test.js': null };
    expect((await suiteOf(sampleChange(deletes, OLD_FAILURE), settings)).reason).toBe('intact');
    expect((await suiteOf(sampleChange({ needed: '', ...BROKEN }), settings)).reason).toBe('setup-failed');
  });

  test('a failing reset-command is setup-failed', async () => {
    expect((await suiteOf(sampleChange(SOUND), { network: 'host', resetCommand: 'false' })).reason).toBe(
      'setup-failed',
    );
  });
});

describe('a base that is not really base', () => {
  function builtChange() {
    const tests = PROJECT['test/clamp.test.js'].replace('../src', '../dist');
    const change = sampleChange(BROKEN, { '.gitignore': 'dist\n', 'test/clamp.test.js': tests });
    change.write({ 'dist/clamp.js': CLAMP.broken });
    return change;
  }

  test("excuses nothing when it holds head's build", async () => {
    const { status } = await suiteOf(builtChange());
    expect(status.problem).toMatchObject({ reason: 'stale-base', message: expect.stringContaining('dist/') });
  });

  test('is mended by setup-command', async () => {
    const { facts } = await suiteOf(builtChange(), { setupCommand: 'cp src/clamp.js dist' });
    expect(names(facts.broken)).toEqual(['caps at the top']);
  });

  test("excuses nothing when it holds head's dependencies", async () => {
    const needing = (version) => manifest({ scripts: { test: 'node --test' }, dependencies: { left: version } });
    const change = sampleChange(needing('2.0.0'), { ...OLD_FAILURE, ...needing('1.0.0') });
    change.write({ 'node_modules/left/index.js': '' });
    expect((await suiteOf(change)).reason).toBe('stale-base');
  });
});

describe('a workspace that is not at head', () => {
  const IGNORED = { '.gitignore': 'dist\nnode_modules\n' };
  function fromBase(change, ignoredFiles) {
    change.git('checkout', '--quiet', change.base);
    change.write({ 'node_modules/left/index.js': '', ...ignoredFiles });
    return suiteOf(change);
  }

  test("does not lend head base's build", async () => {
    const change = sampleChange(BROKEN, {
      ...IGNORED,
      ...manifest({ scripts: { test: 'node --test', build: 'cp src/clamp.js dist' } }),
      'test/clamp.test.js': PROJECT['test/clamp.test.js'].replace('../src', '../dist'),
    });
    const { facts } = await fromBase(change, { 'dist/clamp.js': CLAMP.sound });
    expect(names(facts.broken)).toEqual(['caps at the top']);
  });

  test("does not lend head base's dependencies", async () => {
    const added = {
      ...manifest({ scripts: { test: 'node --test' }, dependencies: { right: 'file:right' } }),
      'right/package.json': '{ "name": "right", "main": "index.js" }',
      'right/index.js': '',
      'src/clamp.js': `import 'right';\n${CLAMP.sound}`,
    };
    expect((await fromBase(sampleChange(added, IGNORED))).reason).toBe('intact');
  });

  test("lends the dependencies that they share, whatever becomes of another language's", async () => {
    const uses = { 'src/clamp.js': `import 'left';\n${CLAMP.sound}`, 'docs/requirements.txt': 'sphinx' };
    const change = sampleChange(uses, {
      ...IGNORED,
      ...manifest({ scripts: { test: 'node --test' }, dependencies: { left: 'file:gone.tgz' } }),
    });
    expect((await fromBase(change)).reason).toBe('intact');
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
    const { status } = await suiteOf(sampleChange(SOUND), {}, signal);
    expect(status.problem).toEqual({ reason: 'timeout', message: 'Out of time.' });
  });
});

describe('places', () => {
  test('a project in a subfolder', async () => {
    const repository = makeRepository(inApp(PROJECT));
    const change = { ...repository, head: repository.commit(inApp(BROKEN)) };
    expect(names((await suiteOf(change, { workingDirectory: 'app' })).facts.broken)).toEqual(['caps at the top']);
  });

  test('without the sandbox, where each copy has a path of its own', async () => {
    const { facts } = await suiteOf(sampleChange({ 'test/bad.test.js': '{{' }, OLD_FAILURE), { sandbox: 'none' });
    expect([names(facts.broken), names(facts.preexisting)]).toEqual([['test/bad.test.js'], ['has always failed']]);
  });
});

describe('one commit', () => {
  test.each([
    ['that passes', {}, 'intact', []],
    ['with a flaky test', { 'test/odd.test.js': nodeTests({ wobbles: FAILS_ONCE }) }, 'intact', []],
    ['with a failure that repeats', BROKEN, 'broken', ['caps at the top']],
    ['whose command fails', script('exit 1'), 'broken', []],
    ['with no tests', { 'test/clamp.test.js': null }, 'no-tests', []],
  ])('%s', async (_, files, reason, broken) => {
    const suite = await suiteOfCommit(makeRepository({ ...PROJECT, ...files }));
    expect([suite.reason, names(suite.facts.broken)]).toEqual([reason, broken]);
  });
});
