import { messageOf, UsageError } from '../core/errors.ts';
import type { Remote, Repository } from '../git/repository.ts';
import { type Locate, oneCommit, type Revisions } from '../git/revisions.ts';
import type { Links } from '../report/links.ts';
import type { Target } from '../verify/run/target.ts';
import { isNoCommit, type PullRequest } from './event.ts';
import type { Job } from './job.ts';

type Origin = Pick<Job, 'env' | 'links' | 'token'>;

/** How far the base branch may have moved on since GitHub made the event's merge commit. */
const COMMITS_SINCE_EVENT = 100;
/** With a fixed author and date, the same two commits give the same merge in every run. */
const MERGER = { NAME: 'Refuter', EMAIL: 'refuter@localhost', DATE: '2000-01-01T00:00:00Z' };
const LOCAL_MERGE = 'refs/refuter/merge';

/** The merge of the pull request against its first parent, which is on the base branch and gives the policy. */
export function pullRequestRevisions(job: Origin, pull: PullRequest): Locate {
  return async (repository) => {
    const clone = new Clone(repository, job);
    const merge = job.env.GITHUB_EVENT_NAME === 'pull_request' ? job.env.GITHUB_SHA : undefined;
    if (merge && (await clone.mayObtain(merge))) {
      // The payload's base.sha can lag behind the first parent, and would pull others' work into the diff.
      const [base, merged] = await repository.parents(merge);
      // After a change of base branch, GitHub keeps the old merge commit until the next push.
      if (base && merged === pull.head.sha && (await isRecentBase(clone, base, pull))) {
        return between(await clone.obtain(base), merge);
      }
    }
    return mergeWithTip(clone, pull);
  };
}

/** The links for a report. A merge commit that was made here is not on GitHub, so nothing may link to it. */
export async function pullRequestLinks(job: Origin, pull: PullRequest, request?: Target): Promise<Links> {
  const made = await request?.repository.store.git(['for-each-ref', LOCAL_MERGE]).catch(() => '');
  return { ...job.links, headCommit: pull.head.sha, headIsLocal: Boolean(made), pullNumber: pull.number };
}

export function queueRevisions(job: Origin, base: string, head: string): Locate {
  return async (repository) => {
    const clone = new Clone(repository, job);
    return between(await clone.obtain(base), await clone.obtain(head));
  };
}

/** A new branch has no previous commit, and a forced push may have lost it: the first parent then stands in. */
export function pushRevisions(job: Origin, before: string, head: string): Locate {
  return async (repository) => {
    const clone = new Clone(repository, job);
    await clone.obtain(head);
    if (!isNoCommit(before) && (await clone.mayObtain(before))) return between(before, head);
    const [parent] = await repository.parents(head);
    if (!parent)
      throw new UsageError(
        'This is the first commit, so there is nothing to compare it with. The next push will be tested.',
      );
    return between(await clone.obtain(parent), head);
  };
}

/** The checkout, with the history that a shallow one lacks. */
export function checkoutWithHistory(job: Origin): Locate {
  return async (repository) => {
    const revisions = await oneCommit('HEAD')(repository);
    if (repository.isShallow) await new Clone(repository, job).fetch(revisions.head);
    return revisions;
  };
}

/** The commit whose settings count for a pull request, without fetching the change. */
export function policyCommit(repository: Repository, job: Origin, pull: PullRequest): Promise<string> {
  return new Clone(repository, job).tipOf(pull, 1);
}

function between(base: string, head: string): Revisions {
  return { base, head, policy: base, uncommitted: false };
}

/** Whether the commit is on the base branch, and no older than the base that the event names. */
async function isRecentBase(clone: Clone, commit: string, pull: PullRequest): Promise<boolean> {
  const { repository } = clone;
  const isAncestorOf = async (other: string | null): Promise<boolean> =>
    other !== null && (await repository.mergeBase(commit, other)) === commit;
  const isOnBranch =
    (await isAncestorOf(await repository.find(`refs/remotes/origin/${pull.base.ref}`))) ||
    (await clone.tipOf(pull, 1)) === commit ||
    (await isAncestorOf(await clone.tipOf(pull, COMMITS_SINCE_EVENT)));
  return isOnBranch && (commit === pull.base.sha || !(await isAncestorOf(pull.base.sha)));
}

