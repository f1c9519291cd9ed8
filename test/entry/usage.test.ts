import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, UsageError, verify } from '../../src/entry/index.ts';
import { say, startModel } from '../stand-ins/model.ts';
import { bareEnvironment, modelEnvironment, refuter, refuterJson } from '../support/command-line.ts';
import { temporaryFolder } from '../support/repository.ts';
import { CLAMP, sampleChange } from '../support/sample-project.ts';
import { confirm, NO_SUITE, scriptedModel, verified } from '../support/scripted.ts';

const change = (baseFiles = {}) => sampleChange({ 'src/clamp.js': CLAMP.sound }, baseFiles);
const LAST = ['verify', '--base', 'HEAD~1'];

test.each([
  ['no repository', ['verify'], /not in a git repository/],
  ['an unknown flag', [...LAST, '--max-cots', '1'], /Did you mean --max-cost/],
  ['an unknown command', ['verfy'], /Did you mean verify/],
  ['a key as a flag', [...LAST, '--anthropic-api-key=sk-ant-secret'], /as ANTHROPIC_API_KEY/],
])('%s gets one clear message and status 2', async (_, args, message) => {
  const { status, stdout, stderr } = await refuter(args, { cwd: temporaryFolder() });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at |sk-ant-secret/m);
});

const brokenAgent = (name) => ({ [`.claude/agents/${name}.md`]: `---\nname: ${name}\ntools: [Read\n---\n` });
const usageError = (message) => (error) => error instanceof UsageError && message.test(error.message);

test.each([
  ['an unknown ref', { base: 'nope' }, /no commit "nope"/],
  ['a ref that looks like an option', { head: '--all' }, /no commit "--all"/],
  ['an empty diff', { base: 'HEAD' }, /no change to verify/],
  ['a bad setting', { maxCost: 'lots' }, /max-cost must be a number/],
  ['a bad settings file', {}, /network in .github\/refuter.yml/, { '.github/refuter.yml': 'network: wide' }],
  ['an unknown reviewer', { reviewers: 'nobody' }, /nobody/],
  ['a missing project folder', { workingDirectory: 'nope' }, /working-directory/],
  ['a missing temporary folder', { env: { TMPDIR: '/proc/gone' } }, /Set TMPDIR/],
  ['a broken agent file', {}, /adversarial-verifier.md/, brokenAgent('adversarial-verifier')],
  ['a broken challenger', {}, /challenger.md/, brokenAgent('challenger')],
  ['an output folder that holds other things', { out: '.' }, /holds .gitignore/],
  ['an output folder among the source', { out: 'src' }, /holds the project's own files/],
  ['an output folder that is a file', { out: 'package.json' }, /cannot be the output folder/],
  ['an output folder that cannot be made', { out: '/proc/a/b' }, /cannot be the output folder/],
])('%s is a usage error', async (_, options, message, files = {}) => {
  const verified = verify({ cwd: change(files).root, env: bareEnvironment(), base: 'HEAD~1', ...options });
  await expect(verified).rejects.toSatisfy(usageError(message));
});

test('an unknown agent is a usage error', async () => {
  const options = { cwd: change().root, env: bareEnvironment() };
  await expect(run('nobody', 'task', options)).rejects.toSatisfy(usageError(/nobody/));
});

test('an agent with no key is not told to tolerate that', async () => {
  const { status, result } = await refuterJson(['run', 'Explore', 'Look'], { cwd: change().root });
  expect([status, result.problems[0].message]).toEqual([3, expect.stringMatching(/Set ANTHROPIC_API_KEY\.$/)]);
});

test('a wrong key is a model error that names the cause', async () => {
  const { status, result } = await verified(change(), {}, NO_SUITE, { ANTHROPIC_API_KEY: 'sk-ant-wrong-0123456789' });
  expect([status, result.reason]).toEqual([3, 'model-error']);
  expect(result.summary).toMatch(/401.*key/is);
});

test('the working tree is verified under its own settings, and earlier output is no part of it', async () => {
  const { root, write, git } = change();
  write({ 'src/clamp.js': CLAMP.original, 'new.js': '1', '.github/refuter.yml': '\uFEFFtest-command: none\r\n' });
  const model = await scriptedModel({ verifier: [confirm()] });
  for (const _ of [1, 2]) {
    const { status, stdout } = await refuter(['verify'], { cwd: join(root, 'src'), env: modelEnvironment(model) });
    expect([status, stdout.split(':')[0]]).toEqual([0, 'CONFIRMED']);
    expect(model.requests.at(-1).task.match(/^(added|modified) \S+/gm)).toEqual([
      'added .github/refuter.yml',
      'added new.js',
      'modified src/clamp.js',
    ]);
  }
  expect(git('status', '--short', '--untracked-files=all')).not.toContain('refuter-out');
  expect(JSON.parse(readFileSync(join(root, 'src/refuter-out/result.json'), 'utf8')).uncommitted).toBe(true);
});

test('an agent that git ignores is listed, and runs', async ({ onTestFinished }) => {
  const { root, write } = change({ '.gitignore': '.claude' });
  write({ '.claude/agents/a.md': '---\nname: greeter\ndescription: Greets\ntools: Read\n---\nGreet.' });
  const { stdout } = await refuter(['agents', '--json'], { cwd: root });
  expect(JSON.parse(stdout)).toContainEqual(
    expect.objectContaining({ name: 'greeter', tools: ['Read'], source: 'project' }),
  );

  const model = await startModel(() => say('Hello.'));
  onTestFinished(model.close);
  const greeted = await refuterJson(['run', 'greeter', 'Say hello'], { cwd: root, env: modelEnvironment(model) });
  expect(greeted).toMatchObject({ status: 0, result: { report: { text: 'Hello.' }, agents: [{ name: 'greeter' }] } });
});

test('--help names the commands and the exit statuses', async () => {
  const { status, stdout } = await refuter(['--help'], { cwd: temporaryFolder() });
  expect(status).toBe(0);
  expect(stdout).toMatch(/verify.*replay.*audit.*backtest.*run.*agents.*init.*setup.*3 INCONCLUSIVE/s);
});
