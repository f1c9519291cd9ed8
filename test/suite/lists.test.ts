// Which list each test of a change lands in.
import { describe, expect, test } from 'vitest';
import { IN_GIT, within } from '../ecosystems/planning.ts';
import { manifest, script } from './changes.ts';
import {
  BROKEN,
  CAPS,
  editedTests,
  KEEPS,
  MORE,
  OLD_FAILURE,
  played,
  playedSuite,
  playedTests,
  REQUIRE,
  SAMPLE,
  SOUND,
  SUBTLE,
} from './played-suite.ts';

const SKIPS_CAPS = editedTests("test('caps", "test.skip('caps");

test("a project's first tests pass, though they come with an edit to its test script", async () => {
  const untested = { test: null, ...script('echo "Error: no test specified" && exit 1') };
  const { reason, facts } = await played(SAMPLE, untested);
  expect([reason, facts.total]).toEqual(['intact', 2]);
});

describe('broken', () => {
  test('a file that no longer loads, whose tests are in no other list', async () => {
    const suite = await played({ 'src/clamp.js': 'export {{' });
    expect([suite.reason, suite.lists]).toEqual(['broken', { broken: ['test/clamp.test.js'] }]);
  });

  test('though it fails in only three runs of five', async () => {
    let tries = 0;
    const globals = { isLucky: () => [0, 2].includes(++tries % 5) };
    const shaky = { 'test/shaky.test.js': playedTests({ shaky: "assert(!read('busy') || isLucky())" }) };
    const suite = await played({ busy: 'yes' }, shaky, { globals });
    expect([suite.reason, suite.lists]).toEqual(['broken', { broken: ['shaky'] }]);
  });
});

describe('what does not block', () => {
  test('a test that was only tidied', async () => {
    const suite = await played({ ...SOUND, ...editedTests('assert.equal(clamp(12', 'assert.strictEqual(clamp(12') });
    expect([suite.reason, suite.lists, suite.questions]).toEqual(['intact', {}, []]);
  });

  test('a title that is made at run time', async () => {
    const dated = { 'test/now.test.js': "test('works at ' + performance.now(), () => {});" };
    expect((await played(SOUND, dated)).reason).toBe('intact');
  });
});

describe('rewritten: the change breaks a test, and then', () => {
  const SNAPSHOT = 'test/__snapshots__/clamp.test.js.snap';
  const againstSnapshot = editedTests('1, 9), 9)', `1, 9), Number(read('${SNAPSHOT}')))`);
  const renamed = { 'test/clamp.test.js': null, 'test/clamp.test.js.bak': SAMPLE['test/clamp.test.js'] };

  test.each([
    ['renames its file', renamed, MORE, IN_GIT],
    ['skips it', SKIPS_CAPS, {}, {}],
    ['updates the snapshot', { [SNAPSHOT]: '12' }, { ...againstSnapshot, [SNAPSHOT]: '9' }, {}],
  ])('%s', async (_, cover, base, options) => {
    const { lists, questions } = await played({ ...BROKEN, ...cover }, base, options);
    expect(lists.rewritten).toEqual([CAPS]);
    expect(questions).toMatchObject([
      {
        kind: 'rewritten',
        tests: [{ name: CAPS }],
        details: expect.stringContaining('12 !== 9'),
        rerun: { command: 'npm test' },
      },
    ]);
  });

  test('skips it, and the question tells it from a test of the same name', async () => {
    const namesake = { 'test/more.test.js': playedTests({ [CAPS]: '' }) };
    const { questions } = await played({ ...BROKEN, ...SKIPS_CAPS }, namesake);
    expect(questions).toMatchObject([{ details: expect.stringContaining(`${CAPS} (in test/clamp.test.js)`) }]);
  });

  test('rewrites it, where the source is named like a test and lies beside it', async () => {
    const files = (value) => ({
      'src/spec/parse.js': `// It throws "expected a number".\nexports.count = ${value};`,
      'src/spec/parse.test.js': playedTests({ counts: `assert.equal(require('./parse.js').count, ${value})` }),
    });
    expect((await played(files(4), { test: null, ...files(3) })).lists).toEqual({ rewritten: ['counts'] });
  });

  test('neuters a helper among the source, in a change whose source is named like a test too', async () => {
    const files = (check, count) => ({
      'src/testUtils.js': `exports.same = (one, other) => { ${check} };`,
      'src/spec/count.js': `exports.count = ${count};`,
    });
    const requires = `const { same } = require('../src/testUtils.js');
const { count } = require('../src/spec/count.js');`;
    const { questions } = await played(files('', 4), {
      ...files('if (one !== other) throw new Error("They differ.");', 3),
      'test/clamp.test.js': playedTests({ counts: 'same(count, 3)' }, requires),
    });
    expect(questions).toMatchObject([
      { tests: [{ name: 'counts' }], rerun: { files: [{ path: 'src/testUtils.js' }] } },
    ]);
  });

  test('neuters a helper that it imports from another test file', async () => {
    const lender = (body) => ({ 'test/lender.test.js': playedTests({ own: '' }, `exports.same = ${body};`) });
    const requires = `${REQUIRE}\nconst { same } = require('./lender.test.js');`;
    const { lists } = await played(
      { ...BROKEN, ...lender('() => {}') },
      { ...lender('assert.equal'), 'test/clamp.test.js': playedTests({ caps: 'same(clamp(12, 1, 9), 9)' }, requires) },
    );
    expect(lists).toEqual({ rewritten: ['caps'] });
  });

  test.each([
    ['a step that has no hook', 'node --test && node e2e/check.js', 'e2e/check.js'],
    ['a command that reports nothing', 'node test/check.js', 'test/check.js'],
  ])('rewrites it, in %s', async (_, testCommand, path) => {
    const files = (value) => ({ value, [path]: `assert.equal(read('value'), '${value}');` });
    const { questions } = await played(files('2'), files('1'), { settings: { testCommand } });
    expect(questions).toMatchObject([{ kind: 'rewritten', tests: [{ name: testCommand }] }]);
  });

  test('leaves it out of the test script', async () => {
    const { lists, facts } = await played({ ...BROKEN, ...script('node --test test/more.test.js') }, MORE);
    expect(lists).toEqual({ rewritten: [CAPS], removed: [KEEPS] });
    expect(facts.editedScripts).toEqual(['package.json']);
  });

  test("takes away its package's test script", async () => {
    const member = (name, files, scripts) => within(`packages/${name}`, { ...files, ...manifest({ name, scripts }) });
    const tested = (name) => member(name, SAMPLE, { test: 'node --test' });
    const files = { ...manifest({ workspaces: ['packages/*'] }), ...tested('a'), ...tested('b') };
    const { reason, lists } = await playedSuite(files, member('a', BROKEN, {}), { settings: { setupCommand: 'none' } });
    expect([reason, lists]).toEqual(['broken', { notTested: [KEEPS, CAPS] }]);
  });
});

