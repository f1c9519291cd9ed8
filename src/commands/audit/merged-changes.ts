import { UsageError } from '../../core/errors.ts';
import type { Commit, Repository } from '../../git/repository.ts';
import type { Description } from '../../verify/change/claim.ts';
import { hasFolder } from '../../verify/run/run.ts';
import type { Target } from '../../verify/run/target.ts';

/** One commit on a branch's first-parent line: a merge, a squashed pull request, or a commit pushed to it. */
export interface MergedChange {
  commit: string;
  base: string;
  subject: string;
  /** Only for a merge. A lone commit's message is its claim as it stands. */
  description?: Description;
}

const GITHUB_MERGE = /^Merge pull request (#\d+) from \S+\n+(.+)/;

/** Newest first. It passes over a first commit, an empty one, and one from before the project's folder was there. */
export async function lastChanges({ repository, revisions, settings }: Target): Promise<MergedChange[]> {
  const { last: count, workingDirectory } = settings;
  const changes: MergedChange[] = [];
  for (const entry of await repository.history(revisions.head, count)) {
    if (!(await hasFolder(repository.tree(entry.commit), workingDirectory))) continue;
    const [base] = entry.parents;
    if (!base) await refuseShallow(repository, entry, count);
    else if (await differ(repository, base, entry.commit)) changes.push(await describe(repository, entry, base));
  }
  if (changes.length > 0) return changes;
  throw new UsageError(
    'There is no change to backtest: each of the last commits is empty, is the first of the history, or lacks the working-directory. Raise last, or choose another branch.',
  );
}

async function refuseShallow(repository: Repository, { commit }: Commit, count: number): Promise<void> {
  if ((await repository.parents(commit)).length === 0) return;
  const remedy = 'Run "git fetch --unshallow", or give actions/checkout "fetch-depth: 0".';
  throw new UsageError(`This clone is too shallow to hold the last ${count} changes. ${remedy}`);
}

async function differ(repository: Repository, one: string, other: string): Promise<boolean> {
  return (await repository.treeId(one)) !== (await repository.treeId(other));
}

async function describe(
  repository: Repository,
  { commit, parents, message }: Commit,
  base: string,
): Promise<MergedChange> {
  const [, number, title] = message.match(GITHUB_MERGE) ?? [];
  const subject = title ? `${title} (${number})` : (message.split('\n', 1)[0] ?? '');
  if (parents.length === 1) return { commit, base, subject };
  const body = (await repository.messages(base, commit)).join('\n\n');
  return { commit, base, subject, description: { title: title ?? message, body, closedIssues: [] } };
}
