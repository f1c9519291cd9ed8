import type { Remote, Repository } from '../git/repository.ts';
import { type Locate, oneCommit, type Revisions } from '../git/revisions.ts';
import { messageOf, UsageError } from '../settings/errors.ts';
import { isNoCommit, type PullRequest } from './event.ts';
import type { Job } from './job.ts';

type Source = Pick<Job, 'env' | 'links' | 'token'>;

/** The event's own merge commit against its first parent; without one, the head against the point where it left base. */
export function pullRequestRevisions(job: Source, pull: PullRequest): Locate {
  return async (repository) => {
    const clone = new Clone(repository, job);
    const merge = job.env.GITHUB_EVENT_NAME === 'pull_request' ? job.env.GITHUB_SHA : undefined;
    if (merge && merge !== pull.head.sha && (await clone.mayObtain(merge))) {
      // The payload's base.sha can lag behind the first parent, and would pull others' work into the diff.
      const [base, merged] = await repository.parents(merge);
      if (base && merged === pull.head.sha) return between(await clone.obtain(base), merge);
    }
    return branchRevisions(clone, pull);
  };
}

export function queueRevisions(job: Source, base: string, head: string): Locate {
  return async (repository) => {
    const clone = new Clone(repository, job);
    return between(await clone.obtain(base), await clone.obtain(head));
  };
}

/** A new branch has no previous commit, and a forced push may have lost it: the first parent then stands in. */
export function pushRevisions(job: Source, before: string, head: string): Locate {
  return async (repository) => {
    const clone = new Clone(repository, job);
    await clone.obtain(head);
    if (!isNoCommit(before) && (await clone.mayObtain(before))) return between(before, head);
    const [parent] = await repository.parents(head);
    if (!parent) throw new UsageError('This is the first commit, so there is nothing to compare it with.');
    return between(await clone.obtain(parent), head);
  };
}

/** The checkout, with the history that a shallow one lacks. */
export function checkoutWithHistory(job: Source): Locate {
  return async (repository) => {
    const revisions = await oneCommit('HEAD')(repository);
    if (repository.isShallow) await new Clone(repository, job).fetch(revisions.head);
    return revisions;
  };
}

/** The commit whose settings count for a pull request, without fetching the change. */
export function policyCommit(repository: Repository, job: Source, pull: PullRequest): Promise<string> {
  return baseTip(new Clone(repository, job), pull, 1);
}

function between(base: string, head: string): Revisions {
  return { base, head, policy: base, uncommitted: false };
}

async function branchRevisions(clone: Clone, pull: PullRequest): Promise<Revisions> {
  const { repository } = clone;
  const head = pull.head.sha;
  // A fork's branch is not on the origin, and may even share its name with one that is.
  const fetchHead = (): Promise<string> => clone.fetch(head).catch(() => clone.fetch(`refs/pull/${pull.number}/head`));
  if (!(await repository.has(head))) await fetchHead();
  if (!(await repository.has(head))) throw new UsageError(`Commit ${head} has left the pull request. Verify it again.`);

  const tip = await baseTip(clone, pull);
  let base = await repository.mergeBase(tip, head);
  if (!base) {
    await clone.fetch(tip);
    await fetchHead();
    base = await repository.mergeBase(tip, head);
  }
  if (!base) throw new UsageError(`The pull request shares no history with ${pull.base.ref}. Rebase it.`);
  // The author chooses where the branch starts, and so must not choose the policy by it.
  return { ...between(base, head), policy: tip };
}

async function baseTip(clone: Clone, { base }: PullRequest, depth?: number): Promise<string> {
  const { repository } = clone;
  if (!(await repository.has(base.sha))) {
    return clone.fetch(`refs/heads/${base.ref}`, depth).catch(() => clone.fetch(base.sha, depth));
  }
  const known = (await repository.find(`refs/remotes/origin/${base.ref}`)) ?? base.sha;
  return (await repository.mergeBase(known, base.sha)) === base.sha ? known : base.sha;
}

/** The checkout, and the way to get what it lacks. */
class Clone {
  readonly repository: Repository;
  readonly #job: Source;

  constructor(repository: Repository, job: Source) {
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

  async fetch(refOrCommit: string, depth?: number): Promise<string> {
    const remote = remoteFor(await this.repository.originUrl(), this.#job.links.repositoryUrl, this.#job.token);
    return this.repository.fetch(remote, refOrCommit, depth).catch((error) => {
      throw new UsageError(`Could not fetch ${refOrCommit}, which takes "contents: read". ${messageOf(error)}`);
    });
  }
}

/** The checkout's origin where it needs no key of its own. The token goes to GitHub's own host alone. */
export function remoteFor(origin: string | null, repositoryUrl: string, token: string | undefined): Remote {
  const overSsh = /^(ssh:\/\/|[\w.-]+@[\w.-]+:)/.test(origin ?? '');
  const url = origin && !overSsh ? origin : repositoryUrl;
  return URL.canParse(url) && new URL(url).origin === new URL(repositoryUrl).origin ? { url, token } : { url };
}
