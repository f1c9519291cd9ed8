import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UsageError } from '../../src/core/errors.ts';
import { readTrigger } from '../../src/github/event.ts';
import { propertyRuns } from '../support/properties.ts';
import { temporaryFolder } from '../support/repository.ts';

const SHA = 'ab12'.repeat(10);

// A payload's commits are handed to git, so each field is now and then something else.
const mostly = (arbitrary) =>
  fc.oneof({ arbitrary, weight: 9 }, { arbitrary: fc.jsonValue({ maxDepth: 1 }), weight: 1 });
const commit = mostly(fc.constantFrom(SHA, SHA, SHA, `--${SHA}`, `${SHA}\n`));
const side = mostly(fc.record({ sha: commit }));

const event = fc.oneof(
  ...Object.entries({
    pull_request: { pull_request: mostly(fc.record({ number: mostly(fc.nat()), head: side, base: side })) },
    merge_group: { merge_group: mostly(fc.record({ head_sha: commit, base_sha: commit })) },
    push: { before: commit, after: commit },
  }).map(([name, fields]) => fc.tuple(fc.constant(name), mostly(fc.record(fields)))),
);

const writtenAs =
  (folder) =>
  (name, payload, env = {}) => {
    writeFileSync(join(folder, 'event.json'), JSON.stringify(payload));
    return readTrigger({ GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: join(folder, 'event.json'), ...env }, 'auto');
  };

test('any payload gives two commit ids or a usage error, and never a quiet pass', async () => {
  const triggerOf = writtenAs(temporaryFolder());
  const isRead = async ([name, payload]) => {
    const read = await triggerOf(name, payload).catch((error) => error);
    if (read instanceof UsageError) return;
    const { pull, previous, before, head } = read;
    expect(pull ? [pull.base.sha, pull.head.sha] : [previous ?? before, head]).toEqual([SHA, SHA]);
  };
  await fc.assert(fc.asyncProperty(event, isRead), propertyRuns);
});

const PULL = { number: 1, head: { sha: SHA }, base: { sha: SHA } };
const COMMAND = { issue: { number: 1, pull_request: {} }, comment: { body: '/refuter verify', user: { login: 'a' } } };
const QUEUE = `refs/heads/gh-readonly-queue/release/1.x/pr-12-${SHA}`;
const GROUP = { head_sha: SHA, base_sha: SHA, head_ref: QUEUE };
const NEW_BRANCH = { before: '0'.repeat(40), after: SHA, repository: { default_branch: 'main' } };

test.each([
  ['a merged pull request', 'pull_request', { pull_request: { ...PULL, state: 'closed' } }, {}, { kind: 'nothing' }],
  ['an edited command', 'issue_comment', { ...COMMAND, action: 'edited' }, {}, { kind: 'nothing' }],
  ['a command on an issue', 'issue_comment', { ...COMMAND, issue: { number: 5 } }, {}, { kind: 'nothing' }],
  ['a deleted branch', 'push', { before: SHA, after: '0'.repeat(40) }, {}, { kind: 'nothing' }],
  ['a new branch', 'push', NEW_BRANCH, {}, { before: null, branch: 'main' }],
  ["a queue's new branch", 'push', NEW_BRANCH, { GITHUB_REF: QUEUE }, { before: null, branch: 'release/1.x' }],
  ['a merge group', 'merge_group', { merge_group: GROUP }, {}, { branch: 'release/1.x', pullNumber: 12 }],
  [
    "a merge group's base_ref",
    'merge_group',
    { merge_group: { ...GROUP, base_ref: 'refs/heads/a' } },
    {},
    { branch: 'a' },
  ],
  [
    "pull_request_target, whose commit is base's",
    'pull_request_target',
    { pull_request: PULL },
    { GITHUB_SHA: SHA },
    { privileged: true, pull: { mergeCommit: undefined } },
  ],
])('reads %s', async (_, name, payload, env, trigger) => {
  expect(await writtenAs(temporaryFolder())(name, payload, env)).toMatchObject(trigger);
});

test('a payload of another shape is refused by name', async () => {
  await expect(writtenAs(temporaryFolder())('pull_request', {})).rejects.toThrow('does not hold a pull_request event');
});
