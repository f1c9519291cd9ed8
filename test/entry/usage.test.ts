import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { runCommand } from '../../src/entry/cli/commands.ts';
import { exitStatusOf } from '../../src/entry/cli/terminal.ts';
import { run, UsageError, verify } from '../../src/entry/index.ts';
import { say, startModel } from '../stand-ins/model.ts';
import { bareEnvironment, modelEnvironment, refuter } from '../support/command-line.ts';
import { refuterHere } from '../support/library.ts';
import { temporaryFolder } from '../support/repository.ts';
import { CLAMP, sampleChange } from '../support/sample-project.ts';
import { confirm, NO_SUITE, scriptedModel } from '../support/scripted.ts';

const change = (baseFiles = {}) => sampleChange({ 'src/clamp.js': CLAMP.sound }, baseFiles);
const LAST = ['verify', '--base', 'HEAD~1'];

/** For arguments on which the command line ends before it starts any work. */
async function parsed(args) {
  const streams = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write').mockReturnValue(true));
  const status = await runCommand(args);
  const [stdout, stderr] = streams.map(({ mock }) => mock.calls.join(''));
  return { status, stdout, stderr };
}

test.each([
  ['no repository', () => refuter(['verify'], { cwd: temporaryFolder() }), /not in a git repository/],
  ['an unknown flag', () => parsed([...LAST, '--max-cots', '1']), /Did you mean --max-cost/],
  ['an unknown command', () => parsed(['verfy']), /Did you mean verify/],
  ['a key as a flag', () => parsed([...LAST, '--anthropic-api-key=sk-ant-secret']), /as ANTHROPIC_API_KEY/],
])('%s gets one clear message and status 2', async (_, command, message) => {
  const { status, stdout, stderr } = await command();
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
  const result = await run('Explore', 'Look', { cwd: change().root, env: bareEnvironment() });
  expect([exitStatusOf(result), result.problems[0].message]).toEqual([
    3,
    expect.stringMatching(/Set ANTHROPIC_API_KEY\.$/),
  ]);
});

test('a wrong key is a model error that names the cause', async () => {
  const env = { ...modelEnvironment(await scriptedModel({})), ANTHROPIC_API_KEY: 'sk-ant-wrong-0123456789' };
  const { status, result } = await refuterHere([...LAST, ...NO_SUITE], { cwd: change().root, env });
  expect([status, result.reason]).toEqual([3, 'model-error']);
  expect(result.summary).toMatch(/401.*key/is);
});

test('the working tree is verified under its own settings, and earlier output is no part of it', async () => {
  const { root, write, git } = change();
  write({ 'src/clamp.js': CLAMP.original, 'new.js': '1', '.github/refuter.yml': '\uFEFFtest-command: none\r\n' });
  const model = await scriptedModel({ verifier: [confirm()] });
  const options = { cwd: join(root, 'src'), env: modelEnvironment(model) };
  const lastShown = () => model.requests.at(-1).task.match(/^(added|modified) \S+/gm);
  const work = ['added .github/refuter.yml', 'added new.js', 'modified src/clamp.js'];

  expect([(await refuterHere(['verify'], { ...options, out: 'refuter-out' })).status, lastShown()]).toEqual([0, work]);
  const { status, stdout } = await refuter(['verify'], options);
  expect([status, stdout.split(':')[0], lastShown()]).toEqual([0, 'CONFIRMED', work]);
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
  const env = { ...bareEnvironment(), ...modelEnvironment(model) };
  expect(await run('greeter', 'Say hello', { cwd: root, env })).toMatchObject({
    passed: true,
    report: { text: 'Hello.' },
    agents: [{ name: 'greeter' }],
  });
});

test('--help names the commands and the exit statuses', async () => {
  const { status, stdout } = await parsed(['--help']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/verify.*replay.*audit.*backtest.*run.*agents.*init.*setup.*3 INCONCLUSIVE/s);
});
