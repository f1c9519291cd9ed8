// Each path through the suite once, with real git, the real sandbox and a real runner.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { folderCache } from '../../src/core/cache.ts';
import { Unfinished } from '../../src/core/errors.ts';
import { makeRepository, temporaryFolder } from '../support/repository.ts';
import { CLAMP, inApp, PROJECT, sampleChange } from '../support/sample-project.ts';
import { BROKEN, DIRECT, editedTests, IMPORT, IN_SHELL, manifest, SOUND, shellTests } from './changes.ts';
import { nodeTests, startCounter, suiteOf } from './suite-of.ts';

const [KEEPS, CAPS] = ['keeps a value in range', 'caps at the top'];
const FINE = shellTests({ fine: 'true' });

function withIgnored(change, files) {
  change.write(files);
  return change;
}

test('a sound change costs one run on each side, though it edits a workflow that is named for tests', async () => {
  const path = '.github/workflows/test.yml';
  const suite = await suiteOf(sampleChange({ ...SOUND, [path]: 'on: pull_request' }, { [path]: 'on: push' }));
  expect(suite).toMatchObject({ reason: 'intact', runs: ['base', 'head'], failureLog: null, questions: [] });
  expect(suite.facts).toMatchObject({ command: 'npm test', total: 2, failed: 0, skipped: 0, broken: [] });
});

test('a broken test is named apart from an old failure, in a project in a subfolder', async () => {
  const oldFailure = { 'test/old.test.js': nodeTests({ 'has always failed': 'assert.fail("old")' }) };
  const repository = makeRepository(inApp({ ...PROJECT, ...oldFailure }));
  const { status, facts, lists, failureLog } = await suiteOf(
    { ...repository, head: repository.commit(inApp(BROKEN)) },
    { ...DIRECT, workingDirectory: 'app', knownFailures: 'has always failed' },
  );
  expect(status.summary).toBe('1 test fails on head, and passes on base or is new.');
  expect(lists).toEqual({ broken: [CAPS], preexisting: ['has always failed'] });
  const [message, file] = [expect.stringContaining('12 !== 9'), 'app/test/clamp.test.js'];
  expect(facts.broken).toEqual([{ name: CAPS, message, file, log: 'logs/tests-head.log' }]);
  expect(facts).toMatchObject({ total: 3, failed: 2 });
  expect(readFileSync(failureLog, 'utf8')).toContain(CAPS);
});

test('without the sandbox, each copy has a path of its own, and nothing is cached', async () => {
  const folder = temporaryFolder();
  const base = { 'test/clamp.test.js': null, 'test/db.test.js': "import 'no-such-driver';" };
  const { lists } = await suiteOf(
    sampleChange({ 'test/bad.test.js': '{{' }, base),
    { ...DIRECT, sandbox: 'none', knownFailures: 'test/db.test.js' },
    { cache: folderCache({ XDG_CACHE_HOME: folder }) },
  );
  expect(lists).toEqual({ broken: ['test/bad.test.js'], preexisting: ['test/db.test.js'] });
  expect(readdirSync(folder)).toEqual([]);
});

test("base's run is cached for the next change", async () => {
  const options = { cache: folderCache({ XDG_CACHE_HOME: temporaryFolder() }), env: { HOME: temporaryFolder() } };
  const change = sampleChange(SOUND, FINE);
  expect((await suiteOf(change, IN_SHELL, options)).runs).toEqual(['base', 'head']);
  const next = { ...change, head: change.commit({ 'README.md': '' }) };
  expect((await suiteOf(next, IN_SHELL, options)).runs).toEqual(['head']);
});

test('a test that fails once, and never again, does not block', async () => {
  const tests = shellTests({ fine: 'true', slow: `[[ ! -f busy || ${await startCounter()} != 1 ]]` });
  const suite = await suiteOf(sampleChange({ busy: '' }, tests), { ...IN_SHELL, network: 'host' });
  expect([suite.reason, suite.lists, suite.failureLog]).toEqual(['intact', { flaky: ['slow'] }, null]);
});

describe("each side's tests run over the other's source", () => {
  test('so a test that the change breaks and skips is rewritten', async () => {
    const testCommand = 'node test/clamp.test.js';
    const change = sampleChange({ ...BROKEN, ...editedTests("test('caps", "test.skip('caps") });
    const { lists, questions } = await suiteOf(change, { testCommand });
    expect(lists).toEqual({ rewritten: [CAPS] });
    expect(questions).toMatchObject([
      { kind: 'rewritten', details: expect.stringContaining('12 !== 9'), rerun: { command: testCommand } },
    ]);
  });

  test('so tests that would still pass may go, and a new one proves the change only if it fails on base', async () => {
    const added = nodeTests(
      {
        'keeps zero': 'assert.equal(clamp(0, -5, 5), 0)',
        'reads a binary fixture': "assert.equal(fs.readFileSync('test/data.bin')[1], 255)",
      },
      IMPORT,
    );
    const change = sampleChange(
      {
        ...{ ...SOUND, ...editedTests("test('caps", "test.skip('caps"), 'test/more.test.js': null },
        ...{ 'test/new.test.js': added, 'test/data.bin': Buffer.from([0, 255]) },
      },
      { 'src/clamp.js': CLAMP.subtle, 'test/more.test.js': nodeTests({ 'is deleted': '' }) },
    );
    const { reason, lists, facts } = await suiteOf(change, DIRECT);
    expect([reason, facts.skipped]).toEqual(['intact', 1]);
    expect(lists).toEqual({ removed: [CAPS, 'is deleted'], proving: ['keeps zero'] });
  });
});

