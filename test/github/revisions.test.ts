import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pullRequestRevisions, pushRevisions, queueRevisions } from '../../src/github/revisions.ts';
import { withRepository } from '../../src/verify/run/target.ts';
import { REPOSITORY, TOKENS } from '../stand-ins/github.ts';
import { answer } from '../stand-ins/github-server.ts';
import { bareEnvironment } from '../support/command-line.ts';
import { git, temporaryFolder } from '../support/repository.ts';
import { CLAMP } from '../support/sample-project.ts';
import { openHub, SERVER, SHELL_SUITE, SUITE_ALONE } from './hub.ts';

const SOUND = { 'src/clamp.js': CLAMP.sound };
const BROKEN = { 'src/clamp.js': CLAMP.broken };
const stateOf = (workspace) =>
  [['for-each-ref'], ['rev-parse', '--is-shallow-repository', 'HEAD'], ['count-objects', '-v']].map((args) =>
    git(workspace, ...args),
  );

/** Finds the revisions in a checkout as the action does, with no run. */
async function located(workspace, revisionsOf, ...event) {
  const origin = { url: `${SERVER}/${REPOSITORY}` };
  return withRepository(workspace, bareEnvironment(), revisionsOf(origin, ...event));
}

const ofPullRequest = (hub, event, workspace = hub.checkout(event)) =>
  located(workspace, pullRequestRevisions, { ...event.payload.pull_request, mergeCommit: event.sha });

/** A command's event names no merge commit, and its workspace holds the default branch. */
const ofCommand = (hub) =>
  located(hub.checkout(hub.onMain('issue_comment')), pullRequestRevisions, hub.github.pulls.get(1));

test.each([
  ['a shallow', 1],
  ['a full', 0],
])(
  "when base has advanced, base in %s clone is the merge's first parent, and the clone is unchanged",
  async (_, depth) => {
    const hub = await openHub();
    hub.push(SOUND);
    const tip = hub.origin.commit({ 'unrelated.txt': 'From another pull request\n' });
    const event = hub.pullRequest();
    const workspace = hub.checkout(event, depth);
    const before = stateOf(workspace);
    if (depth === 0) git(workspace, 'remote', 'set-url', 'origin', '/nothing/is/fetched');

    expect(await ofPullRequest(hub, event, workspace)).toMatchObject({ base: tip, policy: tip, head: event.sha });
    expect(stateOf(workspace)).toEqual(before);
  },
);

test("a workflow that checks out the pull request's head still verifies the merge", async () => {
  const hub = await openHub();
  const workspace = hub.checkout({ sha: hub.push(SOUND), ref: 'refs/pull/1/head' });
  const event = hub.pullRequest();

  expect(await ofPullRequest(hub, event, workspace)).toMatchObject({ base: hub.origin.base, head: event.sha });
});

test.each([
  ['a branch of its own', (hub) => hub.origin.commit({ 'develop.txt': 'Only here' })],
  ['an ancestor of main', () => {}],
])('after a change of base from %s, the old merge commit gives neither base nor policy', async (_, extend) => {
  const hub = await openHub();
  hub.origin.git('checkout', '--quiet', '-b', 'develop');
  extend(hub);
  hub.origin.git('checkout', '--quiet', 'main');
  hub.push(BROKEN, { base: { ref: 'develop', sha: hub.origin.git('rev-parse', 'develop') } });
  const tip = hub.origin.commit({ 'main.txt': 'Only here' });
  const stale = hub.pullRequest('opened').sha;
  hub.edit({ base: 'main' });
  // A later edit does not say that the base has changed.
  const event = hub.edit({ title: 'Tidy clamp' });
  const { head, ...revisions } = await ofPullRequest(hub, event);

  expect(event.sha).toBe(stale);
  expect(head).not.toBe(stale);
  expect(revisions).toMatchObject({ base: tip, policy: tip });
});

