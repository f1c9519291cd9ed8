/** The gate's status. One cannot be edited or deleted, so the findings that it names outlast any harm to the comment. */
import pLimit from 'p-limit';
import { messageOf } from '../core/errors.ts';
import type { Override, Problem, Result } from '../core/result/result.ts';
import { headline } from '../report/headline.ts';
import { inertLine } from '../report/inert.ts';
import type { JobOutcome } from './checkout.ts';
import { type GitHub, isRefusal } from './client.ts';
import type { PullRequest } from './event.ts';
import { commitsOf } from './pull-request.ts';
import { type GateRecord, gateName } from './record.ts';

export interface Status {
  state: 'pending' | 'success' | 'failure' | 'error';
  description: string;
}

const LONGEST_DESCRIPTION = 140;
const MOST_NAMED = 10;
const OPEN_FINDINGS = / \[open in #(\d+): (\w+(?: \w+)*)(?: \+\d+)?\]$/;

interface StatusSearch {
  /** The ids of the findings that the statuses of this head and of earlier ones name. */
  named: string[];
  /** Set when GitHub did not answer, so that some may be missing. */
  problem?: Problem;
}

const RECENT_HEADS = 10;
const REQUESTS_AT_ONCE = 8;
const FORCE_PUSHES = `query ($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      timelineItems(last: 100, itemTypes: [HEAD_REF_FORCE_PUSHED_EVENT]) {
        nodes { ... on HeadRefForcePushedEvent { beforeCommit { oid } } }
      }
    }
  }
}`;

interface ForcePushes {
  repository: { pullRequest: { timelineItems: { nodes: { beforeCommit: { oid: string } | null }[] } } };
}

export const PENDING: Status = { state: 'pending', description: 'Trying to refute this change.' };

export function statusOf(outcome: JobOutcome<Result>): Status {
  if (!outcome.result) return { state: 'error', description: outcome.failure };
  const { passed, verdict } = outcome.result;
  const blocked = verdict === 'REFUTED' ? 'failure' : 'error';
  return { state: passed ? 'success' : blocked, description: headline(outcome.result) };
}

export function overriddenStatus({ by, reason }: Override): Status {
  return { state: 'success', description: `Overridden by ${by}: ${reason}` };
}

/** Ends the description with the ids of a pull request's open findings, as many as fit. */
export function withOpenFindings(status: Status, pullNumber: number, ids: string[]): Status {
  const distinct = [...new Set(ids)];
  if (distinct.length === 0) return status;
  const more = distinct.length > MOST_NAMED ? ` +${distinct.length - MOST_NAMED}` : '';
  const names = ` [open in #${pullNumber}: ${distinct.slice(0, MOST_NAMED).join(' ')}${more}]`;
  return { ...status, description: fitDescription(status.description, LONGEST_DESCRIPTION - names.length) + names };
}

/** With `pullNumber`, only the findings of that pull request. */
export function findingsNamedIn(description: string, pullNumber?: number): string[] {
  const [, number, ids] = description.match(OPEN_FINDINGS) ?? [];
  return ids && (pullNumber === undefined || Number(number) === pullNumber) ? ids.split(' ') : [];
}

/** False when GitHub refused it. */
export async function setStatus(github: GitHub, sha: string, id: string | undefined, status: Status): Promise<boolean> {
  const { identity, links, log } = github;
  const request = {
    ...github.repo,
    sha,
    context: gateName(id),
    state: status.state,
    description: fitDescription(status.description),
    target_url: links.runUrl,
  };
  const response = await log.attempt(`set the status to ${status.state}, which needs "statuses: write"`, () =>
    github.persist(() => github.rest.repos.createCommitStatus(request)),
  );
  identity.learn(response?.data.creator?.login);
  return response !== undefined;
}

/** GitHub refuses a longer description, and one with a character of four bytes, such as an emoji. */
export function fitDescription(text: string, longest = LONGEST_DESCRIPTION): string {
  const line = inertLine(text).replace(/[\u{10000}-\u{10ffff}\p{Surrogate}]/gu, '\ufffd');
  return line.length > longest ? `${line.slice(0, longest - 1)}…` : line;
}

/** The first run with a new record searches every earlier head. Later runs search only the recent ones. */
export async function searchStatuses(
  github: GitHub,
  pull: PullRequest,
  id: string | undefined,
  record: GateRecord,
): Promise<StatusSearch> {
  const failures: unknown[] = [];
  async function read(what: string, list: () => Promise<string[]>): Promise<string[]> {
    if (failures.length > 0) return [];
    return list().catch((error) => {
      if (isRefusal(error)) github.log.warn(`Could not read ${what}: ${messageOf(error)}`);
      else failures.push(error);
      return [];
    });
  }
  async function readEach(what: string, commits: string[], list: (commit: string) => Promise<string[]>) {
    const distinct = [...new Set(commits)].filter(Boolean);
    const lists = await pLimit(REQUESTS_AT_ONCE).map(distinct, (sha) => read(`${what} ${sha}`, () => list(sha)));
    return [...new Set(lists.flat())];
  }

  const [commits, forced] = await Promise.all([
    read("the pull request's commits", async () => (await commitsOf(github, pull)).map(({ sha }) => sha)),
    read("the pull request's timeline", () => forcePushedHeads(github, pull)),
  ]);
  const replaced = forced.length > 0 ? await read('its force pushes', () => replacedHeads(github, pull)) : [];
  const dropped = [...forced, ...replaced, pull.previousHead ?? ''].filter((sha) => !commits.includes(sha));
  const earlier = record.searched
    ? [...commits.slice(-RECENT_HEADS), ...dropped.slice(-RECENT_HEADS)]
    : [...commits, ...dropped, ...(await readEach('the history of', dropped, (sha) => commitsUpTo(github, pull, sha)))];

  // An earlier commit may have been refuted in another pull request, and fixed there, as in a stack or a release branch.
  // Only on head does another pull request's finding count, because this run is about to replace that status.
  const named = await readEach('the statuses of', [pull.head.sha, record.commit, ...earlier], (sha) =>
    findingsNamedOn(github, sha, id, sha === pull.head.sha ? undefined : pull.number),
  );
  return { named, problem: failures.length > 0 ? unanswered(failures[0]) : undefined };
}

/** With `pullNumber`, only the findings of that pull request. */
export async function findingsNamedOn(
  github: GitHub,
  ref: string,
  id: string | undefined,
  pullNumber?: number,
): Promise<string[]> {
  const query = { ...github.repo, ref, per_page: 100 };
  const statuses = await github.persist(() => github.paginate(github.rest.repos.listCommitStatusesForRef, query));
  return statuses.flatMap(({ context, description }) =>
    context === gateName(id) ? findingsNamedIn(description ?? '', pullNumber) : [],
  );
}

/** The head after each force push. */
async function forcePushedHeads(github: GitHub, { number }: PullRequest): Promise<string[]> {
  const query = { ...github.repo, issue_number: number, per_page: 100 };
  const events = await github.persist(() => github.paginate(github.rest.issues.listEventsForTimeline, query));
  return events.flatMap((entry) =>
    'commit_id' in entry && entry.event === 'head_ref_force_pushed' ? (entry.commit_id ?? []) : [],
  );
}

/** The head before each force push, which only GraphQL gives. */
async function replacedHeads(github: GitHub, { number }: PullRequest): Promise<string[]> {
  const { repository } = await github.persist(() =>
    github.graphql<ForcePushes>(FORCE_PUSHES, { ...github.repo, number }),
  );
  return repository.pullRequest.timelineItems.nodes.flatMap(({ beforeCommit }) => beforeCommit?.oid ?? []);
}

/** The commits that the pull request had when this was its head. A force push drops them all from GitHub's list. */
async function commitsUpTo(github: GitHub, { base }: PullRequest, head: string): Promise<string[]> {
  const query = { ...github.repo, basehead: `${base.sha}...${head}` };
  const { data } = await github.persist(() => github.rest.repos.compareCommitsWithBasehead(query));
  return data.commits.map(({ sha }) => sha);
}

function unanswered(error: unknown): Problem {
  const message = `GitHub did not list the earlier statuses of this pull request, so Refuter cannot tell whether a finding is still open: ${messageOf(error)}. Run the job again.`;
  return { reason: 'error', step: 'history', message };
}
