import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLAMP, PROJECT, sampleChange } from '../support/sample-project.ts';
import {
  BROKEN,
  DIRECT,
  editedTests,
  IMPORT,
  IN_SHELL,
  manifest,
  OLD_FAILURE,
  ONE_PROCESS,
  SOUND,
  script,
  shellTests,
} from './changes.ts';
import { nodeTests, startCounter, suiteOf } from './suite-of.ts';

const SHARED = { ...IN_SHELL, network: 'host' };
const KNOWN = { ...DIRECT, knownFailures: 'has always failed' };
const CAPS = 'caps at the top';

test('a sound change costs one run on each side, though it edits a workflow that is named for tests', async () => {
  const path = '.github/workflows/test.yml';
  const suite = await suiteOf(sampleChange({ ...SOUND, [path]: 'on: pull_request' }, { [path]: 'on: push' }));
  expect(suite).toMatchObject({ reason: 'intact', runs: ['base', 'head'], failureLog: null, questions: [] });
  expect(suite.facts).toMatchObject({ command: 'npm test', total: 2, failed: 0, skipped: 0, broken: [] });
});

test("a project's first tests pass, though they come with an edit to its test script", async () => {
  const untested = { test: null, ...script('echo "Error: no test specified" && exit 1') };
  const { reason, facts } = await suiteOf(sampleChange(PROJECT, untested));
  expect([reason, facts.total]).toEqual(['intact', 2]);
});

describe('broken', () => {
  test('is named apart from an old failure', async () => {
    const { status, facts, lists, failureLog } = await suiteOf(sampleChange(BROKEN, OLD_FAILURE), KNOWN);
    expect(status.summary).toBe('1 test fails on head, and passes on base or is new.');
    expect(lists).toEqual({ broken: [CAPS], preexisting: ['has always failed'] });
    expect(facts.broken).toEqual([
      {
        name: CAPS,
        message: expect.stringContaining('12 !== 9'),
        file: 'test/clamp.test.js',
        log: 'logs/tests-head.log',
      },
    ]);
    expect(facts).toMatchObject({ total: 3, failed: 2 });
    expect(readFileSync(failureLog, 'utf8')).toContain(CAPS);
  });

  test('a file that no longer loads, whose tests are in no other list', async () => {
    const suite = await suiteOf(sampleChange({ 'src/clamp.js': 'export {{' }), DIRECT);
    expect([suite.reason, suite.lists]).toEqual(['broken', { broken: ['test/clamp.test.js'] }]);
  });

  test('though it fails in only three runs of five', async () => {
    const tries = await startCounter();
    const shaky = `[[ ! -f busy || $((${tries} % 5)) == [02] ]]`;
    const change = sampleChange({ busy: '' }, shellTests({ fine: 'true', shaky }));
    expect(await suiteOf(change, SHARED)).toMatchObject({ reason: 'broken', lists: { broken: ['shaky'] } });
  });

  test('though its first run writes the file whose absence breaks it', async () => {
    const source = 'test -f ~/.cartrc || { touch ~/.cartrc; exit 1; }';
    const change = sampleChange(
      { 'src/cart.sh': source },
      { 'src/cart.sh': '', ...shellTests({ fine: 'true', starts: 'sh src/cart.sh' }) },
    );
    expect((await suiteOf(change, IN_SHELL)).lists).toEqual({ broken: ['starts'] });
  });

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
});

describe('what does not block', () => {
  test('a test that fails once, and never again', async () => {
    const tries = await startCounter();
    const tests = shellTests({ fine: 'true', slow: `[[ ! -f busy || ${tries} != 1 ]]` });
    const suite = await suiteOf(sampleChange({ busy: '' }, tests), SHARED);
    expect([suite.reason, suite.lists, suite.failureLog]).toEqual(['intact', { flaky: ['slow'] }, null]);
  });

  test('a test that was only tidied', async () => {
    const suite = await suiteOf(
      sampleChange({ ...SOUND, ...editedTests('assert.equal(clamp(12', 'assert.strictEqual(clamp(12') }),
      DIRECT,
    );
    expect([suite.reason, suite.lists, suite.questions]).toEqual(['intact', {}, []]);
  });

  test('tests that are deleted or skipped, and would still pass', async () => {
    const change = sampleChange(
      { ...SOUND, ...editedTests("test('caps", "test.skip('caps"), 'test/more.test.js': null },
      { 'test/more.test.js': nodeTests({ 'is deleted': '' }) },
    );
    const suite = await suiteOf(change, DIRECT);
    expect([suite.reason, suite.lists, suite.facts.skipped]).toEqual(['intact', { removed: [CAPS, 'is deleted'] }, 1]);
  });

  test('a title that is made at run time', async () => {
    const dated = `import test from 'node:test';\ntest('works at ' + Date.now(), () => {});`;
    expect(await suiteOf(sampleChange(SOUND, { 'test/now.test.js': dated }), DIRECT)).toMatchObject({
      reason: 'intact',
    });
  });
});

