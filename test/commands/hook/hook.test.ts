import { type ChildProcess, execFile } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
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
async function session(scripts, options = NO_SUITE, more = {}) {
  const repository = makeRepository(PROJECT);
  const model = scripts && (await scriptedModel(scripts));
  const env = {
    ...bareEnvironment(),
    TMPDIR: temporaryFolder(),
    ...(model && { REFUTER_API_KEY: model.key }),
    ...more,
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

test('an agent that plans, or waits for a task, is not held', async () => {
  const { stop, edit, model } = await session({ verifier: [shellProbe(), refute()], challenger: [rule(true)] });
  const background_tasks = [{ id: 'a1', type: 'subagent', status: 'running' }];
  edit(CLAMP.subtle);
  expect(await stop({ permission_mode: 'plan' })).toEqual({});
  expect([await stop({ background_tasks }), model.requests.length]).toEqual([warned('background tasks'), 0]);
  expect(await stop({ background_tasks, hook_event_name: 'SubagentStop', agent_id: 'a1' })).toEqual(held('Zero'));
});

test('a run that the model failed is tried again', async () => {
  const scripts = { verifier: [httpError(400)], challenger: [rule(true)] };
  const { stop, edit } = await session(scripts);
  edit(CLAMP.subtle);
  expect(await stop()).toEqual(warned('model-error'));
  scripts.verifier = [shellProbe(), refute()];
  expect(await stop()).toEqual(held('Zero is lost.'));
});

test('a finding holds the agent until it is mended, whatever a later verifier says and though it rebases', async () => {
  const scripts = { verifier: [shellProbe(), refute()], challenger: [rule(true)] };
  const { stop, edit, commit, git } = await session(scripts);
  git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  git('checkout', '--quiet', '-b', 'feature');
  edit(CLAMP.subtle);
  expect(await stop()).toEqual(held('Zero is lost.'));
  expect(await stop(HELD)).toEqual(warned('still refuted'));

  scripts.verifier = [confirm()];
  git('update-ref', 'refs/remotes/origin/main', commit({ 'src/clamp.js': CLAMP.original, 'theirs.txt': '' }));
  commit({ 'src/clamp.js': `${CLAMP.subtle}// Mended.\n` });
  expect(await stop(HELD)).toEqual(held(SHELL_PROBE.command));
  edit(CLAMP.sound);
  expect(await stop(HELD)).toEqual({});
});

test('broken tests hold the agent three times in a row at most, with no key', async () => {
  const { stop, edit } = await session(null, { testCommand: SHELL_TESTS });
  const answers = [];
  for (const [attempt, event] of [{}, HELD, HELD, HELD, {}].entries()) {
    edit(`${CLAMP.broken}// Attempt ${attempt}\n`);
    answers.push(await stop(event));
  }
  const hold = held('caps');
  expect(answers).toEqual([hold, hold, hold, warned('REFUTED (tests-broken)'), hold]);
  expect(answers[0].reason).not.toContain('API_KEY');
});

test('where it can remember nothing, it holds the agent once', async () => {
  const scripts = { verifier: [shellProbe(), refute()], challenger: [rule(true)] };
  const { stop, edit } = await session(scripts, NO_SUITE, { XDG_CACHE_HOME: '/dev/null' });
  edit(CLAMP.subtle);
  expect([await stop(), await stop(HELD)]).toEqual([held('Zero is lost.'), warned('still refuted')]);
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

test('a fault that has replayed outlasts a hook that is killed', async () => {
  const scripts = { verifier: [shellProbe(), refute()] };
  const { root, env, model, stop, edit } = await session(scripts);
  edit(CLAMP.subtle);
  const { child, done } = callHook(
    JSON.stringify({ cwd: root }),
    ['--test-command', 'none', '--base-url', model.url],
    env,
  );
  scripts.challenger = () => child.kill('SIGKILL') && rule(true);
  expect(await done).toMatchObject({ status: null });

  Object.assign(scripts, { verifier: [confirm()], challenger: [rule(true)] });
  expect(await stop()).toEqual(held('Zero is lost.'));
});

test('the command answers in JSON, with status 0', async () => {
  const { root, write } = makeRepository(PROJECT);
  write({ 'src/clamp.js': CLAMP.broken });
  const { status, stdout } = await callHook(
    JSON.stringify({ cwd: root }),
    ['--test-command', SHELL_TESTS],
    bareEnvironment(),
  ).done;
  expect([status, JSON.parse(stdout)]).toEqual([0, held('caps')]);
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
