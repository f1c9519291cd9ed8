/** GitHub's API: who the token is, and what to do when a request fails. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { GitHub as OctokitClass } from '@actions/github/lib/utils';
import { messageOf, UsageError } from '../core/errors.ts';
import type { Remote } from '../git/repository.ts';
import type { Links } from '../report/links.ts';
import type { Caller } from '../verify/run/caller.ts';
import { withGrace } from './cancellation.ts';
import type { Log } from './log.ts';

export type Api = Pick<InstanceType<typeof OctokitClass>, 'rest' | 'paginate' | 'graphql'>;

/** The job's repository on GitHub, as its token reaches it. */
export interface GitHub extends Api {
  repo: { owner: string; repo: string };
  /** The same repository, for git. */
  origin: Remote;
  links: Links;
  identity: Identity;
  /** Takes the warnings about what could not be read or posted. */
  log: Log;
  /** Repeats the whole step after an outage or a rate limit. A step that posts must first look for its own post. */
  persist<Value>(step: () => Promise<Value>): Promise<Value>;
}

interface HttpError {
  status?: number;
  message?: string;
  response?: { headers: Record<string, string | undefined> };
}

const SECOND = 1000;
const REQUEST_TIMEOUT = 30 * SECOND;
/** After cancellation, one request that hangs must leave time for the next, which may end the status. */
const REQUEST_GRACE = 2 * SECOND;
const RETRIES = 3;
const LONGEST_WAIT = 300 * SECOND;
const NOT_THE_API = "a web page came back in place of the API's answer (check the runner's proxy and GITHUB_API_URL)";

export async function openApi({ env, signal }: Caller, token: string | undefined): Promise<Api> {
  // Not at the top of the file: on import, the package throws at a broken event before we can explain it.
  const { GitHub: Octokit } = await import('@actions/github/lib/utils');
  const baseUrl = env.GITHUB_API_URL?.replace(/\/+$/, '') || 'https://api.github.com';
  const octokit = new Octokit({ auth: token, userAgent: 'refuter', baseUrl });
  octokit.hook.wrap('request', async (send, options) => {
    options.request = { ...options.request, signal: AbortSignal.timeout(REQUEST_TIMEOUT) };
    const response = await withGrace(Promise.resolve(send(options)), signal, REQUEST_GRACE);
    // Octokit would take a proxy's sign-in page for a list with no comments or statuses in it.
    if (response.headers['content-type']?.startsWith('text/html')) throw new Error(NOT_THE_API);
    return response;
  });
  return { rest: octokit.rest, paginate: octokit.paginate, graphql: octokit.graphql };
}

export async function connect(caller: Caller, log: Log): Promise<GitHub> {
  const { env, given, signal } = caller;
  const [owner, repo] = env.GITHUB_REPOSITORY?.split('/') ?? [];
  if (!owner || !repo) throw new UsageError('GITHUB_REPOSITORY must be OWNER/NAME, as the runner sets it.');
  const token = given.githubToken ?? env.GITHUB_TOKEN;
  const api = await openApi(caller, token);
  const url = `${env.GITHUB_SERVER_URL || 'https://github.com'}/${owner}/${repo}`;
  const links = { repositoryUrl: url, runUrl: env.GITHUB_RUN_ID && `${url}/actions/runs/${env.GITHUB_RUN_ID}` };

  async function persist<Value>(step: () => Promise<Value>): Promise<Value> {
    for (let retries = 0; ; retries++) {
      try {
        return await step();
      } catch (error) {
        const wait = waitBeforeRetry(error as HttpError, retries);
        if (wait === null || signal?.aborted) throw error;
        // Octokit gives the status 500 to a request that got no answer at all.
        const outcome = (error as HttpError).response ? `answered ${httpStatusOf(error)}` : 'did not answer';
        log.info(`GitHub ${outcome}. Trying again in ${Math.ceil(wait / SECOND)} s.`);
        // Cancellation ends the wait, and leaves one last try.
        await sleep(wait, undefined, { signal }).catch(() => {});
      }
    }
  }

  return { ...api, repo: { owner, repo }, origin: { url, token }, links, identity: new Identity(api), log, persist };
}

/**
 * For a request that a verdict rests on. An outage stops the job. A refusal only warns, since a later run would get the
 * same answer. `what` completes "Could not read ...".
 */
