import { relative } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { type FileTree, folderTree } from './file-tree.ts';
import type { Repository } from './repository.ts';
import { orNull } from './run-git.ts';
import { refuseUnfinishedWork, snapshot } from './snapshot.ts';

export interface Revisions {
  base: string;
  head: string;
  /** The commit whose settings, agents and instructions count; or null for the files in the workspace. */
  policy: string | null;
  /** Head is a snapshot of the working tree. */
  uncommitted: boolean;
}

/** Finds what to verify. Each event and command has its own way. */
export type Locate = (repository: Repository) => Promise<Revisions>;

const MAIN_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master', 'trunk', 'develop'];

/** People keep such files out of git too, as with CLAUDE.local.md. */
const CONFIGURES_AGENTS = /\.md$|(^|\/)\.(claude(-plugin)?|github)\/|(^|\/)\.mcp\.json$/;

export function policyTree(repository: Repository, { policy }: Revisions): FileTree {
  if (policy) return repository.tree(policy);
  const { root, workspace } = repository;
  // Instructions may import any file, and would send an ignored one to the model.
  return folderTree(root, async (path) => {
    if (CONFIGURES_AGENTS.test(relative(root, path))) return false;
    return (await workspace.git(['check-ignore', '--quiet', '--', path]).catch(orNull)) !== null;
  });
}

/** Compares head (the working tree by default) with the point where it left base (the main branch by default). */
export function localRevisions(refs: { base?: string; head?: string }): Locate {
  return async (repository) => {
    if (refs.head === undefined) await refuseUnfinishedWork(repository.workspace);
    const tip = await repository.resolve(refs.head ?? 'HEAD');
    const name = refs.base ?? (await mainBranch(repository));
    const target = await repository.resolve(name);
    const base = await forkPoint(repository, target, tip, name);
    if (refs.head === undefined) return { ...(await workingTree(repository, tip)), base };

    if (refs.base === undefined && base === tip) {
      const parent = await repository.resolve(`${refs.head}~1`);
      return { base: parent, head: tip, policy: parent, uncommitted: false };
    }
    // The policy comes from the target's tip, since the author could start the branch at an older, weaker one.
    return { base, head: tip, policy: target, uncommitted: false };
  };
}

/** One state of the code, with nothing to compare it to. Without a ref, it is the working tree. */
export function oneCommit(ref?: string): Locate {
  return async (repository) => {
    const commit = await repository.resolve(ref ?? 'HEAD');
    if (ref) return { base: commit, head: commit, policy: commit, uncommitted: false };
    await refuseUnfinishedWork(repository.workspace);
    const tree = await workingTree(repository, commit);
    return { ...tree, base: tree.head };
  };
}

/** The same commits under the workspace's settings, so that a commit cannot choose how it is run. */
export function underOwnPolicy(locate: Locate): Locate {
  return async (repository) => ({ ...(await locate(repository)), policy: null });
}

async function workingTree(repository: Repository, tip: string): Promise<Omit<Revisions, 'base'>> {
  const head = await snapshot(repository, tip);
  return { head, policy: null, uncommitted: head !== tip };
}

async function mainBranch(repository: Repository): Promise<string> {
  for (const branch of MAIN_BRANCHES) if (await repository.find(branch)) return branch;
  return 'HEAD';
}

async function forkPoint(repository: Repository, base: string, tip: string, baseName: string): Promise<string> {
  const shared = await repository.mergeBase(base, tip);
  if (shared) return shared;
  if ((await repository.parents(tip)).includes(base)) return base;
  throw new UsageError(
    `"${baseName}" shares no history with the change. In a shallow clone, run "git fetch --unshallow"; otherwise choose another --base.`,
  );
}
