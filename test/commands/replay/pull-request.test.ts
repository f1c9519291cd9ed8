import { expect, onTestFinished, test } from 'vitest';
import { callerOf } from '../../../src/entry/caller.ts';
import { oneCommit } from '../../../src/git/revisions.ts';
import { EMPTY_RECORD, formatPost, markerOf } from '../../../src/github/record.ts';
import { pullRequestNamed, readPullRequest } from '../../../src/github/replay-source.ts';
import { withTarget } from '../../../src/verify/run/target.ts';
import { person, REPOSITORY, startGitHub, TOKENS } from '../../stand-ins/github.ts';
import { bareEnvironment, refuter } from '../../support/command-line.ts';
import { wrongUsage } from '../../support/library.ts';
import { CLAMP, sampleChange, ZERO_PROBE } from '../../support/sample-project.ts';

const WORKFLOW = { login: 'github-actions[bot]', type: 'Bot' };
const FAILED = { base: { exitCode: 0, output: '' }, head: { exitCode: 1, output: '' } };

/** A clone of a refuted pull request. `post` adds a comment with a record of one finding, and `read` gives what would be replayed. */
async function pullRequest() {
  const { root, head, git } = sampleChange({ 'src/clamp.js': CLAMP.subtle });
  git('remote', 'add', 'origin', `git@github.com:${REPOSITORY}.git`);
  const github = await startGitHub(root);
  onTestFinished(github.close);

  function post(user, probe = ZERO_PROBE, id = undefined) {
    const finding = { id: 'abc', state: 'open', reason: 'regression', summary: 'Zero is lost.', evidence: [] };
    const findings = [{ ...finding, promise: null, counterexample: { ...probe, ...FAILED } }];
    const record = { ...EMPTY_RECORD, commit: head, findings };
    github.addComment(7, user, `${markerOf(id)}\n${formatPost({ record, report: 'REFUTED' })}`);
  }
  const access = { GITHUB_API_URL: github.url, GH_TOKEN: TOKENS.workflow };
  async function read(name, { env = {}, id = undefined } = {}) {
    const caller = callerOf({ cwd: root, id, env: { ...bareEnvironment(), ...access, ...env } });
    const source = await withTarget(caller, oneCommit('HEAD'), (target) =>
      readPullRequest(pullRequestNamed(name), caller, target),
    );
    return source.findings.map(({ counterexample }) => counterexample.command);
  }
  return { root, github, head, access, post, read };
}

const POSTED = [ZERO_PROBE.command];
const refusal = (pattern) => wrongUsage(expect.stringMatching(pattern));

test("a number or a URL replays the record in Refuter's comment, and no stranger's", async () => {
  const { root, github, access, post, read } = await pullRequest();
  post(person('stranger'), { files: [], command: 'echo forged' });
  for (let count = 0; count < 120; count++) github.addComment(7, person('author'), 'Talk.');
  post(WORKFLOW);
  const { status, stdout } = await refuter(['replay', '7'], { cwd: root, env: access });
  expect([status, stdout.match(/^\$ .*/gm)]).toEqual([1, ['$ node probe.js']]);
  expect(await read(`https://github.com/${REPOSITORY}/pull/7/files#diff`)).toEqual(POSTED);
});

test("a person's record counts only if the token is theirs, or they set the gate's status", async () => {
  const { github, head, post, read } = await pullRequest();
  post(person('machine-user'));
  await expect(read('7')).rejects.toMatchObject(refusal(/no comment of Refuter's/));
  expect(await read('7', { env: { GITHUB_TOKEN: TOKENS.personal } })).toEqual(POSTED);
  github.statuses.push({ sha: head, context: 'refuter', state: 'failure', creator: person('machine-user') });
  expect(await read('7')).toEqual(POSTED);
});

test('the id chooses among the gates of a matrix', async () => {
  const { post, read } = await pullRequest();
  post(WORKFLOW, ZERO_PROBE, 'api');
  await expect(read('7')).rejects.toMatchObject(refusal(/--id/));
  expect(await read('7', { id: 'api' })).toEqual(POSTED);
});

test('a token that GitHub refuses is wrong usage', async () => {
  const { read } = await pullRequest();
  const env = { GH_TOKEN: 'ghp_wrongToken0123456789' };
  await expect(read('7', { env })).rejects.toMatchObject(refusal(/401.*GITHUB_TOKEN or GH_TOKEN/));
});

test('the token is not sent to a server that only a URL names', async () => {
  const { github, read } = await pullRequest();
  const url = `${github.url}/${REPOSITORY}/pull/7`;
  await expect(read(url, { env: { GITHUB_API_URL: '' } })).rejects.toMatchObject(refusal(/Set GITHUB_API_URL/));
  expect(github.requests).toEqual([]);
});
