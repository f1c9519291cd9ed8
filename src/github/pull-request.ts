/** What is read of a pull request: its state, its author's words, and how far its code is trusted. */
import type { Finding } from '../core/result/result.ts';
import type { Description } from '../verify/change/claim.ts';
import { proseOf, visibleText } from '../verify/change/markdown.ts';
import type { Caller } from '../verify/run/caller.ts';
import type { Fork } from '../verify/run/target.ts';
import { type GitHub, readOrStop } from './client.ts';
import { type PullRequest, pullRequestSchema } from './event.ts';

const MOST_ISSUES = 10;
const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+(?:([\w.-]+\/[\w.-]+)?#|https?:\/\/[^\s/]+\/([\w.-]+\/[\w.-]+)\/issues\/)(\d{1,9})\b/gi;

const ASK_A_WRITER = 'Someone with write access can comment "/refuter verify" for the full run.';
const FORK_ADVICE = `A pull request from a fork gets no secrets. ${ASK_A_WRITER}`;
const DEPENDABOT_ADVICE = `Dependabot's runs get only Dependabot secrets, so add the key to those too. ${ASK_A_WRITER}`;
const NEEDED_BY_FINDINGS = 'The earlier findings cannot be checked without it. Run the job again.';

const CREDENTIAL_VARIABLES = [
  'ACTIONS_ID_TOKEN_REQUEST_URL',
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'ANTHROPIC_FOUNDRY_API_KEY',
  'AWS_BEARER_TOKEN_BEDROCK',
  'AWS_SECRET_ACCESS_KEY',
  'GOOGLE_APPLICATION_CREDENTIALS',
];

export async function fetchPullRequest(github: GitHub, number: number): Promise<PullRequest> {
  const { data } = await github.persist(() => github.rest.pulls.get({ ...github.repo, pull_number: number }));
  return pullRequestSchema.parse(data);
}

/** A rerun is given the first attempt's event, though the claim or the base branch may have changed since. */
export async function upToDate(github: GitHub, { env }: Caller, pull: PullRequest): Promise<PullRequest> {
  if (!(Number(env.GITHUB_RUN_ATTEMPT) > 1)) return pull;
  const current = await readOrStop(github, 'the pull request as it is now', fetchPullRequest(github, pull.number));
  return { ...pull, ...current, head: pull.head };
}

/** Oldest first. GitHub lists 250 at most. */
export async function commitsOf(
  github: GitHub,
  pull: PullRequest,
): Promise<{ sha: string; message: string; isMerge: boolean }[]> {
  const query = { ...github.repo, pull_number: pull.number, per_page: 100 };
  const commits = await github.persist(() => github.paginate(github.rest.pulls.listCommits, query));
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
export async function descriptionOf(github: GitHub, pull: PullRequest, findings: Finding[] = []): Promise<Description> {
  const read = <Value>(what: string, step: () => Promise<Value>): Promise<Value | undefined> =>
    findings.length > 0
      ? readOrStop(github, what, step(), NEEDED_BY_FINDINGS)
      : github.log.attempt(`read ${what}`, step);

  const { title, body } = pull;
  const issues = closedIssueNumbers(body, fullName(github)).map((number) =>
    read(`issue ${number}`, async () => {
      const { data } = await github.persist(() => github.rest.issues.get({ ...github.repo, issue_number: number }));
      return data.pull_request ? undefined : { number, title: data.title ?? '', body: data.body ?? '' };
    }),
  );
  const commits = await read("the commits' messages", () => commitsOf(github, pull));
  return {
    title,
    body,
    closedIssues: (await Promise.all(issues)).filter((issue) => issue !== undefined),
    commitMessages: commits?.flatMap(({ message, isMerge }) => (isMerge ? [] : message)),
  };
}

/** Issues of other repositories are left out: the token may be able to read what the author may not. */
export function closedIssueNumbers(body: string, repository: string): number[] {
  // GitHub links nothing in comments and code, where templates often show "Fixes #123".
  const numbers = [...proseOf(visibleText(body)).matchAll(CLOSING)]
    .filter(([, named, linked]) => (named ?? linked ?? repository).toLowerCase() === repository.toLowerCase())
    .map((match) => Number(match[3]));
  return [...new Set(numbers)].slice(0, MOST_ISSUES);
}

export function isFromFork(github: GitHub, pull: PullRequest): boolean {
  return pull.head.repo?.full_name.toLowerCase() !== fullName(github).toLowerCase();
}

/** Unset for a branch of this repository. `privileged`: the run has the repository's secrets, whoever wrote the change. */
export function forkOf(
  github: GitHub,
  { given, env }: Caller,
  pull: PullRequest,
  privileged: boolean,
): Fork | undefined {
  if (!isFromFork(github, pull)) return undefined;
  // A private repository can choose to send its secrets to forks.
  const credentials = [given.anthropicApiKey, ...CREDENTIAL_VARIABLES.map((name) => env[name])];
  return { runHasSecrets: privileged || credentials.some(Boolean) };
}

/** A run that has no key because of who opened the pull request says so. */
export function withKeyAdvice(caller: Caller, pull: PullRequest, fork: Fork | undefined): Caller {
  const byDependabot = !fork && [pull.user?.login, caller.env.GITHUB_ACTOR].includes('dependabot[bot]');
  if (!byDependabot && fork?.runHasSecrets !== false) return caller;
  const noModelAdvice = byDependabot ? DEPENDABOT_ADVICE : FORK_ADVICE;
  return { ...caller, agentOptions: { ...caller.agentOptions, noModelAdvice } };
}

function fullName({ repo }: GitHub): string {
  return `${repo.owner}/${repo.repo}`;
}