test('tests that vanish, though no test was edited, need a ruling', async () => {
  const change = sampleChange(
    { 'src/clamp.js': `${CLAMP.broken}\nprocess.exit(0);` },
    { 'test/more.test.js': nodeTests({ more: '' }) },
  );
  const { questions } = await suiteOf(change, DIRECT);
  expect(questions).toMatchObject([{ needsRuling: true, tests: [{ name: KEEPS }, { name: CAPS }] }]);
});

test('a failure in head-reports is looked for in the sandbox', async () => {
  const change = withIgnored(sampleChange(SOUND, { '.gitignore': 'reports\n' }), {
    'reports/1.xml': `<testsuite><testcase name="${KEEPS}"/><testcase name="${CAPS}"><failure/></testcase></testsuite>`,
  });
  const suite = await suiteOf(change, { ...DIRECT, headReports: 'reports/*.xml' });
  expect([suite.reason, suite.lists]).toEqual(['not-tested', { notTested: [CAPS] }]);
});

describe('each side builds', () => {
  const OF_BUILD = { fine: 'true', [CAPS]: 'grep -q Math.min dist/clamp.js' };
  const ON_BUILD = { '.gitignore': 'dist\nnode_modules\n', ...shellTests(OF_BUILD) };
  const BUILDS = manifest({
    scripts: { test: 'node --test', build: 'mkdir -p dist && cp src/clamp.js dist' },
    dependencies: { left: 'file:gone.tgz' },
  });

  test('with the dependencies of the workspace, where nobody ran the build, and no run mends the next', async () => {
    const tests = shellTests({ ...OF_BUILD, borrows: 'test -f node_modules/left/index.js', starts: 'sh src/cart.sh' });
    const change = sampleChange(
      { ...BROKEN, 'src/cart.sh': 'test -f ~/.cartrc || { touch ~/.cartrc; exit 1; }', 'docs/requirements.txt': 'a' },
      { ...ON_BUILD, ...BUILDS, ...tests, 'src/cart.sh': '' },
    );
    change.write({ 'node_modules/left/index.js': '' });
    expect((await suiteOf(change, IN_SHELL)).lists).toEqual({ broken: [CAPS, 'starts'] });
  });

  test("where the workspace holds another commit's build", async () => {
    const change = sampleChange(BROKEN, { ...ON_BUILD, ...BUILDS });
    change.git('checkout', '--quiet', change.base);
    change.write({ 'node_modules/left/index.js': '', 'dist/clamp.js': CLAMP.sound });
    expect((await suiteOf(change, IN_SHELL)).lists).toEqual({ broken: [CAPS] });
  });

  test("only an earlier step knows the build, so base's failures show nothing", async () => {
    const change = withIgnored(sampleChange(BROKEN, ON_BUILD), { 'dist/clamp.js': CLAMP.broken });
    const { reason, lists } = await suiteOf(change, IN_SHELL);
    expect([reason, lists]).toEqual(['not-tested', { notTested: [CAPS] }]);
    const built = await suiteOf(change, { ...IN_SHELL, setupCommand: 'cp src/clamp.js dist' });
    expect(built.lists).toEqual({ broken: [CAPS] });
  });
});

test('a setup that fails on head alone is broken', async () => {
  const suite = await suiteOf(sampleChange({ needed: null }, { needed: '' }), { setupCommand: 'cat needed' });
  expect(suite).toMatchObject({ reason: 'broken', runs: [] });
  expect(readFileSync(suite.failureLog, 'utf8')).toContain('No such file');
});

test('a failing reset-command is setup-failed', async () =>
  expect((await suiteOf(sampleChange(SOUND), { network: 'host', resetCommand: 'false' })).reason).toBe('setup-failed'));

describe('time', () => {
  test('a test that hangs on head alone is named', async () => {
    // It blocks the thread as a loop would, and leaves the processor to other tests.
    const hangs = `export function clamp(value, low, high) {
  if (value > high) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  return value;
}`;
    const suite = await suiteOf(sampleChange({ 'src/clamp.js': hangs }), { ...DIRECT, timeoutMinutes: 0.3 });
    expect(suite.reason).toBe('broken');
    expect(suite.facts.broken).toMatchObject([
      { file: 'test/clamp.test.js', message: expect.stringContaining('time limit') },
    ]);
  });

  test('a suite that hangs is told which limit it passed', async () => {
    const { status } = await suiteOf(sampleChange(SOUND), { testCommand: 'sleep 600', timeoutMinutes: 0.01 });
    expect(status.problem).toMatchObject({ reason: 'timeout', message: expect.stringContaining('timeout-minutes') });
  });

  test("an aborted run ends with the signal's reason", async () => {
    const signal = AbortSignal.abort(new Unfinished('timeout', 'Out of time.'));
    const { status } = await suiteOf(sampleChange(SOUND), {}, { signal });
    expect(status.problem).toEqual({ reason: 'timeout', message: 'Out of time.' });
  });
});
