import { messageOf, UsageError } from '../core/errors.ts';
import type { Finding } from '../core/result/result.ts';
import type { Description } from '../verify/change/claim.ts';
import { type Client, isRefusal } from './client.ts';
import { type PullRequest, pullRequestSchema } from './event.ts';
import type { Job } from './job.ts';

const MOST_ISSUES = 10;
/** HTML comments and code, where GitHub links nothing either. Templates often show "Fixes #123" there. */
const NOT_PROSE = /<!--[\s\S]*?(?:-->|$)|```[\s\S]*?(?:```|$)|`[^`\n]*`/g;
const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+(?:([\w.-]+\/[\w.-]+)?#|https?:\/\/[^\s/]+\/([\w.-]+\/[\w.-]+)\/issues\/)(\d{1,9})\b/gi;

export async function fetchPullRequest(client: Client, number: number): Promise<PullRequest> {
  const { data } = await client.persist(() => client.rest.pulls.get({ ...client.repo, pull_number: number }));
  return pullRequestSchema.parse(data);
}

/** A rerun is given the first attempt's event, though the claim or the base branch may have changed since. */
export async function upToDate(
  { client, env, log }: Pick<Job, 'client' | 'env' | 'log'>,
  pull: PullRequest,
): Promise<PullRequest> {
  if (!(Number(env.GITHUB_RUN_ATTEMPT) > 1)) return pull;
  const current = await fetchPullRequest(client, pull.number).catch((error) => {
    const message = `Could not read the pull request as it is now: ${messageOf(error)}`;
    if (!isRefusal(error)) throw new UsageError(`${message}. Run the job again.`);
    log.warn(message);
  });
  return { ...pull, ...current, head: pull.head };
}

/** Oldest first. GitHub lists 250 at most. */
export async function commitsOf(
  client: Client,
  pull: PullRequest,
): Promise<{ sha: string; message: string; isMerge: boolean }[]> {
  const query = { ...client.repo, pull_number: pull.number, per_page: 100 };
  const commits = await client.persist(() => client.paginate(client.rest.pulls.listCommits, query));
  return commits.map(({ sha, commit, parents }) => ({
    sha,
    message: commit?.message ?? '',
    isMerge: parents?.length > 1,
  }));
}

/**
 * The author's words as of the event, with the issues that they say the change closes. Where there are earlier
 * `findings`, an outage is an error: a promise in a part that could not be read would look withdrawn.
 */
export async function descriptionOf(
  { client, log, repository }: Pick<Job, 'client' | 'log' | 'repository'>,
  pull: PullRequest,
  findings: Finding[] = [],
): Promise<Description> {
  const read = <Value>(what: string, step: () => Promise<Value>): Promise<Value | undefined> =>
    step().catch((error) => {
      const message = `Could not read ${what}: ${messageOf(error)}`;
      if (findings.length > 0 && !isRefusal(error)) {
        throw new UsageError(`${message}. The earlier findings cannot be checked without it. Run the job again.`);
      }
      log.warn(message);
      return undefined;
    });

  const { title, body } = pull;
  const issues = closedIssueNumbers(body, repository).map((number) =>
    read(`issue ${number}`, async () => {
      const { data } = await client.persist(() => client.rest.issues.get({ ...client.repo, issue_number: number }));
      return data.pull_request ? undefined : { number, title: data.title ?? '', body: data.body ?? '' };
    }),
  );
  const commits = await read("the commits' messages", () => commitsOf(client, pull));
  return {
    title,
    body,
    closedIssues: (await Promise.all(issues)).filter((issue) => issue !== undefined),
    commitMessages: commits?.flatMap(({ message, isMerge }) => (isMerge ? [] : message)),
  };
}

/** Issues of other repositories are left out: the token may be able to read what the author may not. */
export function closedIssueNumbers(body: string, repository: string): number[] {
  const numbers = [...body.replace(NOT_PROSE, '\n').matchAll(CLOSING)]
    .filter(([, named, linked]) => (named ?? linked ?? repository).toLowerCase() === repository.toLowerCase())
    .map((match) => Number(match[3]));
  return [...new Set(numbers)].slice(0, MOST_ISSUES);
}
