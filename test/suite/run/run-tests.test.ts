import { beforeAll, describe, expect, test } from 'vitest';
import { canSelect } from '../../../src/suite/run/run-tests.ts';
import { LOOPING, named, only, outcomes, runnerOver } from './side-of.ts';

const HEADER = "const { test, describe, it } = require('node:test');\nconst assert = require('node:assert');\n";
const FILES = {
  'a.test.js': `${HEADER}test('passes', () => {});
test('fails (twice)', () => {
  assert.equal(1, 1);
  assert.equal(1, 2);
});
describe('suite', () => { it('one', () => {}); it('two', () => {}); it.skip('later', () => {}); });
test('parent', async (t) => { await t.test('child', () => assert.fail('no')); });`,
  'b.test.js': "require('./missing');",
  'c.test.js': `${HEADER}test('first', () => {}); test('exits', () => process.exit(0)); test('never', () => {});`,
};

const TAP = "console.log('1..1\\nnot ok 1 - old'); process.exitCode = 1;";
/** Files that `node --test` does not look for. */
const OTHERS = {
  'package.json': JSON.stringify({ scripts: { test: 'node tap.js', posttest: 'echo linter broke; false' } }),
  'passes.js': `${HEADER}test('passes', () => {});`,
  'threshold.js': `${HEADER}test('threshold', () => assert.fail());`,
  'tap.js': TAP,
  'exits-in-listener.js': `${TAP} process.on('exit', () => process.exit(1));`,
  'awaits.mjs': `${TAP} process.exitCode = undefined; await new Promise(() => {});`,
  'crashes.js': `${TAP} throw new Error('later');`,
  'relays.js': `process.stdout.write(require('child_process').spawnSync('sh', ['tap']).stdout); process.exit(1);`,
  'junit.js': `require('fs').writeFileSync('out.xml', '<testsuite><testcase name="old"><failure/></testcase></testsuite>'); process.exit(1);`,
  tap: "printf '1..1\\nnot ok 1 - old\\n'; exit 1",
  Makefile: 'test:\n\t@node tap.js\n\t@false\n',
  events: '{"Action":"fail","Package":"p","Test":"TestA"}\n{"Action":"fail","Package":"p"}\n',
};

let [run, whole] = [];
beforeAll(async () => {
  run = await runnerOver({ ...FILES, ...OTHERS });
  whole = await run('node --test');
});

test("the hooks are no part of a project's coverage", async () => {
  const command = `cp passes.js d.test.js; node --test --experimental-test-coverage d.test.js | tee table &&
    grep d.test.js table && ! grep .cjs table`;
  expect(await run(command)).toMatchObject({ commandFailed: false, tests: [{ name: 'passes' }] });
});

test('node:test reports each test, each file that does not finish, and why a test failed', () => {
  expect(outcomes(whole)).toEqual([
    'failed b.test.js',
    'failed c.test.js',
    'failed exits',
    'failed fails (twice)',
    'failed parent',
    'failed parent > child',
    'passed first',
    'passed passes',
    'passed suite > one',
    'passed suite > two',
    'skipped suite > later',
  ]);
  expect([whole.commandFailed, whole.whyIncomplete]).toEqual([false, 'c.test.js exited before its last test']);
  expect(named(whole, 'fails (twice)')).toMatchObject({
    file: 'a.test.js',
    message: expect.stringMatching(/1.*2/),
  });
  expect(named(whole, 'b.test.js')).toMatchObject({
    wholeScope: true,
    message: expect.stringContaining("Cannot find module './missing'"),
  });
});

test('node:test runs a selection of tests, or of files that an edit adds', async () => {
  const chosen = only(whole, 'fails (twice)', 'suite > two', 'parent > child');
  expect(canSelect(whole, chosen.select)).toBe(true);
  expect(outcomes(await run('node --test', chosen))).toEqual([
    'failed fails (twice)',
    'failed parent',
    'failed parent > child',
    'passed suite > two',
  ]);
  const edits = [{ path: 'new.test.js', content: `${HEADER}test('new', () => {});` }];
  const select = { tests: [], files: ['new.test.js', 'gone.test.js'] };
  expect(outcomes(await run('node --test', { edits, select }))).toEqual(['passed new']);
});

test('with the test that exits skipped, node:test reaches the tests after it', async () => {
  const command = 'node --test a.test.js c.test.js';
  const rest = await run(command, { skip: (await run(command)).tests.filter(({ status }) => status === 'failed') });
  expect([rest.commandFailed, rest.whyIncomplete]).toEqual([false, undefined]);
  expect(outcomes(rest).filter((each) => !each.includes('suite'))).toEqual([
    'passed first',
    'passed never',
    'passed parent',
    'passed passes',
    'skipped exits',
    'skipped fails (twice)',
    'skipped parent > child',
  ]);
});

test('a node:test file that exits before it has any test is no pass, though a plain script is', async () => {
  const run = await runnerOver({ 'a.test.js': `process.exit(0);\n${HEADER}test('never', () => {});`, 'b.test.js': '' });
  expect(outcomes(await run('node --test'))).toEqual(['passed b.test.js', 'skipped a.test.js']);
});

