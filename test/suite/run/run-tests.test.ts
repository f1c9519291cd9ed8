import { describe, expect, test } from 'vitest';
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

test("the hooks are no part of a project's coverage", async () => {
  const run = await runnerOver({ 'a.test.js': `${HEADER}test('passes', () => {});` });
  const command = 'node --test --experimental-test-coverage | tee table && grep a.test.js table && ! grep .cjs table';
  expect(await run(command)).toMatchObject({ commandFailed: false, tests: [{ name: 'passes' }] });
});

test('node:test reports each test, each file that does not finish, and where a test failed', async () => {
  const run = await (await runnerOver(FILES))('node --test');
  expect(outcomes(run)).toEqual([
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
  expect(run.commandFailed).toBe(false);
  expect(named(run, 'fails (twice)')).toMatchObject({
    file: 'a.test.js',
    errorKind: 'AssertionError',
    assertion: 'assert.equal(1, 2);',
  });
  expect(named(run, 'b.test.js')).toMatchObject({
    wholeScope: true,
    message: expect.stringContaining("Cannot find module './missing'"),
  });
});

test('node:test runs a selection of tests, or of files that an edit adds', async () => {
  const run = await runnerOver(FILES);
  const whole = await run('node --test');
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
  const run = await runnerOver(FILES);
  expect(await run('node --test a.test.js && no-such-linter')).toMatchObject({
    commandFailed: true,
    cause: expect.stringContaining('no-such-linter: command not found'),
  });
  const lines = await run('true &&\n  false && true\n# note\nif true; then\n  node --test a.test.js\nfi');
  expect([lines.commandFailed, lines.tests.length]).toEqual([true, 7]);
  expect((await run('cat <<END\nfalse\nEND\nexport A=\\\n1\ntest "$A" = 1')).commandFailed).toBe(false);
});

test('where a runner has no hook, a step that its failure skips is a gap', async () => {
  const scripts = {
    last: 'true && node tap.js',
    first: 'node tap.js && node tap.js:more',
    test: 'node tap.js',
    posttest: 'true',
  };
  const run = await runnerOver({
    'package.json': JSON.stringify({ scripts }),
    'tap.js': "console.log('1..1\\nnot ok 1 - old'); process.exitCode = 1;",
  });
  const { commandFailed, gap } = await run('true && npm run last');
  expect([commandFailed, gap]).toEqual([false, undefined]);
  for (const command of ['node tap.js && true', 'npm run first', 'npm test']) {
    expect((await run(command)).gap).toBe('`node tap.js` failed, so the steps after it did not run');
  }
});

describe('beside an old failure of a runner that has no hook', () => {
  const files = {
    'package.json': JSON.stringify({ scripts: { bails: 'sh tap --bail' } }),
    tap: "printf '1..1\\nnot ok 1 - old\\n'; exit 1",
    'stops.sh': 'set -e\nsh tap\necho later\n',
    'whole.sh': 'sh tap\nstatus=$?\necho later\nexit $status\n',
    Makefile: 'test:\n\t@sh tap\n\t@echo later\n',
  };

  test.each([
    ['set -e\nsh tap\necho later', '`sh tap` failed, so the steps after it did not run'],
    ['set -e; sh tap; echo later', '`sh tap` failed, so the steps after it did not run'],
    ['sh tap || exit 1\necho later', '`exit 1` failed, so the steps after it did not run'],
    ['false\nsh tap', expect.stringMatching(/^several lines of the command failed/)],
    ['sh tap -x', '`sh tap -x` failed, and may have stopped at its first failure'],
    ['npm run bails', '`sh tap --bail` failed, and may have stopped at its first failure'],
    ['sh stops.sh', '`sh stops.sh` failed, and may have stopped at its first failure'],
    ['make test', '`make test` failed, and may have stopped at its first failure'],
    ['set -euo pipefail\ntrue\nsh \\\n  tap', undefined],
    ['sh tap\nexit $?', undefined],
    ['sh whole.sh', undefined],
  ])('%j has a gap only if it may have left work undone', async (command, gap) => {
    const run = await (await runnerOver(files))(command);
    expect([outcomes(run), run.commandFailed, run.gap]).toEqual([['failed old'], false, gap]);
  });
});

test('with no report, a summary that counts failed tests outweighs an exit status of 0', async () => {
  const run = await runnerOver({ 'a.txt': '' });
  for (const summary of ['Tests failed: 11', '== 8 passed, 2 failed ==', '1 failure, 0 errors']) {
    expect(await run(`echo '${summary}'; echo done`)).toMatchObject({ commandFailed: true, cause: summary });
  }
  for (const output of ['Tests failed: 0', '3 failed logins lock the account', '1..1\\nok 1\\n2 failed']) {
    expect((await run(`printf '${output}\\n'`)).commandFailed).toBe(false);
  }
});

test('tests that no hook reported cannot be selected', async () => {
  const events = '{"Action":"fail","Package":"p","Test":"TestA"}\n{"Action":"fail","Package":"p"}\n';
  const run = await runnerOver({ events });
  for (const whole of [await run('cat events'), await run('cp events out.json', { testReports: ['out.json'] })]) {
    expect([outcomes(whole), canSelect(whole, only(whole, 'TestA').select)]).toEqual([['failed TestA'], false]);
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
  const run = await runnerOver({ 'a.test.js': `${HEADER}test('hooked', () => {});` });
  expect(outcomes(await run('node --test --test-reporter=tap'))).toEqual(['passed hooked']);
  const both = await run('node --test --test-reporter=dot && printf "1..1\\nnot ok 1 - in $HOME/x\\n" && false');
  expect(outcomes(both)).toEqual(['failed in ~/x', 'passed hooked']);
});
