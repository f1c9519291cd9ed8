import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, httpError } from '../../stand-ins/model.ts';
import { modelEnvironment, refuter } from '../../support/command-line.ts';
import { refuterHere } from '../../support/library.ts';
import { makeRepository } from '../../support/repository.ts';
import { scriptedModel } from '../../support/scripted.ts';
import { doctorHere } from './doctor-here.ts';

const project = (folder) => ({
  [`${folder}/package.json`]: JSON.stringify({ scripts: { test: 'node --test' } }),
  [`${folder}/a.test.js`]: "require('node:test')('works', () => {});",
});

const settingsOf = ({ root }) => readFileSync(join(root, '.github/refuter.yml'), 'utf8');

test('counts the tests of each project, and writes nothing', async () => {
  const repository = makeRepository({ ...project('a'), ...project('b') });
  const sound = (path) => ({ path, setupCommand: null, testCommand: 'npm test', tests: 1, problems: [] });
  const { status, stdout } = await refuter(['doctor', '--json'], { cwd: repository.root });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    sandbox: { works: true },
    key: { found: false },
    projects: [sound('a'), sound('b')],
  });
  expect(repository.git('status', '--short', '--ignored')).toBe('');
});

test('--write lists a project that was detected, with its command', async () => {
  const repository = makeRepository(project('a'));
  await doctorHere(repository, { write: true });
  expect(settingsOf(repository)).toBe('projects:\n  - path: a\n    test-command: npm test\n');
});

test('no change could pass while a failure is not listed', async () => {
  const command = "printf '1..2\\nok 1 one\\nnot ok 2 two\\n'";
  expect(await doctorHere(makeRepository({ a: '' }), { testCommand: command })).toMatchObject({
    ready: false,
    projects: [{ guardNothing: 1, problems: [expect.stringMatching(/--write.*\n- two/)] }],
  });
});

test('a file that cannot load still guards nothing once --write has accepted it', async () => {
  const settings = '# Ours.\nmax-cost: 5\nprojects:\n  - path: a\n    test-command: node --test\n';
  const repository = makeRepository({
    ...project('a'),
    'a/b.test.js': "require('absent');",
    '.github/refuter.yml': settings,
  });
  expect(await doctorHere(repository, { write: true })).toMatchObject({
    ready: true,
    written: '.github/refuter.yml',
    projects: [{ problems: [expect.stringMatching(/now in known-failures.*\n- a\/b/)] }],
  });
  expect(settingsOf(repository).replace(/# .*absent.*/, '# CAUSE')).toBe(
    `${settings}known-failures:\n  # CAUSE\n  - a/b.test.js\n`,
  );
  const { ready, text } = await doctorHere(repository);
  expect([ready, text]).toEqual([true, expect.stringMatching(/a\/b\.test\.js.*absent[\s\S]*1 test guards nothing/)]);
});

test('a failure that another had kept from running is found too', async () => {
  const repository = makeRepository({
    'a.test.js': "require('node:test')('first', () => { throw new Error('No.'); });",
    'b.test.js': "require('node:test')('second', () => { throw new Error('No.'); });",
    'c.test.js': "require('node:test')('works', () => {});",
  });
  const testCommand = 'node --test a.test.js && node --test b.test.js c.test.js';
  const diagnosis = await doctorHere(repository, { write: true, testCommand });
  expect(diagnosis).toMatchObject({ ready: true, projects: [{ guardNothing: 2 }] });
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

  expect(await doctorHere(repository, { write: true, env: options.env })).toMatchObject({ ready: true });
  const [, first, second] = model.turnsOf('testRunner').map(({ last }) => last);
  expect([first, second]).toEqual([expect.stringContaining('reported no test'), expect.stringContaining('NOT-READY')]);
  expect(await doctorHere(repository)).toMatchObject({
    ready: true,
    projects: [{ path: '.', setupCommand: 'touch ~/ready', testCommand: 'sh check', tests: 1 }],
  });
});

test('with no command, the command line says what to set, writes nothing, and exits with 3', async () => {
  const { root, git } = makeRepository({ 'a.txt': '' });
  const { status, stdout } = await refuter(['doctor', '--write'], { cwd: root });
  expect([status, git('status', '--short')]).toEqual([3, '']);
  expect(stdout).toMatch(/No test command was found.*test-command/);
});

test.each([
  [
    'a setup that fails',
    { testCommand: 'true', setupCommand: 'echo LACKING; false' },
    /fails on head\. Set setup-command[\s\S]*ends with:[\s\S]*LACKING/,
  ],
  ['no test that passes', { testCommand: "printf '1..1\\nnot ok 1 one\\n'" }, /No test passes/],
])('with %s, it says what to set and writes nothing', async (_, settings, message) => {
  const repository = makeRepository({ 'a.txt': '' });
  const { ready, text } = await doctorHere(repository, { write: true, ...settings });
  expect([ready, text, repository.git('status', '--short')]).toEqual([false, expect.stringMatching(message), '']);
});
