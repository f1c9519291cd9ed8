/** Where an agent's work begins. When in doubt it begins earlier, since verifying too much is the safe error. */
import { UsageError } from '../../core/errors.ts';
import { currentBranch, defaultBranch } from '../../git/branches.ts';
import type { Repository } from '../../git/repository.ts';
import type { Checkpoint } from './memory.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

export interface Session {
  id: string;
  /** In milliseconds since the epoch, or 0 if unknown. */
  startedAt: number;
}

export interface Range {
  base: string;
  /** The commit whose settings, agents and instructions count. No commit of the agent's becomes it by being verified. */
  policy: string;
  /** The last commit, beneath any uncommitted work. */
  tip: string;
  branch: string | null;
  isOnDefaultBranch: boolean;
}

type Start = Pick<Range, 'base' | 'policy'>;

/** `last` is what the hook saw when it last ran on the default branch. `givenBase` takes that branch's place. */
export async function rangeOf(
  repository: Repository,
  session: Session,
  last: Checkpoint | null,
  givenBase?: string,
): Promise<Range> {
  const { workspace } = repository;
  const tip = await repository.resolve('HEAD');
  const [branch, main] = await Promise.all([currentBranch(workspace), defaultBranch(workspace)]);
  const isOnDefaultBranch = givenBase === undefined && (!main || main.name === branch);
  const known = last && (await repository.has(last.tip)) && (await repository.has(last.base)) ? last : null;
  const place = { tip, branch, isOnDefaultBranch };
  if (isOnDefaultBranch) return { ...place, ...(await startOnDefault(repository, tip, main?.pushed, session, known)) };

  const target = givenBase === undefined ? (main?.pushed ?? main?.local ?? tip) : await repository.resolve(givenBase);
  const fork = await repository.mergeBase(target, tip);
  if (!fork) {
    const remedy = 'In a shallow clone, run "git fetch --unshallow"; otherwise give the hook another --base.';
    throw new UsageError(`"${givenBase ?? main?.name}" shares no history with it. ${remedy}`);
  }
  const isSettled = givenBase !== undefined || main?.pushed;
  return { ...place, ...(isSettled ? startAt(fork) : await startWithoutRemote(repository, fork, session, known)) };
}

function startAt(commit: string): Start {
  return { base: commit, policy: commit };
}

/** The default branch is then this clone's own, and the agent may have committed to it before it branched off. */
async function startWithoutRemote(
  repository: Repository,
  fork: string,
  session: Session,
  last: Checkpoint | null,
): Promise<Start> {
  const older = session.startedAt ? await lastCommitBefore(repository, fork, session.startedAt) : fork;
  if (!last) return startAt(older);
  const { base, policy } = await startOnDefault(repository, last.tip, undefined, session, last);
  if (last.session !== session.id && policy === last.tip) return startAt(older);
  return { base: await earlier(repository, older, base), policy: await earlier(repository, older, policy) };
}

async function startOnDefault(
  repository: Repository,
  tip: string,
  remoteTip: string | undefined,
  session: Session,
  last: Checkpoint | null,
): Promise<Start> {
  const dayAgo = Date.now() - DAY_MS;
  /** Where the pushed commits end. With no remote, those from before the given time count as pushed. */
  const pushed = (time: number): Promise<string> =>
    remoteTip ? earlier(repository, remoteTip, tip) : lastCommitBefore(repository, tip, time);

  if (!last) return startAt(await pushed(session.startedAt || dayAgo));
  let { base, policy } = last;
  if ((await repository.mergeBase(base, tip)) !== base) {
    // A rebase, a reset or an amended commit has taken it off the branch.
    base = await earlier(repository, base, await pushed(dayAgo));
    policy = await earlier(repository, policy, base);
  }
  if (last.session !== session.id && !last.isRefuted) {
    // What an earlier session left unrefuted, and is pushed, is the team's. Only so does a new policy come into force.
    const accepted = await earlier(repository, last.tip, await pushed(dayAgo));
    base = await later(repository, base, accepted);
    policy = await later(repository, policy, accepted);
  }
  return { base: (await commitWith(repository, last.verifiedTree, `${base}..${tip}`)) ?? base, policy };
}

/** The last commit that both hold. An amended first commit shares none with the old one, and then it is `one`. */
async function earlier(repository: Repository, one: string, other: string): Promise<string> {
  return (await repository.mergeBase(one, other)) ?? one;
}

async function later(repository: Repository, one: string, other: string): Promise<string> {
  return (await repository.mergeBase(one, other)) === one ? other : one;
}

/** The first commit, if all are newer. Git counts in seconds, so one from the same second is not before. */
async function lastCommitBefore({ store }: Repository, tip: string, time: number): Promise<string> {
  const newest = async (condition: string): Promise<string> =>
    (await store.git(['rev-list', '-1', '--first-parent', condition, tip])).trim();
  return (await newest(`--min-age=${Math.floor(time / 1000) - 1}`)) || newest('--max-parents=0');
}

/** Work is often verified before it is committed, so it is known by its files. */
async function commitWith({ store }: Repository, tree: string | null, range: string): Promise<string | undefined> {
  if (!tree) return undefined;
  const log = await store.git(['log', '--first-parent', '--format=%T %H', range]);
  return log.match(new RegExp(`^${tree} (\\w+)$`, 'm'))?.[1];
}
