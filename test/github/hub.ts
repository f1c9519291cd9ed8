/** A repository on the stand-in GitHub, and the runner's part in starting the built action. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { startArtifacts } from '../stand-ins/artifacts.ts';
import { person, REPOSITORY, startGitHub, TOKENS } from '../stand-ins/github.ts';
import { startModel } from '../stand-ins/model.ts';
import { cleanUp } from '../support/clean-up.ts';
import { launch } from '../support/command-line.ts';
import { git, makeRepository, temporaryFolder } from '../support/repository.ts';
import { PROJECT, SHELL_TESTS } from '../support/sample-project.ts';
import { jobInProcess } from './in-process.ts';
import { confirming } from './scripts.ts';

export const SERVER = 'http://github.localhost';
export const NO_KEY = { 'anthropic-api-key': '' };
export const SHELL_SUITE = { 'test-command': SHELL_TESTS };
export const SUITE_ALONE = { ...NO_KEY, ...SHELL_SUITE };
export const NO_SUITE = { 'test-command': 'none' };
export const RERUN = { GITHUB_RUN_ATTEMPT: '2' };
const FULL = 0;

/** Set `hub.script` to change what the model says. */
export async function openHub(baseFiles = {}) {
  const origin = makeRepository({ ...PROJECT, ...baseFiles });
  const github = await startGitHub(origin.root);
  const artifacts = await startArtifacts();
  const model = await startModel((turn) => hub.script(turn));
  cleanUp(async () => {
    await Promise.all([github.close(), artifacts.close(), model.close()]);
    expect([...github.refused, ...model.refused]).toEqual([]);
  });

  /** What the runner gives a job. */
  function variablesOf(event, workspace, inputs, env) {
    const temp = temporaryFolder();
    const file = (name, text = '') => {
      writeFileSync(join(temp, name), text);
      return join(temp, name);
    };
    const given = {
      'github-token': TOKENS.workflow,
      'anthropic-api-key': model.key,
      'base-url': model.url,
      ...inputs,
    };
    return {
      ...Object.fromEntries(Object.entries(given).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
      ...artifacts.env,
      GITHUB_API_URL: github.url,
      GITHUB_SERVER_URL: SERVER,
      GITHUB_REPOSITORY: REPOSITORY,
      GITHUB_RUN_ID: '77',
      GITHUB_EVENT_NAME: event.name,
      GITHUB_EVENT_PATH: file(
        'event.json',
        JSON.stringify({ repository: { default_branch: 'main' }, ...event.payload }),
      ),
      GITHUB_SHA: event.sha,
      GITHUB_REF: event.ref,
      GITHUB_WORKSPACE: workspace,
      GITHUB_OUTPUT: file('output'),
      GITHUB_STEP_SUMMARY: file('summary'),
      RUNNER_TEMP: temp,
      RUNNER_ENVIRONMENT: 'self-hosted',
      ...env,
    };
  }

  let previousHead = null;
  let isRetargeted = false;
  const hub = {
    origin,
    github,
    artifacts,
    model,
    script: confirming,

    /** Adds a commit to pull request 1, opening it if need be. It exists only under refs/pull. With `onto`, it is forced. */
    push(changes, { fork = false, onto = undefined, message = 'Simplify clamp', ...fields } = {}) {
      const before = github.pulls.get(1);
      origin.git('checkout', '--quiet', '--detach', onto ?? before?.head.sha ?? 'main');
      const sha = origin.commit(changes, message);
      if (before && onto) github.forcePushes.push({ number: 1, before: before.head.sha, after: sha });
      previousHead = before?.head.sha;
      isRetargeted = false;
      origin.git('update-ref', 'refs/pull/1/head', sha);
      origin.git('checkout', '--quiet', 'main');
      const repo = before?.head.repo ?? { full_name: fork ? 'stranger/widgets' : REPOSITORY };
      github.pulls.set(1, {
        number: 1,
        state: 'open',
        title: 'Simplify clamp',
        body: 'No change in behaviour.',
        user: person('author'),
        base: before?.base ?? { sha: origin.git('rev-parse', 'main'), ref: 'main' },
        ...before,
        head: { sha, ref: fork ? 'main' : 'simplify', repo },
        ...fields,
      });
      return sha;
    },

    /** The pull_request event as of now. As on GitHub, a change of base branch does not renew the merge commit. */
    pullRequest(action = 'synchronize') {
      const pull = structuredClone(github.pulls.get(1));
      if (!isRetargeted) {
        const { base, head } = pull;
        const tree = origin.git('merge-tree', '--write-tree', base.ref, head.sha);
        const merge = origin.git('commit-tree', tree, '-p', base.ref, '-p', head.sha, '-m', 'Merge');
        origin.git('update-ref', 'refs/pull/1/merge', merge);
      }
      const payload = { action, pull_request: pull, ...(action === 'synchronize' && { before: previousHead }) };
      return {
        name: 'pull_request',
        sha: origin.git('rev-parse', 'refs/pull/1/merge'),
        ref: 'refs/pull/1/merge',
        payload,
      };
    },

    /** Changes the pull request's title, body, state or base branch, and gives the event. */
    edit({ base, ...fields }) {
      Object.assign(github.pulls.get(1), fields, base && { base: { ref: base, sha: origin.git('rev-parse', base) } });
      isRetargeted ||= Boolean(base);
      return hub.pullRequest('edited');
    },

    /** The event for the merge queue's commit of the pull request. */
    mergeGroup() {
      const { sha } = hub.pullRequest();
      const base = origin.git('rev-parse', 'main');
      const ref = `refs/heads/gh-readonly-queue/main/pr-1-${base}`;
      origin.git('update-ref', ref, sha);
      const payload = { merge_group: { head_sha: sha, head_ref: ref, base_sha: base } };
      return { name: 'merge_group', sha, ref, payload };
    },

    onMain: (name, payload = {}) => ({ name, sha: origin.git('rev-parse', 'main'), ref: 'refs/heads/main', payload }),

    comment(login, body, number = 1) {
      const comment = { ...github.addComment(number, person(login), body), author_association: 'MEMBER' };
      const issue = { number, ...(github.pulls.has(number) && { pull_request: {} }) };
      return hub.onMain('issue_comment', { action: 'created', issue, comment });
    },

    /** As actions/checkout leaves the workspace. */
    checkout({ sha, ref }, depth = 1) {
      const workspace = temporaryFolder();
      git(workspace, 'init', '--quiet');
      git(workspace, 'remote', 'add', 'origin', `file://${origin.root}`);
      const wanted = `+${sha}:${ref.replace(/^refs\/(heads\/)?/, (_, heads) => `refs/remotes/${heads ? 'origin/' : ''}`)}`;
      const extent = depth === FULL ? ['+refs/heads/*:refs/remotes/origin/*'] : [`--depth=${depth}`];
      git(workspace, 'fetch', '--quiet', 'origin', wanted, ...extent);
      git(workspace, 'checkout', '--quiet', '--detach', sha);
      return workspace;
    },

    start(event, { inputs = {}, env = {}, depth, workspace = hub.checkout(event, depth) } = {}) {
      const runner = variablesOf(event, workspace, inputs, env);
      const { child, done } = launch('action.js', [], { cwd: workspace, env: runner });
      return { child, done: done.then((ended) => ({ ...collect(ended, runner), workspace })) };
    },

    run(event, options) {
      artifacts.newRun();
      return hub.start(event, options).done;
    },

    /** As `run`, without the bundle's start, for a test that is not about the process. */
    async runHere(event, { inputs = {}, env = {}, workspace = hub.checkout(event) } = {}) {
      if (!env.GITHUB_RUN_ATTEMPT) artifacts.newRun();
      const runner = variablesOf(event, workspace, inputs, env);
      return { ...collect(await jobInProcess(runner), runner), workspace };
    },

    states: (sha, context = 'refuter') =>
      github.statuses.filter((status) => status.sha === sha && status.context === context).map(({ state }) => state),

    deleteBotComments() {
      github.comments = github.comments.filter(({ user }) => user.type !== 'Bot');
    },

    botComments: () => github.comments.filter(({ user }) => user.type === 'Bot').map(({ body }) => body),
  };
  return hub;
}

function collect({ status, stdout, stderr }, runner) {
  const pairs = readFileSync(runner.GITHUB_OUTPUT, 'utf8').matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm);
  const outputs = Object.fromEntries([...pairs].map(([, name, , value]) => [name, value]));
  const log = stdout + stderr;
  return {
    status,
    log,
    outputs,
    warnings: log.match(/^::warning.*/gm) ?? [],
    summary: readFileSync(runner.GITHUB_STEP_SUMMARY, 'utf8'),
    result: outputs['result-path'] && JSON.parse(readFileSync(outputs['result-path'], 'utf8')),
  };
}

export const everythingShown = ({ github, artifacts }, run) =>
  JSON.stringify([run, github.comments, github.statuses, artifacts.uploads]);

/** A promise that the test settles, to hold the model at a known point. */
export function latch() {
  let open = () => {};
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}
