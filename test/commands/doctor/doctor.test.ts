import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call } from '../../stand-ins/model.ts';
import { modelEnvironment, refuter } from '../../support/command-line.ts';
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

test('a file that cannot load is a problem, until --write accepts it', async () => {
  const settings = '# Ours.\nmax-cost: 5\n';
  const repository = makeRepository({
    ...project('a'),
    'a/b.test.js': "require('absent');",
    '.github/refuter.yml': settings,
  });
  expect(await doctor(repository)).toMatchObject({
    status: 3,
    projects: [{ problems: [expect.stringMatching(/--write.*\n- a\/b\.test\.js.*absent/)] }],
  });

  expect(await doctor(repository, '--write')).toMatchObject({
    status: 0,
    written: '.github/refuter.yml',
    projects: [{ problems: [expect.stringMatching(/now in known-failures.*\n- a\/b/)] }],
  });
  expect(settingsOf(repository)).toBe(
    `${settings}projects:\n  - path: a\n    test-command: npm test\nknown-failures:\n  - a/b.test.js\n`,
  );
  expect(await doctor(repository)).toMatchObject({ status: 0, projects: [{ problems: [] }] });

  repository.commit({});
  repository.write({ 'a/c.js': '' });
  expect(await refuter(['verify', '--tolerate', 'no-model'], { cwd: repository.root })).toMatchObject({ status: 0 });
});

test('a failure is listed with its file where a passing test has the same name', async () => {
  const repository = makeRepository({
    ...project('a'),
    'a/b.test.js': "require('node:test')('works', () => { throw new Error('No.'); });",
  });
  await doctor(repository, '--write');
  expect(settingsOf(repository)).toContain('known-failures:\n  - a/b.test.js::works\n');
  expect(await doctor(repository)).toMatchObject({ status: 0, projects: [{ problems: [] }] });
});

test("--write keeps the test-runner's commands, which then work with no key", async () => {
  const repository = makeRepository({ check: "test -f ~/ready && printf '1..1\\nok 1 is sound\\n'" });
  const proposal = call('TestSummary', { command: 'sh check', setupCommand: 'touch ~/ready' });
  const env = modelEnvironment(await scriptedModel({ testRunner: [proposal] }));
  expect(await refuter(['doctor', '--write'], { cwd: repository.root, env })).toMatchObject({ status: 0 });
  expect(await doctor(repository)).toMatchObject({
    status: 0,
    projects: [{ path: '.', setupCommand: 'touch ~/ready', testCommand: 'sh check', tests: 1 }],
  });
});

test('says what to set where it finds no command', async () => {
  const { status, stdout } = await refuter(['doctor'], { cwd: makeRepository({ 'a.txt': '' }).root });
  expect([status, stdout]).toEqual([3, expect.stringMatching(/No test command was found.*test-command/)]);
});
