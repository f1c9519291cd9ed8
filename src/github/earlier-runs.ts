/** What earlier runs have left on a pull request: the record in its comment, and the findings that its statuses name. */

import pLimit from 'p-limit';
import { messageOf } from '../core/errors.ts';
import type { Problem } from '../core/result/result.ts';
import { HISTORY_STEP } from '../verify/verdict.ts';
import { type GitHub, isRefusal } from './client.ts';
import { fetchRecord } from './comments.ts';
import type { PullRequest } from './event.ts';
import { commitsOf } from './pull-request.ts';
import { EMPTY_RECORD, type GateRecord } from './record.ts';
import { findingsNamedOn } from './statuses.ts';

interface EarlierRuns {
  record: GateRecord;
  /** The ids of the findings that the statuses of this head and of earlier ones name. */
  named: string[];
  /** Set when GitHub did not answer, so that some may be missing. */
  searchProblem?: Problem;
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
export async function readEarlierRuns(github: GitHub, pull: PullRequest, id: string | undefined): Promise<EarlierRuns> {
  // A comment that cannot be reached counts as empty. The statuses show whether it held a finding.
  const record =
    (await github.log.attempt('read the comments', () => fetchRecord(github, pull.number, id))) ?? EMPTY_RECORD;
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
  return { record, named, searchProblem: failures.length > 0 ? unanswered(failures[0]) : undefined };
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
  return { reason: 'error', step: HISTORY_STEP, message };
}
