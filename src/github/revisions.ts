import { messageOf, UsageError } from '../core/errors.ts';
import type { Remote, Repository } from '../git/repository.ts';
import { type Locate, oneCommit, type Revisions } from '../git/revisions.ts';
import type { Links } from '../report/links.ts';
import type { Target } from '../verify/run/target.ts';
import type { MergeGroup, PullRequest, Push } from './event.ts';

/** How much history a shallow checkout gets first, to find where a commit left its branch. */
const RECENT_COMMITS = 100;
/** With a fixed author and date, the same two commits give the same merge in every run. */
const MERGER = { NAME: 'Refuter', EMAIL: 'refuter@localhost', DATE: '2000-01-01T00:00:00Z' };
const LOCAL_MERGE = 'refs/refuter/merge';

/** The merge of the pull request against its first parent, which is on the base branch and gives the policy. */
export function pullRequestRevisions(origin: Remote, pull: PullRequest): Locate {
  return async (repository) => {
    const clone = new Clone(repository, origin);
    const merge = pull.mergeCommit;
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
export async function pullRequestLinks(pull: PullRequest, target?: Target): Promise<Links> {
  const made = await target?.repository.store.git(['for-each-ref', LOCAL_MERGE]).catch(() => '');
  return { headCommit: pull.head.sha, headIsLocal: Boolean(made), pullNumber: pull.number };
}

/** The event's base is the entry before this one, which may have broken a test or edited the settings. */
export function queueRevisions(origin: Remote, { previous, head, branch }: MergeGroup): Locate {
  return async (repository) => {
    const clone = new Clone(repository, origin);
    const tip = await clone.branchTip(branch);
    await clone.obtain(head);
    const start = tip === previous ? tip : await clone.forkPoint(tip, head);
    if (!start)
      throw new UsageError(`This merge group shares no history with ${branch}. Queue the pull request again.`);
    // On a rerun, the whole group may have been merged since.
    return between(start === head ? await clone.obtain(previous) : start, head, tip);
  };
}

/** A new branch has no previous commit, and a forced push may have lost it. All that the branch adds is then tested. */
export function pushRevisions(origin: Remote, { before, head, branch }: Push): Locate {
  return async (repository) => {
    const clone = new Clone(repository, origin);
    await clone.obtain(head);
    if (before && (await clone.mayObtain(before))) return between(before, head);
    const tip = await clone.branchTip(branch).catch(() => null);
    const start = tip && (await clone.forkPoint(tip, head));
    if (tip && start && start !== head) return between(start, head, tip);
    const [parent] = await repository.parents(head);
    if (parent) return between(await clone.obtain(parent), head);
    throw new UsageError(
      'This is the first commit, so there is nothing to compare it with. The next push will be tested.',
    );
  };
}

/** The checkout, with the history that a shallow one lacks. */
export function checkoutWithHistory(origin: Remote): Locate {
  return async (repository) => {
    const revisions = await oneCommit('HEAD')(repository);
    if (repository.isShallow) await new Clone(repository, origin).fetch(revisions.head);
    return revisions;
  };
}

/** The commit whose settings count for a pull request, without fetching the change. */
export function policyCommit(repository: Repository, origin: Remote, pull: PullRequest): Promise<string> {
  return new Clone(repository, origin).tipOf(pull, 1);
}

function between(base: string, head: string, policy = base): Revisions {
  return { base, head, policy, uncommitted: false };
}

/** Whether the commit is on the base branch, and no older than the base that the event names. */
async function isRecentBase(clone: Clone, commit: string, pull: PullRequest): Promise<boolean> {
  const { repository } = clone;
  const isAncestorOf = async (other: string | null): Promise<boolean> =>
    other !== null && (await repository.mergeBase(commit, other)) === commit;
  const isOnBranch =
    (await isAncestorOf(await repository.find(`refs/remotes/origin/${pull.base.ref}`))) ||
    (await clone.tipOf(pull, 1)) === commit ||
    (await isAncestorOf(await clone.tipOf(pull, RECENT_COMMITS)));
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
  readonly #origin: Remote;

  constructor(repository: Repository, origin: Remote) {
    this.repository = repository;
    this.#origin = origin;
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

  /** The branch as it is now; or as the checkout has it, where it cannot be fetched. */
  branchTip(branch: string): Promise<string> {
    return this.fetch(`refs/heads/${branch}`, 1).catch(
      async (error) => (await this.repository.find(`refs/remotes/origin/${branch}`)) ?? Promise.reject(error),
    );
  }

  /** The last commit that the two share. A shallow checkout is deepened only as far as it takes. */
  async forkPoint(tip: string, head: string): Promise<string | null> {
    for (const depth of [RECENT_COMMITS, undefined]) {
      if (!this.repository.isShallow || tip === head) break;
      for (const commit of [tip, head]) await this.fetch(commit, depth);
      const shared = await this.repository.mergeBase(tip, head);
      if (shared) return shared;
    }
    return this.repository.mergeBase(tip, head);
  }

  async fetch(refOrCommit: string, depth?: number): Promise<string> {
    const remote = remoteFor(await this.repository.originUrl(), this.#origin.url, this.#origin.token);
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
