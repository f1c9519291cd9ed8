import { expect, test } from 'vitest';
import { forkOf } from '../../src/github/pull-request.ts';
import { TOKENS } from '../stand-ins/github.ts';
import { git } from '../support/repository.ts';
import { CLAMP, SHELL_PROBE } from '../support/sample-project.ts';
import { NO_KEY, openHub, SHELL_SUITE } from './hub.ts';

const SOUND = { 'src/clamp.js': CLAMP.sound };
const BROKEN = { 'src/clamp.js': CLAMP.broken };
const RESTRICTED = { ...NO_KEY, ...SHELL_SUITE, 'github-token': TOKENS.readOnly };

test("with every write refused, a fork's broken test still reaches the exit status and the summary", async () => {
  const hub = await openHub();
  hub.push(BROKEN, { fork: true });
  const run = await hub.runHere(hub.pullRequest(), { inputs: RESTRICTED });

  expect(run).toMatchObject({ status: 1, outputs: { verdict: 'REFUTED', reason: 'tests-broken' } });
  expect(run.summary).toContain('caps at the top');
  expect([...hub.github.statuses, ...hub.github.comments]).toEqual([]);
});

test("a sound fork's own run may use the host's network, and tells the next step, even under federation", async () => {
  const hub = await openHub({ '.github/refuter.yml': 'network: host\n' });
  hub.push(SOUND, { fork: true });
  const federation = { 'anthropic-federation-rule-id': 'fdrl_1', 'anthropic-organization-id': 'org-1' };
  const run = await hub.runHere(hub.pullRequest(), { inputs: { ...RESTRICTED, ...federation } });

  expect(run).toMatchObject({ status: 1, result: { reasons: ['no-model'], tests: { total: 2, failed: 0 } } });
  expect(run.summary).toContain('/refuter verify');
});

test("Dependabot's run names its own secrets, and passes under tolerate: no-model", async () => {
  const hub = await openHub({ '.github/refuter.yml': 'tolerate: no-model\ntest-command: none\n' });
  const head = hub.push(SOUND, { user: { login: 'dependabot[bot]', type: 'Bot' } });
  const run = await hub.runHere(hub.pullRequest(), { inputs: NO_KEY });

  expect(run).toMatchObject({ status: 0, summary: expect.stringContaining('Dependabot secrets') });
  expect(hub.states(head)).toEqual(['pending', 'success']);
});

test.each([
  ['this repository', 'Acme/Widgets', { anthropicApiKey: 'key' }, {}, true, undefined],
  ['a fork', 'stranger/widgets', {}, {}, false, { runHasSecrets: false }],
  ['a deleted fork', undefined, {}, {}, false, { runHasSecrets: false }],
  ['a fork, in a privileged run', 'stranger/widgets', {}, {}, true, { runHasSecrets: true }],
  ['a fork that is sent the key', 'stranger/widgets', { anthropicApiKey: 'key' }, {}, false, { runHasSecrets: true }],
  [
    "a fork that is sent a cloud's key",
    'stranger/widgets',
    {},
    { AWS_SECRET_ACCESS_KEY: 'key' },
    false,
    { runHasSecrets: true },
  ],
])('the trust in a branch of %s', (_, name, given, env, privileged, fork) => {
  const pull = { head: { repo: name && { full_name: name } } };
  expect(forkOf({ repo: { owner: 'acme', repo: 'widgets' } }, { given, env }, pull, privileged)).toEqual(fork);
});

test("pull_request_target verifies a fork whose branch is named main, outside the workspace and by today's policy", async () => {
  const hub = await openHub({ '.github/refuter.yml': 'fail-on: never\n' });
  const head = hub.push(BROKEN, { fork: true });
  const tip = hub.origin.commit({ '.github/refuter.yml': null, 'unrelated.txt': 'From another pull request\n' });
  const run = await hub.runHere(hub.onMain('pull_request_target', { pull_request: hub.github.pulls.get(1) }), {
    inputs: SHELL_SUITE,
  });

  expect(run).toMatchObject({ status: 1, result: { base: tip, reason: 'tests-broken' } });
  expect(hub.states(head)).toEqual(['pending', 'failure']);
  expect(hub.botComments()).toEqual([expect.stringContaining('REFUTED')]);
  expect(hub.model.requests.find(({ tools }) => tools.includes('Verdict')).task).not.toContain('From another pull');
  expect(() => git(run.workspace, 'cat-file', '-e', head)).toThrow();
});

test("in a run that holds secrets, a fork's code is refused each setting that would expose them", async () => {
  const hub = await openHub();
  const head = hub.push(SOUND, { fork: true });
  const inputs = { sandbox: 'none', network: 'host', 'test-env': 'DATABASE_URL', 'setup-env': 'NPM_TOKEN' };
  const run = await hub.runHere(hub.comment('writer', '/refuter verify'), { inputs });

  expect(run.status).toBe(1);
  expect(run.summary).toContain('with sandbox: none and network: host and test-env and setup-env.');
  expect(hub.states(head)).toEqual(['pending', 'error']);
  expect(hub.model.requests).toEqual([]);
});

test("/refuter verify gives a fork's code plain values, in a merge that it makes with a newer test of main", async () => {
  const hub = await openHub();
  hub.push({ 'src/clamp.js': CLAMP.subtle }, { fork: true });
  // Without the value it would fail on base too, and refute nothing.
  const tip = hub.origin.commit({ 'test/zero.sh': `test "$OPTS" = "-Da=1,b=2 -x" && ${SHELL_PROBE.command}` });
  const inputs = { ...NO_KEY, 'test-env': 'OPTS=-Da=1,b=2 -x', 'test-command': 'sh test/zero.sh' };
  const run = await hub.runHere(hub.comment('writer', '/refuter verify'), { inputs });

  expect(run).toMatchObject({ status: 1, result: { base: tip, reason: 'tests-broken' } });
});

test("a fork's run refuses head-reports, even with no secret", async () => {
  const hub = await openHub();
  hub.push(SOUND, { fork: true });
  const run = await hub.runHere(hub.pullRequest(), { inputs: { ...RESTRICTED, 'head-reports': 'junit.xml' } });

  expect(run).toMatchObject({ status: 1, summary: expect.stringContaining('head-reports is refused for a fork') });
});
