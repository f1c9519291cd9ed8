import { expect, test } from 'vitest';
import { REPOSITORY } from '../stand-ins/github.ts';
import { answer } from '../stand-ins/github-server.ts';
import { git } from '../support/repository.ts';
import { CLAMP } from '../support/sample-project.ts';
import { NO_KEY, openHub } from './hub.ts';

const SOUND = { 'src/clamp.js': CLAMP.sound };
const BROKEN = { 'src/clamp.js': CLAMP.broken };
const NO_SUITE = { 'test-command': 'none' };
const stateOf = (workspace) =>
  [['for-each-ref'], ['rev-parse', '--is-shallow-repository', 'HEAD'], ['count-objects', '-v']].map((args) =>
    git(workspace, ...args),
  );

test.each([
  ['a shallow', 1],
  ['a full', 0],
])(
  'when base has advanced, the diff in %s clone holds only the pull request, and the clone is unchanged',
  async (_, depth) => {
    const hub = await openHub();
    hub.push(SOUND);
    const tip = hub.origin.commit({ 'unrelated.txt': 'From another pull request\n' });
    const event = hub.pullRequest();
    const workspace = hub.checkout(event, depth);
    const before = stateOf(workspace);
    if (depth === 0) git(workspace, 'remote', 'set-url', 'origin', '/nothing/is/fetched');
    const run = await hub.run(event, { workspace, inputs: NO_SUITE });

    expect(run).toMatchObject({ status: 0, result: { base: tip, head: event.sha } });
    expect(hub.model.requests[0].task).toContain('Math.max(Math.min(value, high), low)');
    expect(hub.model.requests[0].task).not.toContain('From another pull request');
    expect(stateOf(workspace)).toEqual(before);
  },
);

test("a workflow that checks out the pull request's head still verifies the merge", async () => {
  const hub = await openHub();
  const head = hub.push(SOUND);
  const event = hub.pullRequest();
  const workspace = hub.checkout({ sha: head, ref: 'refs/pull/1/head' });
  const run = await hub.run(event, { workspace, inputs: NO_SUITE });

  expect(run).toMatchObject({ status: 0, result: { base: hub.origin.base, head: event.sha } });
});

test('a diff too large for the API comes from git', async () => {
  const hub = await openHub();
  hub.github.intercept = (request) =>
    /files|compare/.test(request) ? answer(406, { message: 'Too large' }) : undefined;
  const files = Array.from({ length: 300 }, (_, index) => [`data/${index}.txt`, `row ${index}\n`.repeat(84)]);
  hub.push({ ...Object.fromEntries(files), ...BROKEN });
  const run = await hub.run(hub.pullRequest());

  expect(run).toMatchObject({ status: 1, warnings: [], outputs: { reason: 'tests-broken' } });
  const tasks = hub.model.requests.map(({ task }) => task).join('\n');
  expect(files.filter((_, index) => !tasks.includes(`+row ${index}\n`))).toEqual([]);
});

test('a private repository is fetched with the token, and a server with no artifact service only warns', async () => {
  const hub = await openHub();
  hub.push(SOUND);
  const event = hub.pullRequest();
  const workspace = hub.checkout(event);
  git(workspace, 'remote', 'set-url', 'origin', `${hub.github.url}/${REPOSITORY}`);
  const enterprise = await hub.run(event, { workspace, inputs: NO_SUITE, env: { GITHUB_SERVER_URL: hub.github.url } });

  expect(enterprise).toMatchObject({ status: 0, outputs: { verdict: 'CONFIRMED', 'artifact-url': '' } });
  expect(enterprise.warnings.join()).toContain('Could not upload the artifact');

  const elsewhere = await hub.run(event, { workspace, inputs: NO_SUITE });
  expect(elsewhere).toMatchObject({ status: 1, summary: expect.stringContaining('Could not fetch') });
});

test.each([
  [SOUND, 0, 'success', 'only tests ran'],
  [BROKEN, 1, 'failure', 'caps at the top'],
])(
  'a merge group of two pull requests gets the suite alone, reported on its own commit (%#)',
  async (change, status, state, text) => {
    const hub = await openHub();
    hub.origin.git('checkout', '--quiet', '--detach');
    hub.origin.commit(change, 'Merge pull request 1');
    const sha = hub.origin.commit({ 'README.md': 'Widgets' }, 'Merge pull request 2');
    const ref = 'refs/heads/gh-readonly-queue/main/pr-2';
    hub.origin.git('update-ref', ref, sha);
    const payload = { merge_group: { head_sha: sha, head_ref: ref, base_sha: hub.origin.base } };
    const run = await hub.run({ name: 'merge_group', sha, ref, payload }, { inputs: NO_KEY });

    expect(run).toMatchObject({ status, summary: expect.stringContaining(text), result: { base: hub.origin.base } });
    expect(hub.states(sha)).toEqual(['pending', state]);
    expect(hub.github.comments).toEqual([]);
  },
);

test.each([
  ['the commit before it', (hub) => hub.origin.base, 1],
  ['its parent, on a new branch', () => '0'.repeat(40), 0],
  ['its parent, when the commit before it is lost', () => 'f'.repeat(40), 0],
])('a push is tested against %s, and sets no status', async (_, before, status) => {
  const hub = await openHub();
  hub.origin.commit(BROKEN);
  const after = hub.origin.commit({ 'README.md': 'Widgets' });
  const run = await hub.run(hub.onMain('push', { before: before(hub), after }), { inputs: NO_KEY });

  expect(run).toMatchObject({ status, result: { head: after, scope: 'tests-only' } });
  expect(hub.github.requests).toEqual([]);
});
