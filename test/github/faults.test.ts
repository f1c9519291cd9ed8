import { execFileSync } from 'node:child_process';
import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TOKENS } from '../stand-ins/github.ts';
import { answer, serve } from '../stand-ins/github-server.ts';
import { call, httpError } from '../stand-ins/model.ts';
import { cleanUp } from '../support/clean-up.ts';
import { launch } from '../support/command-line.ts';
import { git, temporaryFolder } from '../support/repository.ts';
import { CLAMP } from '../support/sample-project.ts';
import { latch, NO_KEY, NO_SUITE, openHub } from './hub.ts';

const SOUND = { 'src/clamp.js': CLAMP.sound };

test("a model's failure fails the job, and is named", async () => {
  const hub = await openHub();
  hub.script = () => httpError(401, { message: 'invalid API key' });
  const head = hub.push(SOUND);
  const run = await hub.runHere(hub.pullRequest(), { inputs: NO_SUITE });

  expect(run).toMatchObject({ status: 1, outputs: { verdict: 'INCONCLUSIVE', reason: 'model-error' } });
  expect(hub.states(head)).toEqual(['pending', 'error']);
  expect(hub.botComments()[0]).toMatch(/401.*key/is);
  expect(hub.model.requests).toHaveLength(1);
});

test.each([
  ['a bad input', SOUND, () => ({ inputs: { 'max-cost': 'lots' } }), 'max-cost'],
  ['an empty diff', {}, () => ({}), /no change|nothing/i],
  ['no checkout', SOUND, () => ({ workspace: temporaryFolder() }), 'repository'],
  ['an unknown reviewer', SOUND, () => ({ inputs: { reviewers: 'nobody' } }), 'nobody'],
])('%s ends the status in an error, with a message and no stack', async (_, change, options, message) => {
  const hub = await openHub();
  const head = hub.push(change);
  const run = await hub.runHere(hub.pullRequest(), options());

  expect(run).toMatchObject({ status: 1, outputs: { verdict: 'INCONCLUSIVE' } });
  expect(hub.states(head)).toEqual(['pending', 'error']);
  expect(hub.botComments()[0]).toMatch(message);
  expect(hub.artifacts.uploads[0].files['comment.md']).toMatch(message);
  expect(run.log).not.toMatch(/^\s+at /m);
});

test('events that ask for nothing set no status, and those that cannot be served fail', async () => {
  const hub = await openHub();
  hub.push(SOUND);
  const cases = [
    [hub.comment('writer', 'Shall we /refuter verify?'), 0, 'nothing to do'],
    [hub.onMain('release'), 1, 'nothing to verify on a release event'],
    [hub.onMain('push', { before: '0'.repeat(40), after: hub.origin.base }), 1, 'first commit'],
  ];

  for (const [event, status, text] of cases) {
    expect(await hub.runHere(event)).toMatchObject({ status, log: expect.stringContaining(text) });
  }
  expect(hub.github.requests).toEqual([]);
  expect(await launch('action.js', [], {}).done).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('refuter verify'),
  });
});

test('cancellation ends the status and saves the transcript, and never passes', async () => {
  const hub = await openHub();
  const asked = latch();
  hub.script = ({ index }) => {
    if (index === 0) return call('Read', { file_path: 'src/clamp.js' });
    asked.open();
    return latch().opened;
  };
  const head = hub.push(SOUND);
  const { child, done } = hub.start(hub.pullRequest(), {
    inputs: { 'fail-on': 'refuted', 'test-command': 'sleep 600' },
  });
  await Promise.race([asked.opened, done]);
  expect(hub.states(head)).toEqual(['pending']);
  child.kill('SIGINT');

  expect(await done).toMatchObject({ status: 1, summary: expect.stringContaining('cancelled') });
  expect(hub.states(head)).toEqual(['pending', 'error']);
  const transcripts = Object.entries(hub.artifacts.uploads[0].files).filter(([path]) => path.endsWith('.jsonl'));
  expect(transcripts.join()).toContain('export function clamp');
});

