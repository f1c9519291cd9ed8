import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeAll, expect } from 'vitest';
import { stringify } from 'yaml';
import * as z from 'zod/v4';
import { Budget } from '../../src/agents/budget.ts';
import { loadCatalog } from '../../src/agents/definitions/catalog.ts';
import { connectModel } from '../../src/agents/model/connect.ts';
import { Runtime } from '../../src/agents/runtime.ts';
import { transcriptsIn } from '../../src/agents/transcript.ts';
import { Unfinished } from '../../src/core/errors.ts';
import { Secrets } from '../../src/core/secrets.ts';
import { resolveSettings } from '../../src/core/settings/resolve.ts';
import { folderTree } from '../../src/git/file-tree.ts';
import { calls, say, startModel } from '../stand-ins/model.ts';
import { cleanUp } from '../support/clean-up.ts';
import { modelEnvironment } from '../support/command-line.ts';
import { makeRepository, temporaryFolder, writeFiles } from '../support/repository.ts';
import { sidesOf } from '../support/sides.ts';

export const GIT_STATUS = 'On branch main, clean';

const FILES = { 'a.txt': 'alpha\nbeta\n' };

/** An agent's file. Its prompt is "I am NAME.", so that a script can tell who is asking. */
export function agentFile(name, fields = {}) {
  const header = stringify({ name, description: `The ${name}.`, ...fields });
  return { [`.claude/agents/${name}.md`]: `---\n${header}---\n\nI am ${name}.\n` };
}

export const nameOf = (turn) => turn.system.match(/^I am (\S+)\./)?.[1];

/** Plays the replies in order, and then repeats the last. */
export function inTurn(...replies) {
  let next = 0;
  return (turn) => {
    const reply = replies[Math.min(next++, replies.length - 1)];
    return typeof reply === 'function' ? reply(turn) : reply;
  };
}

export const byAgent = (scripts) => (turn) => scripts[nameOf(turn)](turn);

/** Lets a script hold one reply back until something else has happened. */
export function gate() {
  const latch = {};
  latch.opened = new Promise((resolve) => {
    latch.open = resolve;
  });
  return latch;
}

/** Cache marks move from one request to the next, and are no part of the cached prefix. */
export const unmarked = (body) => JSON.stringify(body, (key, value) => (key === 'cache_control' ? undefined : value));

/** A role whose report is accepted when its answer is "good". */
export const role = (overrides = {}) => ({
  rules: 'The rules of the role.',
  side: 'head',
  access: 'read-only',
  tools: [],
  report: {
    name: 'Report',
    description: 'Ends the task.',
    input: z.object({ answer: z.string(), note: z.string().optional() }),
    check: async ({ answer }, activity) =>
      answer === 'good' ? { accepted: { answer, activity } } : { rejected: `"${answer}" is not good.` },
  },
  ...overrides,
});

/** A runtime on a real repository, in the real sandbox. */
export const setUp = (script, options = {}) => runtimeOn(sandboxedRepository, script, options);

/** A runtime whose tools see a plain folder. It starts no process, so it is for agents that run no command. */
export const setUpInFolder = (script, options = {}) => runtimeOn(plainFolder, script, options);

/**
 * Gives `setUp` and `useTools` on one repository and sandbox, which the tests of a file share. A test's own `agents` and
 * `files` are its policy, and its tools do not see them.
 */
export function sharedRepository(contents = {}) {
  let opened;
  beforeAll(async () => {
    opened = await sandboxedRepository({ ...FILES, ...contents.files }, contents, {});
  });
  const openTree = (...given) => ({
    ...plainFolder(...given),
    base: opened.base,
    head: opened.head,
    repo: opened.repo,
  });
  const setUpShared = (script, options = {}) => runtimeOn(openTree, script, options);
  return { setUp: setUpShared, useTools: (list, options) => useTools(list, options, setUpShared) };
}

async function sandboxedRepository(files, { change = {}, prepare, project, settings }, env, signal) {
  const repo = makeRepository(files);
  prepare?.(repo);
  repo.commit(change);
  const sides = await sidesOf(repo, { base: repo.base, settings, env, signal, project });
  // A side is made in the background, and must be there before its folder is removed.
  cleanUp(() => Promise.all([sides.base.settle(), sides.head.settle()]));
  return { ...sides, repo, policy: sides.repository.tree(repo.base) };
}

function plainFolder(files, { settings: given = {} }, env) {
  const root = temporaryFolder();
  writeFiles(root, files);
  const run = () => Promise.reject(new Unfinished('error', 'A test that runs a command needs the sandbox.'));
  const side = { readOnly: async () => ({ root, run, hostPath: async (path) => resolve(root, path) }) };
  const settings = resolveSettings(given, env);
  const secrets = new Secrets(env, settings);
  return { base: side, head: side, policy: folderTree(root), settings, secrets, out: temporaryFolder() };
}

/** The real SDK on the stand-in. Unless the test expects some, a request that the API would refuse fails it. */
async function runtimeOn(openTree, script, options) {
  const { files = {}, agents = { solo: {} }, env: extraEnv = {} } = options;
  const model = await startModel(script, options.standIn);
  cleanUp(async () => {
    await model.close();
    if (!options.expectRefusals) expect(model.refused).toEqual([]);
  });
  const agentFiles = Object.entries(agents).map(([name, fields]) => agentFile(name, fields));
  const allFiles = Object.assign({}, FILES, ...agentFiles, files);
  const env = { ...modelEnvironment(model), ...(typeof extraEnv === 'function' ? extraEnv(model) : extraEnv) };
  const cancel = new AbortController();
  const { signal } = cancel;
  const { base, head, policy, repo, settings, secrets, out } = await openTree(allFiles, options, env, signal);
  const budget = new Budget(settings.maxCost);
  const progress = [];
  const catalog = await loadCatalog({ policy, settings, env, user: options.user ?? false });
  const runtime = new Runtime({
    ...{ catalog, settings, env, secrets, policy, gitStatus: GIT_STATUS },
    model: await connectModel({ settings, env, secrets, identityToken: options.identityToken }),
    sides: { base, head },
    budget,
    openTranscript: transcriptsIn(out, secrets, (source, text) => progress.push({ source, text })),
    signal,
    deadline: options.deadline ?? Date.now() + 600_000,
  });

  return {
    ...{ runtime, model, budget, repo, out, progress, cancel, secrets },
    requests: model.requests,
    requestsOf: (name) => model.requests.filter((turn) => nameOf(turn) === name),
    transcript: (index = 0) =>
      readFileSync(join(out, runtime.usage()[index].transcript), 'utf8').trimEnd().split('\n').map(JSON.parse),
    async ask(task = 'Go.', overrides = {}) {
      const conversation = runtime.start('solo', role(overrides));
      const outcome = await conversation.ask(task);
      await conversation.close();
      return outcome;
    },
  };
}

/** Has the agent `solo` make these calls in one turn, and gives their results as the model got them. */
export async function useTools(list, options = {}, open = setUp) {
  const world = await open(inTurn(calls(...list), say('Done.')), options);
  const outcome = await world.runtime.run('solo', 'Go.');
  const { results } = world.requests[1];
  return { ...world, outcome, results, texts: results.map(({ text }) => text) };
}