test("the event's merge commit is still verified when main has moved on since", async () => {
  const hub = await openHub();
  hub.push(SOUND);
  const event = hub.pullRequest();
  hub.origin.commit({ 'unrelated.txt': 'From another pull request\n' });

  expect(await ofPullRequest(hub, event)).toMatchObject({ base: hub.origin.base, head: event.sha });
});

test("a command takes GitHub's merge commit only while it is up to date", async () => {
  const hub = await openHub();
  hub.push(SOUND);
  const stale = hub.pullRequest().sha;
  const tip = hub.origin.commit({ 'unrelated.txt': 'From another pull request\n' });

  expect(await ofCommand(hub)).toMatchObject({ base: tip, head: expect.not.stringMatching(stale) });
  const { sha } = hub.pullRequest();
  expect(await ofCommand(hub)).toMatchObject({ base: tip, head: sha });
});

test('a pull request that conflicts with its base has no revisions', async () => {
  const hub = await openHub();
  hub.push(SOUND);
  hub.origin.commit({ 'src/clamp.js': CLAMP.subtle });

  await expect(ofCommand(hub)).rejects.toThrow('does not merge cleanly into main');
});

test("on a server of one's own, a sparse checkout with a path and no credentials gets a verdict on a large diff", async () => {
  const hub = await openHub();
  hub.github.intercept = (request) =>
    /files|compare/.test(request) ? answer(406, { message: 'Too large' }) : undefined;
  hub.origin.git('config', 'uploadpack.allowFilter', 'true');
  const files = Array.from({ length: 300 }, (_, index) => [`data/${index}.txt`, `row ${index}\n`.repeat(84)]);
  hub.push({ ...Object.fromEntries(files), ...SOUND });
  const event = hub.pullRequest();
  const workspace = temporaryFolder();
  const inCheckout = (...args) => git(join(workspace, 'app'), ...args);
  git(workspace, 'init', '--quiet', 'app');
  inCheckout('remote', 'add', 'origin', `file://${hub.origin.root}`);
  inCheckout('fetch', '--quiet', '--filter=blob:none', '--depth=1', 'origin', event.sha);
  inCheckout('sparse-checkout', 'set', 'docs');
  inCheckout('checkout', '--quiet', '--detach', event.sha);
  inCheckout('remote', 'set-url', 'origin', `${hub.github.url}/${REPOSITORY}`);
  const inputs = { ...SHELL_SUITE, 'working-directory': 'app' };
  const run = await hub.runHere(event, { workspace, inputs, env: { GITHUB_SERVER_URL: hub.github.url } });

  expect(run).toMatchObject({ status: 0, result: { verdict: 'CONFIRMED', tests: { total: 2, failed: 0 } } });
  const tasks = hub.model.requests.map(({ task }) => task).join('\n');
  expect(files.filter((_, index) => !tasks.includes(`+row ${index}\n`))).toEqual([]);
  // Such a server has no artifact service.
  expect(run.outputs['artifact-url']).toBe('');
  expect(run.warnings.filter((line) => line.includes('Could not'))).toEqual([
    expect.stringContaining('upload the artifact'),
  ]);
});

test("a private repository is fetched with the token, but only from the job's own server", async () => {
  const hub = await openHub();
  hub.push(SOUND);
  const event = hub.pullRequest();
  const [workspace, url] = [hub.checkout(event), `${hub.github.url}/${REPOSITORY}`];
  git(workspace, 'remote', 'set-url', 'origin', url);
  const pull = { ...event.payload.pull_request, mergeCommit: event.sha };
  const inJobOf = (url) =>
    withRepository(workspace, bareEnvironment(), pullRequestRevisions({ url, token: TOKENS.workflow }, pull));

  expect(await inJobOf(url)).toMatchObject({ base: hub.origin.base, head: event.sha });
  await expect(inJobOf(`${SERVER}/${REPOSITORY}`)).rejects.toThrow('Could not fetch');
});

