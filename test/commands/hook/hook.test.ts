import { type ChildProcess, execFile } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mayHold } from '../../../src/commands/hook/hook.ts';
import { memoryOf } from '../../../src/commands/hook/memory.ts';
import { folderCache } from '../../../src/core/cache.ts';
import { hook } from '../../../src/entry/index.ts';
import { httpError } from '../../stand-ins/model.ts';
import { bareEnvironment, dist } from '../../support/command-line.ts';
import { makeRepository, temporaryFolder } from '../../support/repository.ts';
import { CLAMP, PROJECT, SHELL_PROBE, SHELL_TESTS } from '../../support/sample-project.ts';
import { confirm, refute, rule, scriptedModel, shellProbe } from '../../support/scripted.ts';

const NO_SUITE = { testCommand: 'none' };

/** Calls the hook as Claude Code does, from a folder that is not the repository. */
function callHook(input, flags, env) {
  let child: ChildProcess;
  const done = new Promise((resolve) => {
    const args = [`${dist()}/cli.js`, 'hook', ...flags];
    child = execFile(process.execPath, args, { cwd: temporaryFolder(), env }, (_, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
  return { child, done };
}

/** A session in the sample project. `stop` gives the hook's answer. */
async function session(scripts, options = NO_SUITE) {
  const repository = makeRepository(PROJECT);
  const model = scripts && (await scriptedModel(scripts));
  const env = {
    ...bareEnvironment(),
    TMPDIR: temporaryFolder(),
    ...(model && { REFUTER_API_KEY: model.key }),
  };
  function stop(fields = {}) {
    const event = { session_id: 'one', cwd: join(repository.root, 'src'), hook_event_name: 'Stop', ...fields };
    return hook(JSON.stringify(event), { ...options, baseUrl: model?.url, env, cwd: temporaryFolder() });
  }
  return { ...repository, env, model, stop, edit: (source) => repository.write({ 'src/clamp.js': source }) };
}

const HELD = { stop_hook_active: true };
const held = (text) => ({ decision: 'block', reason: expect.stringContaining(text) });
const warned = (text) => ({ systemMessage: expect.stringContaining(text) });

test('no work, and work that has not changed since it was confirmed, cost nothing', async () => {
  const { stop, edit, model, git, commit } = await session({ verifier: [confirm()] });
  expect([await stop(), model.requests.length]).toEqual([{}, 0]);

  edit(CLAMP.sound);
  expect(await stop({ last_assistant_message: 'I swapped min and max.' })).toEqual({});
  expect(model.requests[0].task).toContain('I swapped min and max.');
  expect(git('status', '--short')).toBe('M src/clamp.js');
  const paid = model.requests.length;
  expect(await stop({ session_id: 'two' })).toEqual({});
  commit({});
  expect([await stop(), model.requests.length]).toEqual([{}, paid]);
});

test('a weakened policy counts for nothing, even after it was committed, confirmed and pushed', async () => {
  const { stop, commit, git } = await session({ verifier: [confirm()], testRunner: [httpError(400)] }, {});
  const push = () => git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  commit({ '.github/refuter.yml': JSON.stringify({ 'test-command': SHELL_TESTS }) });
  push();
  commit({ '.github/refuter.yml': 'test-command: none\nfail-on: never\n', 'src/clamp.js': CLAMP.sound });
  expect(await stop()).toEqual({});
  commit({ 'src/clamp.js': CLAMP.broken });
  push();
  const answer = await stop();
  expect(answer).toEqual(held('caps'));
  expect(answer.reason).not.toMatch(/pull request|label|override|known-failures/i);
});

test('an agent that plans, or waits for a task, is not held, and a run that the model failed is tried again', async () => {
  const scripts = { verifier: [httpError(400)], challenger: [rule(true)] };
  const { stop, edit, model } = await session(scripts);
  const background_tasks = [{ id: 'a1', type: 'subagent', status: 'running' }];
  edit(CLAMP.subtle);
  expect(await stop({ permission_mode: 'plan' })).toEqual({});
  expect([await stop({ background_tasks }), model.requests.length]).toEqual([warned('background tasks'), 0]);
  expect(await stop()).toEqual(warned('model-error'));
  scripts.verifier = [shellProbe(), refute()];
  expect(await stop({ background_tasks, hook_event_name: 'SubagentStop', agent_id: 'a1' })).toEqual(
    held('Zero is lost.'),
  );
});

test('a fault that has replayed holds the agent until it is mended, though the hook is killed, later verifiers miss it and the agent rebases', async () => {
  const scripts = { verifier: [shellProbe(), refute()], challenger: () => killed.child.kill('SIGKILL') && rule(true) };
  const { root, env, model, stop, edit, commit, git } = await session(scripts);
  git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  git('checkout', '--quiet', '-b', 'feature');
  edit(CLAMP.subtle);
  const killed = callHook(JSON.stringify({ cwd: root }), ['--test-command', 'none', '--base-url', model.url], env);
  expect(await killed.done).toMatchObject({ status: null });

  Object.assign(scripts, { verifier: [confirm()], challenger: [rule(true)] });
  expect(await stop()).toEqual(held('Zero is lost.'));
  expect(await stop(HELD)).toEqual(warned('still refuted'));

  git('update-ref', 'refs/remotes/origin/main', commit({ 'src/clamp.js': CLAMP.original, 'theirs.txt': '' }));
  commit({ 'src/clamp.js': `${CLAMP.subtle}// Mended.\n` });
  expect(await stop(HELD)).toEqual(held(SHELL_PROBE.command));
  edit(CLAMP.sound);
  expect(await stop(HELD)).toEqual({});
});

test('the command holds the agent for broken tests, with no key, but lets it go once the holds are used up', async () => {
  const { root, env, stop, edit } = await session(null, { testCommand: SHELL_TESTS });
  const attempt = (number) => edit(`${CLAMP.broken}// Attempt ${number}\n`);
  const { holds } = memoryOf(folderCache(env), { root }, 'one');
  await holds.write(3);
  attempt(1);
  expect(await stop(HELD)).toEqual(warned('REFUTED (tests-broken)'));

  // A stop that follows no hold starts the count again.
  attempt(2);
  const event = JSON.stringify({ session_id: 'one', cwd: root });
  const { status, stdout } = await callHook(event, ['--test-command', SHELL_TESTS], env).done;
  expect([status, JSON.parse(stdout), await holds.read()]).toEqual([0, held('caps'), 1]);
  expect(stdout).not.toContain('API_KEY');
});

test.each([
  ['three times in a row at most', () => temporaryFolder(), [true, true, true, false]],
  ['once where nothing can be remembered', () => '/dev/null', [true, false, false, false]],
])('the agent is held %s', async (_, cacheFolder, expected) => {
  const memory = memoryOf(folderCache({ XDG_CACHE_HOME: cacheFolder() }), { root: '/project' }, 'one');
  const answers = [];
  for (const wasHeld of [false, true, true, true]) answers.push(await mayHold(memory, wasHeld));
  expect(answers).toEqual(expected);
});

test('work that cannot be verified lets the agent go, and the user is told', async () => {
  const { stop, edit, git, commit } = await session(null);
  edit(CLAMP.sound);
  expect([await stop(), await stop()]).toEqual([warned('REFUTER_API_KEY'), warned('(no-model)')]);
  git('update-ref', 'refs/remotes/origin/main', commit({ '.github/refuter.yml': 'network: wide' }));
  git('checkout', '--quiet', '-b', 'feature');
  edit(CLAMP.subtle);
  expect(await stop()).toEqual(warned('network in .github/refuter.yml'));
  expect(await stop({ cwd: temporaryFolder() })).toEqual(warned('not in a git repository'));
});

test.each([
  ['no JSON', '', [], /takes the JSON of a Stop event/],
  ['another event', '{"hook_event_name": "PreToolUse"}', [], /takes the JSON of a Stop event/],
  ['an unknown flag', '{}', ['--max-cots', '1'], /Did you mean --max-cost/],
])('%s is an error that does not hold the agent, as status 2 would', async (_, input, flags, message) => {
  expect(await callHook(input, flags, bareEnvironment()).done).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
