/** The action's dealings with the stand-in GitHub, in this process. Results are given, so nothing is verified. */

import { readFileSync } from 'node:fs';
import { noFacts } from '../../src/core/result/no-facts.ts';
import { Secrets } from '../../src/core/secrets.ts';
import { connect } from '../../src/github/client.ts';
import { answerCommand } from '../../src/github/comment-commands.ts';
import { parseCommand } from '../../src/github/event.ts';
import { Log } from '../../src/github/log.ts';
import { beginPosting } from '../../src/github/verdict-poster.ts';
import { decide, passes } from '../../src/verify/verdict.ts';
import { REPOSITORY, TOKENS } from '../stand-ins/github.ts';
import { answer } from '../stand-ins/github-server.ts';
import { bareEnvironment } from '../support/command-line.ts';
import { SHELL_PROBE } from '../support/sample-project.ts';
import { SERVER } from './hub.ts';

export const BOT = { login: 'github-actions[bot]', type: 'Bot' };
export const OUTAGE = answer(429, {}, { 'retry-after': '0' });
/** It tolerates all that a setting can, so that only a finding blocks. */
export const LENIENT = { failOn: 'refuted', tolerate: ['error'] };

/** A comment or an issue, as the bundle of a release posted it. */
export const released = (name) => readFileSync(new URL(`released/${name}.md`, import.meta.url), 'utf8');

export function finding(id, state = 'open', content = 'process.exit(1)') {
  const runs = { base: { exitCode: 0, output: '' }, head: { exitCode: 1, output: '' } };
  const counterexample = { files: [{ path: 'probe.js', content }], command: 'node probe.js', ...runs };
  return { id, state, reason: 'regression', summary: 'Zero is lost.', evidence: [], promise: null, counterexample };
}

/** An open finding that a real run can replay. It fails on the subtle change alone. */
export const LOST_ZERO = {
  ...finding('f1'),
  counterexample: { ...finding('f1').counterexample, ...SHELL_PROBE },
  ruling: { upheld: true, reason: 'Callers pass zero.' },
};

/** The outcome of a run whose suite is intact, and whose verifier confirms beside these findings. */
export function outcomeWith(findings = [], { summary = 'It holds.', dismissed = undefined, ...fields } = {}) {
  const checks = { suite: { kind: 'intact' }, confirmation: { summary, evidence: [] }, problems: [], dismissed };
  const decision = decide({ ...checks, findings, notes: [], scope: 'full' });
  const change = {
    base: 'b'.repeat(40),
    head: 'c'.repeat(40),
    uncommitted: false,
    claim: '',
    gateFiles: [],
    unreviewed: [],
  };
  const usage = {
    agents: [],
    costUsd: 0,
    costEstimated: false,
    startedAt: '2026-01-01T00:00:00.000Z',
    durationMs: 0,
    sandbox: 'bubblewrap',
  };
  const about = { schema: 1, kind: 'change', scope: 'full', tests: noFacts(null), fingerprint: 'same', checks };
  return { result: { ...about, ...change, ...usage, ...decision, passed: passes(decision, LENIENT), ...fields } };
}

/** The connection and the caller of a job. `lines` gets its log. */
export async function jobOn(hub, { token = 'workflow', env: more = {}, cwd = undefined, id = undefined } = {}) {
  const runner = { GITHUB_API_URL: hub.github.url, GITHUB_SERVER_URL: SERVER, GITHUB_REPOSITORY: REPOSITORY };
  const env = { ...bareEnvironment(), ...runner, ...more };
  const caller = { cwd, given: { githubToken: TOKENS[token], id }, env, secrets: new Secrets() };
  const lines = [];
  const write = (line) => void lines.push(line);
  const log = Object.assign(new Log(caller.secrets), { info: write, warn: write, error: write });
  return { github: await connect(caller, log), caller, lines };
}

/** Starts a run on pull request 1 as it is now. `end` posts its outcome as the gate does, and gives the decision. */
export async function beginRun(hub, options = {}) {
  const { github, lines } = await jobOn(hub, options);
  const pull = structuredClone(hub.github.pulls.get(1));
  const poster = await beginPosting(github, pull, { id: options.id, target: { settings: LENIENT } });
  async function end(outcome) {
    await poster.post(outcome, {});
    return { ...(await poster.post(outcome, { artifactUrl: `${SERVER}/artifact` })), lines };
  }
  return { history: poster.history, end };
}

export const postRun = async (hub, outcome, options = {}) => (await beginRun(hub, options)).end(outcome);

/** A command fetches the settings that it needs, so one checkout serves all those on a hub. */
const checkouts = new WeakMap();

/** Gives a command that starts no run. True when the job would pass. */
export async function command(hub, by, words, { number = 1, ...options } = {}) {
  if (!checkouts.has(hub)) checkouts.set(hub, hub.checkout(hub.onMain('issue_comment')));
  const { github, caller } = await jobOn(hub, { cwd: checkouts.get(hub), ...options });
  const comment = { id: 5, by, number, isOnPullRequest: hub.github.pulls.has(number) };
  return answerCommand(github, caller, comment, parseCommand(`/refuter ${words}`));
}