test('a test that loops is named', async () => {
  const loop = `require('node:fs').writeFileSync('${LOOPING}', ''); for (;;);`;
  const content = `${HEADER}describe('suite', () => { it('ends', () => {}); it('loops', () => { ${loop} }); });`;
  const run = await (await runnerOver({ 'a.test.js': content }))('node --test', { loops: true });
  expect([run.stopped, outcomes(run)]).toEqual(['timeout', ['hung suite > loops', 'passed suite > ends']]);
});

test('a failed test hides no later step, and no failed line is lost', async () => {
  expect(await run('node --test a.test.js && no-such-linter')).toMatchObject({
    commandFailed: true,
    cause: expect.stringContaining('no-such-linter: command not found'),
  });
  const lines = await run('true &&\n  false && true\n# note\nif true; then\n  node --test a.test.js\nfi');
  expect([lines.commandFailed, lines.tests.length]).toEqual([true, 7]);
  expect((await run('cat <<END\nfalse\nEND\nexport A=\\\n1\ntest "$A" = 1')).commandFailed).toBe(false);
});

describe('beside an old failure', () => {
  const verdictOf = ({ commandFailed, whyIncomplete }) =>
    commandFailed ? 'failed' : whyIncomplete ? 'cut short' : 'whole';

  test('a run is whole only if every step exits with 0, as a Node program does after its TAP', async () => {
    for (const [command, verdict, testReports] of [
      ['node tap.js', 'whole'],
      ['set -e; node exits-in-listener.js >/dev/null; true', 'whole'],
      ['node tap.js >out.tap && true', 'whole', ['out.tap']],
      ['sh tap || true', 'whole'],
      ['sh -c "node tap.js && false"', 'failed'],
      ['false\nnode tap.js', 'failed'],
      ['npm test', 'failed'],
      ['make test', 'failed'],
      ['node crashes.js', 'failed'],
      ['node awaits.mjs', 'failed'],
      ['node tap.js >out.tap && false', 'failed', ['out.tap']],
      ['sh tap && true', 'cut short'],
      ['sh tap\ntrue', 'cut short'],
      ['set -e\nsh tap\ntrue', 'cut short'],
      ['node relays.js', 'cut short'],
      ['node junit.js', 'cut short', ['out.xml']],
    ]) {
      const result = await run(command, { testReports });
      expect.soft([outcomes(result), verdictOf(result)], command).toEqual([['failed old'], verdict]);
    }
    expect((await run('true\nsh tap')).whyIncomplete).toBe('`sh tap` failed, and nothing shows that it ran to its end');
  });

  test('under test-reports, a failure that the named reports leave out still counts', async () => {
    const both = await run('node --test threshold.js && node tap.js >out.tap', { testReports: ['out.tap'] });
    expect(new Set(outcomes(both))).toEqual(new Set(['failed old', 'failed threshold']));
  });
});

test('a selected run counts the steps that cannot select', async () => {
  const select = { tests: [], files: [] };
  expect(await run('node --test', { select })).toMatchObject({ tests: [], commandFailed: false });
  const chained = await run('node --test && node tap.js && false', { select });
  expect([outcomes(chained), chained.commandFailed]).toEqual([['failed old'], true]);
});

test('the test files that a plain Node program loads are seen, as ES modules too', async () => {
  const run = await runnerOver({
    'all.mjs': "import './a.test.mjs';\nimport './b.test.cjs';",
    'a.test.mjs': '',
    'b.test.cjs': '',
    'never.test.cjs': '',
  });
  const { tests, filesSeen } = await run('node all.mjs');
  expect([tests, filesSeen.sort()]).toEqual([null, ['a.test.mjs', 'b.test.cjs']]);
});

test('with no report, a summary that counts failed tests outweighs an exit status of 0', async () => {
  for (const summary of ['Tests failed: 11', '== 8 passed, 2 failed ==', '1 failure, 0 errors']) {
    expect(await run(`echo '${summary}'; echo done`)).toMatchObject({ commandFailed: true, cause: summary });
  }
  for (const output of ['Tests failed: 0', '3 failed logins lock the account', '1..1\\nok 1\\n2 failed']) {
    expect((await run(`printf '${output}\\n'`)).commandFailed).toBe(false);
  }
});

test('tests that no hook reported cannot be selected', async () => {
  for (const each of [await run('cat events'), await run('cp events out.json', { testReports: ['out.json'] })]) {
    expect([outcomes(each), canSelect(each, only(each, 'TestA').select)]).toEqual([['failed TestA'], false]);
  }
});

test('a tape test that never ends is named', async () => {
  const run = await (await runnerOver({ out: 'TAP version 13\n# adds\nok 1 equal\n# loops\n' }))(
    `cat out; touch ${LOOPING}; sleep 600`,
    {
      loops: true,
    },
  );
  expect(outcomes(run)).toEqual(['hung loops', 'passed adds > equal']);
});

test('TAP beside a hooked runner counts, unless it repeats that runner', async () => {
  expect(outcomes(await run('node --test --test-reporter=tap passes.js'))).toEqual(['passed passes']);
  const both = await run(
    'node --test --test-reporter=dot passes.js && printf "1..1\\nnot ok 1 - in $HOME/x\\n" && false',
  );
  expect(outcomes(both)).toEqual(['failed in ~/x', 'passed passes']);
});