/** GitHub's merge commit if it is up to date, and otherwise one that is made here. */
async function mergeWithTip(clone: Clone, pull: PullRequest): Promise<Revisions> {
  const { repository } = clone;
  const head = pull.head.sha;
  const tip = await clone.tipOf(pull, 1);
  const published = await clone.fetch(`refs/pull/${pull.number}/merge`, 1).catch(() => null);
  if (published && (await repository.parents(published)).join() === [tip, head].join()) return between(tip, published);

  // A fork's branch is not on the origin, and may even share its name with one that is.
  const fetchHead = (): Promise<string> => clone.fetch(head).catch(() => clone.fetch(`refs/pull/${pull.number}/head`));
  if (!(await repository.has(head))) await fetchHead();
  if (!(await repository.has(head)))
    throw new UsageError(
      `Commit ${head} is no longer in the pull request. Comment "/refuter verify" to verify its new head.`,
    );
  if (repository.isShallow) {
    await clone.fetch(tip);
    await fetchHead();
  }
  const forkPoint = await repository.mergeBase(tip, head);
  if (!forkPoint) throw new UsageError(`The pull request shares no history with ${pull.base.ref}. Rebase it.`);
  return between(tip, forkPoint === tip ? head : await mergeLocally(repository, tip, pull));
}

async function mergeLocally({ store }: Repository, tip: string, { base, head }: PullRequest): Promise<string> {
  const tree = await store.git(['merge-tree', '--write-tree', tip, head.sha]).catch((error) => {
    const remedy = `Merge ${base.ref} into the branch, or rebase it, and resolve any conflict.`;
    throw new UsageError(`The pull request does not merge cleanly into ${base.ref}. ${remedy} (${messageOf(error)})`);
  });
  const env = Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) =>
      Object.entries(MERGER).map(([key, value]) => [`GIT_${role}_${key}`, value]),
    ),
  );
  const args = ['commit-tree', tree.trim(), '-p', tip, '-p', head.sha, '-m', 'Merge the pull request'];
  const merge = (await store.git(args, { env })).trim();
  await store.git(['update-ref', LOCAL_MERGE, merge]);
  return merge;
}

/** The checkout, and the way to get what it lacks. */
class Clone {
  readonly repository: Repository;
  readonly #job: Origin;

  constructor(repository: Repository, job: Origin) {
    this.repository = repository;
    this.#job = job;
  }

  /** One commit, without its history. */
  async obtain(commit: string): Promise<string> {
    return (await this.repository.has(commit)) ? commit : this.fetch(commit, 1);
  }

  mayObtain(commit: string): Promise<boolean> {
    return this.obtain(commit).then(Boolean, () => false);
  }

  /** The base branch as it is now; or as the event names it, where the branch cannot be fetched. */
  tipOf({ base }: PullRequest, depth: number): Promise<string> {
    return this.fetch(`refs/heads/${base.ref}`, depth).catch(() => this.obtain(base.sha));
  }

  async fetch(refOrCommit: string, depth?: number): Promise<string> {
    const remote = remoteFor(await this.repository.originUrl(), this.#job.links.repositoryUrl, this.#job.token);
    // A depth would cut short the history that a complete clone already has.
    return this.repository.fetch(remote, refOrCommit, this.repository.isShallow ? depth : undefined).catch((error) => {
      throw new UsageError(`Could not fetch ${refOrCommit}, which needs "contents: read". ${messageOf(error)}`);
    });
  }
}

/** Where to fetch from: the checkout's origin, unless that needs an SSH key. Only GitHub's own host gets the token. */
export function remoteFor(origin: string | null, repositoryUrl: string, token: string | undefined): Remote {
  const overSsh = /^(ssh:\/\/|[\w.-]+@[\w.-]+:)/.test(origin ?? '');
  const url = origin && !overSsh ? origin : repositoryUrl;
  return URL.canParse(url) && new URL(url).origin === new URL(repositoryUrl).origin ? { url, token } : { url };
}
