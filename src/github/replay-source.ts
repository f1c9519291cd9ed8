/** Reads the findings of a pull request from Refuter's comment, for `refuter replay` on the user's own machine. */
import * as z from 'zod/v4';
import type { ReplaySource } from '../commands/replay/source.ts';
import { messageOf, Unfinished, UsageError } from '../core/errors.ts';
import type { Caller } from '../verify/run/caller.ts';
import type { Target } from '../verify/run/target.ts';
import { WORKFLOW_TOKEN_LOGIN } from './identity.ts';
import { type GateRecord, gateName, markerOf, readRecord } from './record.ts';

const PULL_NUMBER = /^#?(\d{1,10})$/;
const PULL_URL = /^https?:\/\/([^/]+)\/([\w.-]+\/[\w.-]+)\/pull\/(\d{1,10})(?:[/?#].*)?$/;
/** Both https://host/owner/name.git and git@host:owner/name. */
const REMOTE_URL = /^(?:\w+:\/\/)?(?:[^@/]+@)?([^:/]*)(?::\d+)?[:/](?:.*\/)?([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/;
const PAGE_SIZE = 100;
const MOST_PAGES = 50;
const REQUEST_TIMEOUT_MS = 30_000;

const account = z.object({ login: z.string(), type: z.string().optional() });
const comment = z.object({ body: z.string().nullish(), user: account.nullable() });
const status = z.object({ context: z.string(), creator: account.nullish() });

interface Home {
  host?: string;
  /** As owner/name. */
  repository: string;
}

interface PullRequestName {
  number: number;
  /** Unset when only the number was given. */
  home?: Home;
}

type Get = (path: string) => Promise<unknown>;

/** Null when the text is neither a pull request's number nor its URL. */
export function pullRequestNamed(text: string): PullRequestName | null {
  const [, host, repository, number = text.match(PULL_NUMBER)?.[1]] = text.match(PULL_URL) ?? [];
  return number ? { number: Number(number), home: repository ? { host, repository } : undefined } : null;
}

export async function readPullRequest(pull: PullRequestName, caller: Caller, target: Target): Promise<ReplaySource> {
  const home = pull.home ?? homeOf(caller, target);
  const name = `${home.repository}#${pull.number}`;
  const record = await findRecord(connect(home, name, caller, target), home, pull.number, target.settings.id);
  if (!record) {
    const remedy = "Wait for its run to end, give --id if the workflow sets one, or replay the run's artifact.";
    throw new UsageError(`${name} has no comment of Refuter's with a record in it. ${remedy}`);
  }
  const { commit, findings, suite } = record;
  if (!(await target.repository.has(commit))) {
    const text = `This clone lacks ${commit.slice(0, 7)}, which was judged. To get it: gh pr checkout ${pull.number}`;
    caller.onProgress?.({ source: 'replay', text });
  }
  const brokenTests = suite?.reason === 'tests-broken' ? suite.tests : undefined;
  return { name, findings, brokenTests, workingDirectory: suite?.tests.workingDirectory };
}

/** In a fork's clone, pull requests belong to `upstream`. */
function homeOf({ env }: Caller, { repository }: Target): Home {
  const remote = (name: string): string | undefined =>
    repository.workspace.config.findLast(([key]) => key === `remote.${name}.url`)?.[1];
  if (env.GITHUB_REPOSITORY) return { repository: env.GITHUB_REPOSITORY };
  const [, host, path] = (remote('upstream') ?? remote('origin'))?.match(REMOTE_URL) ?? [];
  if (path) return { host, repository: path };
  throw new UsageError(
    "This clone has no remote on GitHub, so Refuter cannot tell which repository the number belongs to. Give the pull request's URL.",
  );
}

function connect(
  { host = 'github.com' }: Home,
  name: string,
  { env, secrets, signal }: Caller,
  { settings }: Target,
): Get {
  // The token goes only where the user has sent it, and never to a host that a pasted URL names.
  if (!env.GITHUB_API_URL && !/(^|\.)github\.com$/i.test(host)) {
    throw new UsageError(
      `${name} is not on github.com. Set GITHUB_API_URL to its server's API, such as https://HOST/api/v3.`,
    );
  }
  const api = (env.GITHUB_API_URL || 'https://api.github.com').replace(/\/+$/, '');
  const token = settings.githubToken || env.GH_TOKEN;
  const headers = {
    accept: 'application/vnd.github+json',
    'user-agent': 'refuter',
    ...(token && { authorization: `Bearer ${token}` }),
  };

  return async (path) => {
    const timeout = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    const options = { headers, signal: signal ? AbortSignal.any([signal, timeout]) : timeout };
    const response = await fetch(`${api}/${path}`, options).catch((error) => {
      const remedy = "Check the network, or download the run's artifact and replay that.";
      throw new Unfinished(
        'error',
        `${api} did not answer: ${secrets.redact(messageOf(error.cause ?? error))}. ${remedy}`,
      );
    });
    if (response.ok) return response.json();
    const answer = `GitHub answered ${response.status} for ${name}.`;
    if (response.status >= 500) throw new Unfinished('error', `${answer} Try again later.`);
    throw new UsageError(
      `${answer} Check the number, and set GITHUB_TOKEN or GH_TOKEN to a token that can read the repository.`,
    );
  };
}

/** Anyone can post a comment with a record in it, so only some accounts are believed. */
async function findRecord(
  get: Get,
  { repository }: Home,
  number: number,
  id?: string,
): Promise<GateRecord | undefined> {
  const comments = await listAll(get, `repos/${repository}/issues/${number}/comments`, comment);
  const posts = comments
    .flatMap(({ body, user }) => {
      const record = body?.startsWith(markerOf(id)) && readRecord(body);
      return record && user ? [{ record, user }] : [];
    })
    .sort((one, other) => other.record.startedAt - one.record.startedAt);

  const ofBot =
    posts.find(({ user }) => user.login === WORKFLOW_TOKEN_LOGIN) ?? posts.find(({ user }) => user.type === 'Bot');
  if (ofBot || posts.length === 0) return ofBot?.record;

  // A gate that runs on a person's token: it is the user's own, or it set the gate's status, which takes write access.
  const self = await get('user').then(
    (user) => account.parse(user).login,
    () => null,
  );
  for (const { record, user } of posts) {
    if (user.login === self) return record;
    const path = `repos/${repository}/commits/${encodeURIComponent(record.commit)}/statuses`;
    const statuses = await listAll(get, path, status).catch(() => []);
    if (statuses.some(({ context, creator }) => context === gateName(id) && creator?.login === user.login))
      return record;
  }
  return undefined;
}

async function listAll<Item>(get: Get, path: string, item: z.ZodType<Item>): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = 1; page <= MOST_PAGES && items.length === (page - 1) * PAGE_SIZE; page++) {
    items.push(...z.array(item).parse(await get(`${path}?per_page=${PAGE_SIZE}&page=${page}`)));
  }
  return items;
}