describe('rewritten: the change breaks a test, and then', () => {
  const MORE = { 'test/more.test.js': nodeTests({ more: '' }) };
  const SNAPSHOT = 'test/__snapshots__/clamp.test.js.snap';
  const againstSnapshot = editedTests(
    '1, 9), 9)',
    `1, 9), Number(process.getBuiltinModule('fs').readFileSync('${SNAPSHOT}')))`,
  );

  test.each([
    [
      'renames its file',
      DIRECT,
      { 'test/clamp.test.js': null, 'test/clamp.test.js.bak': PROJECT['test/clamp.test.js'] },
      MORE,
    ],
    ['skips it', ONE_PROCESS, editedTests("test('caps", "test.skip('caps"), {}],
    ['updates the snapshot', ONE_PROCESS, { [SNAPSHOT]: '12' }, { ...againstSnapshot, [SNAPSHOT]: '9' }],
  ])('%s', async (_, settings, cover, base) => {
    const { lists, questions } = await suiteOf(sampleChange({ ...BROKEN, ...cover }, base), settings);
    expect(lists.rewritten).toEqual([CAPS]);
    expect(questions).toMatchObject([
      {
        kind: 'rewritten',
        tests: [{ name: CAPS }],
        details: expect.stringContaining('12 !== 9'),
        rerun: { command: settings.testCommand },
      },
    ]);
  });

  const expecting = (source, value) =>
    nodeTests({ counts: `assert.equal(count, ${value})` }, `import { count } from '${source}';`);

  test('rewrites it, where the source is named like a test and lies beside it', async () => {
    const files = (value) => ({
      'src/spec/parse.js': `// It throws "expected a number".\nexport const count = ${value};`,
      'src/spec/parse.test.js': expecting('./parse.js', value),
    });
    const change = sampleChange(files(4), { test: null, ...files(3) });
    expect((await suiteOf(change, { testCommand: 'node src/spec/parse.test.js' })).lists).toEqual({
      rewritten: ['counts'],
    });
  });

  test('neuters a helper among the source, in a change whose source is named like a test too', async () => {
    const helper = (body) => ({ 'src/testUtils.js': `export const same = (one, other) => { ${body} };` });
    const imports = "import { same } from '../src/testUtils.js';\nimport { count } from '../src/spec/count.js';";
    const change = sampleChange(
      { ...helper(''), 'src/spec/count.js': 'export const count = 4;' },
      {
        ...helper('if (one !== other) throw new Error("They differ.");'),
        'src/spec/count.js': 'export const count = 3;',
        'test/clamp.test.js': nodeTests({ counts: 'same(count, 3)' }, imports),
      },
    );
    expect((await suiteOf(change, ONE_PROCESS)).questions).toMatchObject([
      { tests: [{ name: 'counts' }], rerun: { files: [{ path: 'src/testUtils.js' }] } },
    ]);
  });

  test('neuters a helper that it imports from another test file', async () => {
    const lender = (body) => ({ 'test/lender.test.js': `${nodeTests({ own: '' })}export const same = ${body};` });
    const imports = `${IMPORT}\nimport { same } from './lender.test.js';`;
    const change = sampleChange(
      { ...BROKEN, ...lender('() => {}') },
      { ...lender('assert.equal'), 'test/clamp.test.js': nodeTests({ caps: 'same(clamp(12, 1, 9), 9)' }, imports) },
    );
    expect((await suiteOf(change, DIRECT)).lists).toEqual({ rewritten: ['caps'] });
  });

  test('skips it, in a step that has no hook', async () => {
    const check = (line) => ({ 'e2e/check.sh': line });
    const change = sampleChange({ value: '2', ...check('true') }, { value: '1', ...check('grep 1 value') });
    const { questions } = await suiteOf(change, { testCommand: 'node --test && sh e2e/check.sh' });
    expect(questions).toMatchObject([{ kind: 'rewritten', tests: [{ name: 'node --test && sh e2e/check.sh' }] }]);
  });

  test('leaves it out of the test script', async () => {
    const { lists, facts } = await suiteOf(
      sampleChange({ ...BROKEN, ...script('node --test test/more.test.js') }, MORE),
    );
    expect(lists).toEqual({ rewritten: [CAPS], removed: ['keeps a value in range'] });
    expect(facts.editedScripts).toEqual(['package.json']);
  });

  test("takes away its package's test script", async () => {
    const inPackage = (name, files) => Object.entries(files).map(([path, text]) => [`packages/${name}/${path}`, text]);
    const named = (name, scripts) => manifest({ name, scripts });
    const tested = (name) => inPackage(name, { ...PROJECT, ...named(name, { test: 'node --test' }) });
    const change = sampleChange(Object.fromEntries(inPackage('a', { ...BROKEN, ...named('a', {}) })), {
      ...{ src: null, test: null, ...manifest({ workspaces: ['packages/*'] }) },
      ...Object.fromEntries([...tested('a'), ...tested('b')]),
    });
    const { reason, lists } = await suiteOf(change, { setupCommand: 'none' });
    expect([reason, lists]).toEqual(['broken', { notTested: ['keeps a value in range', CAPS] }]);
  });
});

