/** A status cannot be edited or deleted, so the findings that it names outlast any harm to the comment. */
import pLimit from 'p-limit';
import { messageOf } from '../core/errors.ts';
import type { Problem } from '../core/result/result.ts';
import { type Client, isRefusal } from './client.ts';
import type { PullRequest } from './event.ts';
import type { Job } from './job.ts';
import { commitsOf } from './pull-request.ts';
import { type GateRecord, gateName } from './record.ts';
import { findingsNamedIn } from './status.ts';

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

/** The first run with a new record searches every earlier head. Later runs search only the recent ones. */
export async function searchStatuses(
  { client, log }: Pick<Job, 'client' | 'log'>,
  pull: PullRequest,
  id: string | undefined,
  record: GateRecord,
): Promise<StatusSearch> {
  const failures: unknown[] = [];
  async function read(what: string, list: () => Promise<string[]>): Promise<string[]> {
    if (failures.length > 0) return [];
    return list().catch((error) => {
      if (isRefusal(error)) log.warn(`Could not read ${what}: ${messageOf(error)}`);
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
    read("the pull request's commits", async () => (await commitsOf(client, pull)).map(({ sha }) => sha)),
    read("the pull request's timeline", () => forcePushedHeads(client, pull)),
  ]);
  const replaced = forced.length > 0 ? await read('its force pushes', () => replacedHeads(client, pull)) : [];
  const dropped = [...forced, ...replaced, pull.previousHead ?? ''].filter((sha) => !commits.includes(sha));
  const earlier = record.searched
    ? [...commits.slice(-RECENT_HEADS), ...dropped.slice(-RECENT_HEADS)]
    : [...commits, ...dropped, ...(await readEach('the history of', dropped, (sha) => commitsUpTo(client, pull, sha)))];

  // An earlier commit may have been refuted in another pull request, and fixed there, as in a stack or a release branch.
  // Only on head does another pull request's finding count, because this run is about to replace that status.
  const named = await readEach('the statuses of', [pull.head.sha, record.commit, ...earlier], (sha) =>
    findingsNamedOn(client, sha, id, sha === pull.head.sha ? undefined : pull.number),
  );
  return { named, problem: failures.length > 0 ? unanswered(failures[0]) : undefined };
}

/** With `pullNumber`, only the findings of that pull request. */
export async function findingsNamedOn(
  client: Client,
  ref: string,
  id: string | undefined,
  pullNumber?: number,
): Promise<string[]> {
  const query = { ...client.repo, ref, per_page: 100 };
  const statuses = await client.persist(() => client.paginate(client.rest.repos.listCommitStatusesForRef, query));
  return statuses.flatMap(({ context, description }) =>
    context === gateName(id) ? findingsNamedIn(description ?? '', pullNumber) : [],
  );
}

/** The head after each force push. */
async function forcePushedHeads(client: Client, { number }: PullRequest): Promise<string[]> {
  const query = { ...client.repo, issue_number: number, per_page: 100 };
  const events = await client.persist(() => client.paginate(client.rest.issues.listEventsForTimeline, query));
  return events.flatMap((entry) =>
    'commit_id' in entry && entry.event === 'head_ref_force_pushed' ? (entry.commit_id ?? []) : [],
  );
}

/** The head before each force push, which only GraphQL gives. */
async function replacedHeads(client: Client, { number }: PullRequest): Promise<string[]> {
  const { repository } = await client.persist(() =>
    client.graphql<ForcePushes>(FORCE_PUSHES, { ...client.repo, number }),
  );
  return repository.pullRequest.timelineItems.nodes.flatMap(({ beforeCommit }) => beforeCommit?.oid ?? []);
}

/** The commits that the pull request had when this was its head. A force push drops them all from GitHub's list. */
async function commitsUpTo(client: Client, { base }: PullRequest, head: string): Promise<string[]> {
  const query = { ...client.repo, basehead: `${base.sha}...${head}` };
  const { data } = await client.persist(() => client.rest.repos.compareCommitsWithBasehead(query));
  return data.commits.map(({ sha }) => sha);
}

function unanswered(error: unknown): Problem {
  const message = `GitHub did not list the earlier statuses of this pull request, so Refuter cannot tell whether a finding is still open: ${messageOf(error)}. Run the job again.`;
  return { reason: 'error', step: 'history', message };
}
