import type { Description } from '../verify/request.ts';
import type { PullRequest } from './event.ts';
import type { Job } from './job.ts';

const MOST_ISSUES = 10;
/** HTML comments and code, where GitHub links nothing either. Templates often show "Fixes #123" there. */
const NOT_PROSE = /<!--[\s\S]*?(?:-->|$)|```[\s\S]*?(?:```|$)|`[^`\n]*`/g;
const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+(?:([\w.-]+\/[\w.-]+)?#|https?:\/\/[^\s/]+\/([\w.-]+\/[\w.-]+)\/issues\/)(\d{1,9})\b/gi;

/** The author's words as of the event, with the issues that they say the change closes. */
export async function describe({ client, log, repository }: Job, { title, body }: PullRequest): Promise<Description> {
  const issues = closedIssueNumbers(body, repository).map((number) =>
    log.attempt(`read issue ${number}`, async () => {
      const { data } = await client.persist(() => client.rest.issues.get({ ...client.repo, issue_number: number }));
      return data.pull_request ? undefined : { number, title: data.title ?? '', body: data.body ?? '' };
    }),
  );
  return { title, body, closedIssues: (await Promise.all(issues)).filter((issue) => issue !== undefined) };
}

/** Issues of other repositories are left out: the token may be able to read what the author may not. */
export function closedIssueNumbers(body: string, repository: string): number[] {
  const numbers = [...body.replace(NOT_PROSE, '\n').matchAll(CLOSING)]
    .filter(([, named, linked]) => (named ?? linked ?? repository).toLowerCase() === repository.toLowerCase())
    .map((match) => Number(match[3]));
  return [...new Set(numbers)].slice(0, MOST_ISSUES);
}
