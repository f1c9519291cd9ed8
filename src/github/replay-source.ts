/** Reads the findings of a pull request from Refuter's comment, for `refuter replay` on the user's own machine. */
import { messageOf, Unfinished, UsageError } from '../core/errors.ts';
import type { Finding, TestFacts } from '../core/result/result.ts';
import type { Caller } from '../verify/run/caller.ts';
import type { Target } from '../verify/run/target.ts';
import { type Api, httpStatusOf, openApi, WORKFLOW_TOKEN_LOGIN } from './client.ts';
import { type GateRecord, gateName, markerOf, parsePost } from './record.ts';

const PULL_NUMBER = /^#?(\d{1,10})$/;
const PULL_URL = /^https?:\/\/([^/]+)\/([\w.-]+\/[\w.-]+)\/pull\/(\d{1,10})(?:[/?#].*)?$/;
/** Both https://host/owner/name.git and git@host:owner/name. */
const REMOTE_URL = /^(?:\w+:\/\/)?(?:[^@/]+@)?([^:/]*)(?::\d+)?[:/](?:.*\/)?([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/;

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

interface PostedProofs {
  /** As OWNER/NAME#12. */
  name: string;
  findings: Finding[];
  commits: string[];
  brokenTests?: TestFacts;
  workingDirectory?: string;
}

/** Null when the text is neither a pull request's number nor its URL. */
export function pullRequestNamed(text: string): PullRequestName | null {
  const [, host, repository, number = text.match(PULL_NUMBER)?.[1]] = text.match(PULL_URL) ?? [];
  return number ? { number: Number(number), home: repository ? { host, repository } : undefined } : null;
}

export async function readPullRequest(pull: PullRequestName, caller: Caller, target: Target): Promise<PostedProofs> {
  const home = pull.home ?? homeOf(caller, target);
  const name = `${home.repository}#${pull.number}`;
  // The token goes only where the user has sent it, and never to a host that a pasted URL names.
  if (!caller.env.GITHUB_API_URL && !/(^|\.)github\.com$/i.test(home.host ?? 'github.com')) {
    throw new UsageError(
      `${name} is not on github.com. Set GITHUB_API_URL to its server's API, such as https://HOST/api/v3.`,
    );
  }
  const { githubToken, id } = target.settings;
  const api = await openApi(caller, githubToken || caller.env.GH_TOKEN);
  const record = await findRecord(api, home, pull.number, id).catch((error) => {
    throw explain(error, name, caller);
  });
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
  return { name, findings, commits: [commit], brokenTests, workingDirectory: suite?.tests.workingDirectory };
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

function explain(error: unknown, name: string, { secrets }: Caller): Error {
  const status = httpStatusOf(error) ?? 500;
  if (status < 500) {
    const remedy = 'Check the number, and set GITHUB_TOKEN or GH_TOKEN to a token that can read the repository.';
    return new UsageError(`GitHub answered ${status} for ${name}. ${remedy}`);
  }
  const remedy = "Check the network and try again, or download the run's artifact and replay that.";
  return new Unfinished('error', `GitHub did not give ${name}: ${secrets.redact(messageOf(error))}. ${remedy}`);
}

/** Anyone can post a comment with a record in it, so only some accounts are believed. */
async function findRecord(
  { rest, paginate }: Api,
  { repository }: Home,
  number: number,
  id?: string,
): Promise<GateRecord | undefined> {
  const [owner = '', repo = ''] = repository.split('/');
  const query = { owner, repo, per_page: 100 };
  const comments = await paginate(rest.issues.listComments, { ...query, issue_number: number });
  const posts = comments
    .flatMap(({ body, user }) => {
      const record = body?.startsWith(markerOf(id)) && parsePost(body)?.record;
      return record && user ? [{ record, user }] : [];
    })
    .sort((one, other) => other.record.startedAt - one.record.startedAt);

  const ofBot =
    posts.find(({ user }) => user.login === WORKFLOW_TOKEN_LOGIN) ?? posts.find(({ user }) => user.type === 'Bot');
  if (ofBot || posts.length === 0) return ofBot?.record;

  // A gate that runs on a person's token: it is the user's own, or it set the gate's status, which takes write access.
  const self = await rest.users.getAuthenticated().catch(() => null);
  for (const { record, user } of posts) {
    if (user.login === self?.data.login) return record;
    const statuses = await paginate(rest.repos.listCommitStatusesForRef, { ...query, ref: record.commit }).catch(
      () => [],
    );
    if (statuses.some(({ context, creator }) => context === gateName(id) && creator?.login === user.login))
      return record;
  }
  return undefined;
}
