import { expect, onTestFinished, test } from 'vitest';
import { EMPTY_RECORD, formatPost, markerOf } from '../../../src/github/record.ts';
import { person, REPOSITORY, startGitHub, TOKENS } from '../../stand-ins/github.ts';
import { refuter } from '../../support/command-line.ts';
import { CLAMP, sampleChange, ZERO_PROBE } from '../../support/sample-project.ts';

const WORKFLOW = { login: 'github-actions[bot]', type: 'Bot' };
const FAILED = { base: { exitCode: 0, output: '' }, head: { exitCode: 1, output: '' } };

/** A clone of a refuted pull request. `post` adds a comment with a record of one finding. */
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
  const replay = (args, env = {}) =>
    refuter(['replay', ...args], { cwd: root, env: { GITHUB_API_URL: github.url, GH_TOKEN: TOKENS.workflow, ...env } });
  return { github, head, post, replay };
}

test("a number or a URL replays the record in Refuter's comment, and no stranger's", async () => {
  const { github, post, replay } = await pullRequest();
  post(person('stranger'), { files: [], command: 'echo forged' });
  for (let count = 0; count < 120; count++) github.addComment(7, person('author'), 'Talk.');
  post(WORKFLOW);
  for (const name of ['7', `https://github.com/${REPOSITORY}/pull/7/files#diff`]) {
    const { status, stdout } = await replay([name]);
    expect([status, stdout.match(/^\$ .*/gm)]).toEqual([1, ['$ node probe.js']]);
  }
});

test("a person's record counts only if the token is theirs, or they set the gate's status", async () => {
  const { github, head, post, replay } = await pullRequest();
  post(person('machine-user'));
  expect(await replay(['7'])).toMatchObject({ status: 2, stderr: expect.stringContaining("no comment of Refuter's") });
  expect((await replay(['7'], { GITHUB_TOKEN: TOKENS.personal })).status).toBe(1);
  github.statuses.push({ sha: head, context: 'refuter', state: 'failure', creator: person('machine-user') });
  expect((await replay(['7'])).status).toBe(1);
});

test('--id chooses among the gates of a matrix', async () => {
  const { post, replay } = await pullRequest();
  post(WORKFLOW, ZERO_PROBE, 'api');
  expect(await replay(['7'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--id') });
  expect((await replay(['7', '--id', 'api'])).status).toBe(1);
});

test('a token that GitHub refuses is wrong usage', async () => {
  const { replay } = await pullRequest();
  expect(await replay(['7'], { GH_TOKEN: 'ghp_wrongToken0123456789' })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/401.*GITHUB_TOKEN or GH_TOKEN/),
  });
});

test('the token is not sent to a server that only a URL names', async () => {
  const { github, replay } = await pullRequest();
  const { status, stderr } = await replay([`${github.url}/${REPOSITORY}/pull/7`], { GITHUB_API_URL: '' });
  expect([status, stderr, github.requests]).toEqual([2, expect.stringContaining('Set GITHUB_API_URL'), []]);
});