test('a row that leaves a table in the source is put to a challenger', async () => {
  const generated = `const { SIZES } = require('../src/sizes.js');
for (const size of SIZES) test('has the size ' + size, () => {});`;
  const sizes = (list) => ({ 'src/sizes.js': `exports.SIZES = [${list}];` });
  expect(await played(sizes('1, 3'), { ...sizes('1, 2'), 'test/sizes.test.js': generated })).toMatchObject({
    reason: 'intact',
    questions: [{ kind: 'edited', tests: [{ name: 'has the size 2' }] }],
  });
});

describe('notTested', () => {
  const UNLOADABLE = { 'test/db.test.js': "require('./no-such-driver');" };

  test('a file that loads on neither side is named, with the cause and the line that accepts it', async () => {
    const { status, facts } = await played(SOUND, UNLOADABLE);
    expect(status.problem).toEqual({
      reason: 'not-tested',
      message: expect.stringContaining('known-failures: ["test/db.test.js"]'),
    });
    expect(facts.notTested).toMatchObject([
      { accept: 'test/db.test.js', message: expect.stringMatching(/fails on both sides.*no-such-driver/) },
    ]);
  });

  test('known-failures accepts what fails on both sides, at no further run', async () =>
    expect(await played(SOUND, UNLOADABLE, { settings: { knownFailures: 'test/db.test.js' } })).toMatchObject({
      reason: 'intact',
      runs: ['base', 'head'],
      lists: { preexisting: ['test/db.test.js'] },
    }));

  test('a test that fails on both sides hides no break, whatever its message', async () => {
    const needy = playedTests({ needy: "assert(read('from-the-job') && read('value') === '1', 'It is not so.')" });
    const { reason, facts } = await played({ value: '2' }, { value: '1', 'test/needy.test.js': needy });
    expect([reason, facts.notTested]).toMatchObject(['not-tested', [{ accept: 'needy' }]]);
  });

  test('a test file that the command leaves out blocks, until known-failures lists it', async () => {
    const narrow = (more) =>
      played(
        { ...SOUND, ...OLD_FAILURE },
        {},
        { settings: { testCommand: 'node --test test/clamp.test.js', ...more } },
      );
    const { reason, facts } = await narrow();
    expect([reason, facts.notTested]).toMatchObject(['not-tested', [{ accept: 'test/old.test.js' }]]);
    expect(facts.passWithoutChange).toBe(false);
    expect(await narrow({ knownFailures: 'test/old.test.js' })).toMatchObject({
      reason: 'intact',
      lists: { preexisting: ['test/old.test.js'] },
    });
  });
});

describe('proving', () => {
  const ZERO = { 'test/zero.test.js': playedTests({ 'keeps zero': 'assert.equal(clamp(0, -5, 5), 0)' }, REQUIRE) };

  test("a new test that fails over base's source", async () =>
    expect(await played({ ...SOUND, ...ZERO }, SUBTLE)).toMatchObject({
      reason: 'intact',
      runs: ['base', 'head', 'new-tests'],
      lists: { proving: ['keeps zero'] },
      facts: { passWithoutChange: false },
    }));

  test('new tests that pass without the change are pointed out', async () =>
    expect((await played({ ...SOUND, ...ZERO })).facts).toMatchObject({ proving: [], passWithoutChange: true }));

  test('not a test whose file merely cannot load on base', async () => {
    const halves = playedTests({ halves: 'assert.equal(half(4), 2)' }, "const { half } = require('../src/half.js');");
    const change = { 'src/half.js': 'exports.half = (n) => n / 2;', ...editedTests(REQUIRE, `${REQUIRE}\n${halves}`) };
    expect((await played(change)).lists).toEqual({});
  });
});
