import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { doctor as diagnose } from '../../../src/entry/index.ts';
import { call, httpError } from '../../stand-ins/model.ts';
import { bareEnvironment, modelEnvironment, refuter } from '../../support/command-line.ts';
import { refuterHere } from '../../support/library.ts';
import { makeRepository } from '../../support/repository.ts';
import { scriptedModel } from '../../support/scripted.ts';

const project = (folder) => ({
  [`${folder}/package.json`]: JSON.stringify({ scripts: { test: 'node --test' } }),
  [`${folder}/a.test.js`]: "require('node:test')('works', () => {});",
});

const settingsOf = ({ root }) => readFileSync(join(root, '.github/refuter.yml'), 'utf8');

async function doctor({ root }, ...flags) {
  const { status, stdout } = await refuter(['doctor', '--json', ...flags], { cwd: root });
  return { status, ...JSON.parse(stdout) };
}

test('counts the tests of each project, and writes nothing', async () => {
  const repository = makeRepository({ ...project('a'), ...project('b') });
  const sound = (path) => ({ path, setupCommand: null, testCommand: 'npm test', tests: 1, problems: [] });
  expect(await doctor(repository)).toMatchObject({
    status: 0,
    sandbox: { works: true },
    key: { found: false },
    projects: [sound('a'), sound('b')],
  });
  expect(repository.git('status', '--short', '--ignored')).toBe('');
});

test('no change could pass while a failure is not listed', async () => {
  const command = "printf '1..2\\nok 1 one\\nnot ok 2 two\\n'";
  expect(await doctor(makeRepository({ a: '' }), '--test-command', command)).toMatchObject({
    status: 3,
    ready: false,
    projects: [{ guardNothing: 1, problems: [expect.stringMatching(/--write.*\n- two/)] }],
  });
});

test('a file that cannot load still guards nothing once --write has accepted it', async () => {
  const settings = '# Ours.\nmax-cost: 5\n';
  const repository = makeRepository({
    ...project('a'),
    'a/b.test.js': "require('absent');",
    '.github/refuter.yml': settings,
  });
  expect(await doctor(repository, '--write')).toMatchObject({
    status: 0,
    written: '.github/refuter.yml',
    projects: [{ problems: [expect.stringMatching(/now in known-failures.*\n- a\/b/)] }],
  });
  expect(settingsOf(repository).replace(/# .*absent.*/, '# CAUSE')).toBe(
    `${settings}projects:\n  - path: a\n    test-command: npm test\nknown-failures:\n  # CAUSE\n  - a/b.test.js\n`,
  );
  const { status, stdout } = await refuter(['doctor'], { cwd: repository.root });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/a\/b\.test\.js.*absent[\s\S]*1 test guards nothing/)]);
});

test('a failure that another had kept from running is found too', async () => {
  const repository = makeRepository({
    'a.test.js': "require('node:test')('first', () => { throw new Error('No.'); });",
    'b.test.js': "require('node:test')('second', () => { throw new Error('No.'); });",
    'c.test.js': "require('node:test')('works', () => {});",
  });
  const diagnosis = await doctor(
    repository,
    '--write',
    '--test-command',
    'node --test a.test.js && node --test b.test.js c.test.js',
  );
  expect(diagnosis).toMatchObject({ status: 0, projects: [{ guardNothing: 2 }] });
  expect(settingsOf(repository)).toMatch(/first\n.*\n.*second\n$/);
});

const propose = (command, setupCommand) => call('TestSummary', { command, setupCommand });

test('only doctor asks for commands. It tries each, and --write keeps those that passed a test', async () => {
  const repository = makeRepository({
    check: "test -f ~/ready || { echo NOT-READY; exit 1; }; printf '1..1\\nok 1 is sound\\n'",
  });
  const testRunner = [propose('true'), propose('sh check'), propose('sh check', 'touch ~/ready')];
  const model = await scriptedModel({ testRunner, verifier: [httpError(400)] });
  const options = { cwd: repository.root, env: modelEnvironment(model) };

  repository.write({ new: '' });
  const { result } = await refuterHere(['verify'], options);
  expect(result.problems).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining('refuter doctor --write') }),
  );
  expect(model.turnsOf('testRunner')).toEqual([]);

  expect(await refuter(['doctor', '--write'], options)).toMatchObject({ status: 0 });
  const [, first, second] = model.turnsOf('testRunner').map(({ last }) => last);
  expect([first, second]).toEqual([expect.stringContaining('reported no test'), expect.stringContaining('NOT-READY')]);
  expect(await diagnose({ cwd: repository.root, env: bareEnvironment() })).toMatchObject({
    ready: true,
    projects: [{ path: '.', setupCommand: 'touch ~/ready', testCommand: 'sh check', tests: 1 }],
  });
});

test.each([
  ['no command', [], /No test command was found.*test-command/],
  [
    'a setup that fails',
    ['--test-command', 'true', '--setup-command', 'echo LACKING; false'],
    /fails on head\. Set setup-command[\s\S]*ends with:[\s\S]*LACKING/,
  ],
  ['no test that passes', ['--test-command', "printf '1..1\\nnot ok 1 one\\n'"], /No test passes/],
])('with %s, it says what to set and writes nothing', async (_, flags, message) => {
  const { root, git } = makeRepository({ 'a.txt': '' });
  const { status, stdout } = await refuter(['doctor', '--write', ...flags], { cwd: root });
  expect([status, stdout, git('status', '--short')]).toEqual([3, expect.stringMatching(message), '']);
});