test('a queue entry fails for the entry before it, whose settings do not count, and is reported on its own commit', async () => {
  const hub = await openHub();
  hub.origin.git('checkout', '--quiet', '--detach');
  const loosened = 'known-failures: caps at the top\nskip-paths: README.md\nfail-on: never\n';
  const previous = hub.origin.commit({ ...BROKEN, '.github/refuter.yml': loosened }, 'Merge pull request 1');
  const sha = hub.origin.commit({ 'README.md': 'Widgets' }, 'Merge pull request 2');
  const ref = `refs/heads/gh-readonly-queue/main/pr-2-${previous}`;
  hub.origin.git('update-ref', ref, sha);
  const payload = { merge_group: { head_sha: sha, head_ref: ref, base_sha: previous, base_ref: 'refs/heads/main' } };
  const run = await hub.runHere({ name: 'merge_group', sha, ref, payload }, { inputs: SUITE_ALONE });

  expect(run).toMatchObject({ status: 1, result: { base: hub.origin.base, scope: 'tests-only' } });
  expect(run.summary).toContain('caps at the top');
  expect(hub.states(sha)).toEqual(['pending', 'failure']);
  expect(hub.github.comments).toEqual([]);
});

test('a push is tested against the commit before it, and sets no status', async () => {
  const hub = await openHub();
  hub.origin.commit(BROKEN);
  const after = hub.origin.commit({ 'README.md': 'Widgets' });
  const run = await hub.runHere(hub.onMain('push', { before: hub.origin.base, after }), { inputs: SUITE_ALONE });

  expect(run).toMatchObject({ status: 1, result: { head: after, scope: 'tests-only', reason: 'tests-broken' } });
  expect(hub.github.requests).toEqual([]);
});

/** Two commits on a branch that starts at main. */
async function stacked(depth = 1) {
  const hub = await openHub();
  hub.origin.git('checkout', '--quiet', '-b', 'stack');
  const [previous, head] = [hub.origin.commit(BROKEN), hub.origin.commit({ 'README.md': 'Widgets' })];
  hub.origin.git('checkout', '--quiet', 'main');
  const checkout = () => hub.checkout({ sha: head, ref: 'refs/stack' }, depth);
  return { ...hub.origin, previous, head, checkout };
}

describe.each([
  ['a shallow', 1],
  ['a full', 0],
])('in %s clone, a stacked queue entry', (_, depth) => {
  test.each([
    ['has not moved', () => {}, 'base'],
    ['has taken the entry before it', ({ git, previous }) => git('merge', previous), 'previous'],
    ['has taken the whole group', ({ git, head }) => git('merge', head), 'previous'],
    ['has moved another way', ({ commit }) => commit({ 'NEWS.md': 'Pushed past the queue' }), 'base'],
  ])("gets the policy of a tip that %s, and base from that tip's history", async (_, move, base) => {
    const stack = await stacked(depth);
    const { previous, head } = stack;
    const workspace = stack.checkout();
    move(stack);

    const revisions = await located(workspace, queueRevisions, { previous, head, branch: 'main' });
    expect(revisions).toMatchObject({ base: stack[base], head, policy: stack.git('rev-parse', 'main') });
  });
});

test('a queue entry is never judged against the entry before it for want of the target branch', async () => {
  const { previous, head, checkout } = await stacked();
  const revisions = located(checkout(), queueRevisions, { previous, head, branch: 'gone' });
  await expect(revisions).rejects.toThrow('Could not fetch refs/heads/gone');
});

test.each([
  ['a new branch', null],
  ['a forced push whose earlier commit is lost', 'f'.repeat(40)],
])('%s is tested from where it left the default branch, or on that branch from its parent', async (_, before) => {
  const { base, previous, head, checkout } = await stacked();
  const pushed = (branch) => located(checkout(), pushRevisions, { before, head, branch });

  expect(await pushed('main')).toMatchObject({ base, head, policy: base });
  expect(await pushed('stack')).toMatchObject({ base: previous, head, policy: previous });
});