export function readOrStop<Value>(
  { log }: GitHub,
  what: string,
  request: Promise<Value>,
  remedy = 'Run the job again.',
): Promise<Value | undefined> {
  return request.catch((error) => {
    const message = `Could not read ${what}: ${messageOf(error)}`;
    if (!isRefusal(error)) throw new UsageError(`${message}. ${remedy}`);
    log.warn(message);
    return undefined;
  });
}

export function httpStatusOf(error: unknown): number | undefined {
  return (error as HttpError).status;
}

/** Whether GitHub refused for good, as for a missing permission, so that a later run would get the same answer. */
export function isRefusal(error: unknown): boolean {
  // GraphQL refuses with the status 200 and a list of errors.
  const { errors = [] } = error as { errors?: { type?: string }[] };
  if (errors.some(({ type }) => type === 'FORBIDDEN')) return true;
  const status = httpStatusOf(error) ?? 0;
  return status >= 400 && status < 500 && rateLimitWait(error as HttpError, 0, Date.now()) === null;
}

/** Null when another try would not help, or would come too late. */
export function waitBeforeRetry(error: HttpError, retries: number, now = Date.now()): number | null {
  const wait = rateLimitWait(error, retries, now) ?? ((error.status ?? 0) >= 500 ? SECOND * 2 ** retries : null);
  return wait !== null && retries < RETRIES && wait <= LONGEST_WAIT ? wait : null;
}

/** As GitHub asks: for as long as a header says, or else for a minute, doubled each time. */
function rateLimitWait({ status, message = '', response }: HttpError, retries: number, now: number): number | null {
  if (status !== 403 && status !== 429) return null;
  const headers = response?.headers ?? {};
  const retryAfter = Number(headers['retry-after']) * SECOND;
  if (retryAfter >= 0) return retryAfter;
  const reset = Number(headers['x-ratelimit-reset']) * SECOND;
  if (headers['x-ratelimit-remaining'] === '0' && reset > 0) return Math.max(reset - now, 0) + SECOND;
  return status === 429 || /rate limit|abuse detection/i.test(message) ? 60 * SECOND * 2 ** retries : null;
}

export const WORKFLOW_TOKEN_LOGIN = 'github-actions[bot]';

/** A comment or an issue. */
export interface Post {
  body?: string | null;
  user: { login: string; type?: string } | null;
}

/** Who the token is. Anyone can copy a marker, so a post is Refuter's only if this account wrote it. */
export class Identity {
  readonly #api: Api;
  #login: string | undefined;

  constructor(api: Api) {
    this.#api = api;
  }

  /** GitHub names the account as the creator of a status, which saves asking. */
  learn(login: string | undefined): void {
    this.#login ??= login;
  }

  /**
   * The posts with the marker that this account wrote. An app that cannot learn its own name gets another bot's post
   * to edit, so that it does not add one on every run. Ask `wrote` before believing what a post says.
   */
  async own<Found extends Post>(posts: Found[], marker: string): Promise<Found[]> {
    const marked = posts.filter(({ body }) => body?.startsWith(marker));
    if (marked.length === 0) return [];
    this.#login ??= await this.#ask(marked);
    const written = marked.filter((post) => this.wrote(post));
    return written.length > 0 || this.#login ? written : marked.filter(isByAnApp).slice(0, 1);
  }

  wrote({ user }: Post): boolean {
    return user?.login === (this.#login ?? WORKFLOW_TOKEN_LOGIN);
  }

  /** REST names the account of a personal token only. GraphQL also names an app's. */
  async #ask(marked: Post[]): Promise<string | undefined> {
    const unlessRefused = (error: unknown): undefined => {
      if (!isRefusal(error)) throw error;
    };
    const user = await this.#api.rest.users.getAuthenticated().catch(unlessRefused);
    if (user || !marked.some(isByAnApp)) return user?.data.login;
    const query = this.#api.graphql<{ viewer: { login: string } }>('query { viewer { login } }');
    return (await query.catch(unlessRefused))?.viewer.login;
  }
}

function isByAnApp({ user }: Post): boolean {
  return user?.type === 'Bot' && user.login !== WORKFLOW_TOKEN_LOGIN;
}