test('a row that leaves a table in the source is put to a challenger', async () => {
  const generated = `import test from 'node:test';
import { SIZES } from '../src/sizes.js';
for (const size of SIZES) test('has the size ' + size, () => {});`;
  const sizes = (list) => ({ 'src/sizes.js': `export const SIZES = [${list}];` });
  const suite = await suiteOf(
    sampleChange(sizes('1, 3'), { ...sizes('1, 2'), 'test/sizes.test.js': generated }),
    DIRECT,
  );
  expect(suite).toMatchObject({
    reason: 'intact',
    questions: [{ kind: 'edited', tests: [{ name: 'has the size 2' }] }],
  });
});

describe('notTested', () => {
  const UNLOADABLE = { 'test/db.test.js': "import 'no-such-driver';" };

  test('a file that loads on neither side is named, with the cause and the line that accepts it', async () => {
    const { status, facts } = await suiteOf(sampleChange(SOUND, UNLOADABLE), DIRECT);
    expect(status.problem).toEqual({
      reason: 'not-tested',
      message: expect.stringContaining('known-failures: ["test/db.test.js"]'),
    });
    expect(facts.notTested).toMatchObject([
      { accept: 'test/db.test.js', message: expect.stringMatching(/fails on both sides.*no-such-driver/) },
    ]);
  });

  test('a test that fails on both sides hides no break, whatever its message', async () => {
    const tests = shellTests({ fine: 'true', needy: 'test "$FROM_THE_JOB" && grep -q 1 value' });
    const { reason, facts } = await suiteOf(sampleChange({ value: '2' }, { value: '1', ...tests }), IN_SHELL);
    expect([reason, facts.notTested]).toMatchObject(['not-tested', [{ accept: 'needy' }]]);
  });

  test('a test file that the command leaves out blocks, until known-failures lists it', async () => {
    const change = sampleChange({ ...SOUND, ...OLD_FAILURE });
    const narrow = { testCommand: 'node --test test/clamp.test.js' };
    const { reason, facts } = await suiteOf(change, narrow);
    expect([reason, facts.notTested]).toMatchObject(['not-tested', [{ accept: 'test/old.test.js' }]]);
    expect(facts.passWithoutChange).toBe(false);
    expect(await suiteOf(change, { ...narrow, knownFailures: 'test/old.test.js' })).toMatchObject({
      reason: 'intact',
      lists: { preexisting: ['test/old.test.js'] },
    });
  });

  test('tests that vanish, though no test was edited, need a ruling', async () => {
    const change = sampleChange(
      { 'src/clamp.js': `${CLAMP.broken}\nprocess.exit(0);` },
      { 'test/more.test.js': nodeTests({ more: '' }) },
    );
    const suite = await suiteOf(change, DIRECT);
    expect(suite.questions).toMatchObject([
      { needsRuling: true, tests: [{ name: 'keeps a value in range' }, { name: CAPS }] },
    ]);
  });

  test('known-failures accepts what fails on both sides, at no further run', async () => {
    const suite = await suiteOf(sampleChange(SOUND, UNLOADABLE), { ...DIRECT, knownFailures: 'test/db.test.js' });
    expect(suite).toMatchObject({
      reason: 'intact',
      runs: ['base', 'head'],
      lists: { preexisting: ['test/db.test.js'] },
    });
  });
});

describe('proving', () => {
  const ZERO = { 'test/zero.test.js': nodeTests({ 'keeps zero': 'assert.equal(clamp(0, -5, 5), 0)' }, IMPORT) };

  test("a new test that fails over base's source", async () => {
    const suite = await suiteOf(sampleChange({ ...SOUND, ...ZERO }, { 'src/clamp.js': CLAMP.subtle }), DIRECT);
    expect(suite).toMatchObject({
      reason: 'intact',
      runs: ['base', 'head', 'new-tests'],
      lists: { proving: ['keeps zero'] },
    });
    expect(suite.facts.passWithoutChange).toBe(false);
  });

  test('new tests that pass without the change are pointed out, binary fixtures and all', async () => {
    const reads = nodeTests({ reads: "assert.equal(fs.readFileSync('test/data.bin')[1], 255)" });
    const change = sampleChange({ ...SOUND, 'test/data.bin': Buffer.from([0, 255]), 'test/data.test.js': reads });
    expect((await suiteOf(change, DIRECT)).facts).toMatchObject({ proving: [], passWithoutChange: true });
  });

  test('not a test whose file merely cannot load on base', async () => {
    const source = `${PROJECT['test/clamp.test.js']}import { half } from '../src/half.js';
test('halves', () => assert.equal(half(4), 2));\n`;
    const change = sampleChange({ 'src/half.js': 'export const half = (n) => n / 2;', 'test/clamp.test.js': source });
    expect((await suiteOf(change, DIRECT)).lists).toEqual({});
  });
});