test('a fault that nothing catches ends the status, and is named', async () => {
  const hub = await openHub();
  const head = hub.push(SOUND);
  const fault = encodeURIComponent("process.on('SIGUSR2', () => { throw new Error('out of handles'); });");
  const { child, done } = hub.start(hub.pullRequest(), {
    inputs: NO_SUITE,
    env: { NODE_OPTIONS: `--import=data:text/javascript,${fault}` },
  });
  hub.script = () => new Promise(() => child.kill('SIGUSR2'));

  expect(await done).toMatchObject({ status: 1, summary: expect.stringContaining('Refuter failed: out of handles') });
  expect(hub.states(head)).toEqual(['pending', 'error']);
});

test.concurrent('cancellation ends the status even while a fetch hangs', async () => {
  const hub = await openHub();
  const asked = latch();
  const silent = await serve(() => {
    asked.open();
    return latch().opened;
  });
  cleanUp(silent.close);
  const head = hub.push(SOUND);
  const event = hub.pullRequest();
  const workspace = hub.checkout(event);
  git(workspace, 'remote', 'set-url', 'origin', silent.url);
  const { child, done } = hub.start(event, { workspace });
  await Promise.race([asked.opened, done]);
  child.kill('SIGINT');

  expect(await done).toMatchObject({ status: 1, summary: expect.stringContaining('cancelled') });
  expect(hub.states(head)).toEqual(['pending', 'error']);
});

test.concurrent('cancellation ends the status even while GitHub leaves a request unanswered', async () => {
  const hub = await openHub();
  const asked = latch();
  hub.github.intercept = (request) => {
    if (!/^GET .*comments$/.test(request)) return undefined;
    asked.open();
    return latch().opened;
  };
  const head = hub.push(SOUND);
  const { child, done } = hub.start(hub.pullRequest(), { inputs: { ...NO_SUITE, ...NO_KEY } });
  await Promise.race([asked.opened, done]);
  child.kill('SIGINT');

  // Had it sat out the request's own timeout, the warning would name that.
  expect((await done).warnings[0]).toMatch(/Could not read the comments: The run was cancelled/);
  expect(hub.states(head)).toEqual(['pending', 'error']);
});

test('a spent budget stops the calls and blocks, and its cost is an output', async () => {
  const hub = await openHub();
  hub.script = () => ({ ...call('Read', { file_path: 'src/clamp.js' }), usage: { output_tokens: 1e6 } });
  const head = hub.push(SOUND);
  const run = await hub.runHere(hub.pullRequest(), { inputs: NO_SUITE });

  expect(run).toMatchObject({ status: 1, outputs: { reason: 'budget' } });
  expect(Number(run.outputs['cost-usd'])).toBeGreaterThan(2);
  expect(hub.model.requests).toHaveLength(1);
  expect(hub.states(head)).toEqual(['pending', 'error']);
});

test('a user with no sudo and no bubblewrap is told what to run, and nothing runs unconfined', async () => {
  const hub = await openHub();
  const bin = temporaryFolder();
  const canary = join(bin, 'ran');
  symlinkSync(execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim(), join(bin, 'git'));
  writeFileSync(join(bin, 'apt-get'), `#!/bin/sh\n: > ${canary}\n`, { mode: 0o755 });
  const asUser = '--import=data:text/javascript,process.getuid=()=>1000';
  const head = hub.push(SOUND);
  const run = await hub.run(hub.pullRequest(), {
    inputs: { 'test-command': `: > ${canary}` },
    env: { PATH: bin, RUNNER_ENVIRONMENT: 'github-hosted', NODE_OPTIONS: asUser },
  });

  expect(run).toMatchObject({ status: 1, result: { reasons: ['no-sandbox'] } });
  expect(run.warnings).toEqual([expect.stringMatching(/Run this as root.*install -y -qq bubblewrap/)]);
  expect(hub.states(head)).toEqual(['pending', 'error']);
  expect(existsSync(canary)).toBe(false);
});

test('when nothing can be posted or uploaded, a confirmation stands, with warnings', async () => {
  const hub = await openHub();
  hub.push(SOUND);
  hub.artifacts.intercept = () => answer(403, { code: 'permission_denied', msg: 'Artifact storage is off' });
  const run = await hub.runHere(hub.pullRequest(), { inputs: { ...NO_SUITE, 'github-token': TOKENS.readOnly } });

  expect(run).toMatchObject({ status: 0, summary: expect.stringContaining('CONFIRMED') });
  expect(run.warnings.join()).toMatch(/statuses: write.*pull-requests: write.*upload the artifact/);
});
