import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { explainFullDisk, ifMissing } from '../core/paths.ts';
import { DEPENDENCY_FOLDERS } from '../core/walk.ts';
import { newIndexFile } from './private-index.ts';
import type { Repository } from './repository.ts';
import { asEntries, entriesOf, orNull } from './run-git.ts';
import type { Workspace } from './workspace.ts';

/** Installed dependencies are never part of a change, even where no .gitignore says so. */
const AS_IGNORED = DEPENDENCY_FOLDERS.map((folder) => `--exclude=${folder}`);

const AUTHOR = {
  GIT_AUTHOR_NAME: 'Refuter',
  GIT_AUTHOR_EMAIL: '',
  GIT_COMMITTER_NAME: 'Refuter',
  GIT_COMMITTER_EMAIL: '',
  // The same files must make the same commit, or the shards of one audit would not merge.
  GIT_AUTHOR_DATE: '2000-01-01T00:00:00Z',
  GIT_COMMITTER_DATE: '2000-01-01T00:00:00Z',
};

/** What git leaves in `.git` while each of its commands waits for the user. */
const IN_PROGRESS = {
  'rebase-apply/applying': 'am',
  'rebase-apply': 'rebase',
  'rebase-merge': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

/** Such a working tree holds conflict markers or half of another branch, and a verdict on it would mislead. */
export async function refuseUnfinishedWork(workspace: Workspace): Promise<void> {
  const [, command] = Object.entries(IN_PROGRESS).find(([mark]) => existsSync(join(workspace.gitFolder, mark))) ?? [];
  if (command) {
    const remedy = `Finish it with "git ${command} --continue", or undo it with "git ${command} --abort".`;
    throw new UsageError(
      `The working tree is in the middle of a git ${command}, so it is not ready to verify. ${remedy}`,
    );
  }
  const conflicted = (await workspace.status()).match(/^(?:U.|.U|AA|DD) (.+)$/m)?.[1];
  if (conflicted) {
    throw new UsageError(`${conflicted} has a merge conflict. Resolve it, mark it with "git add", and try again.`);
  }
}

/** The working tree as a commit in the private store, new files included. It is `head` itself when nothing differs. */
export async function snapshot(repository: Repository, head: string): Promise<string> {
  const { workspace, store } = repository;
  if (!(await workspace.status()).includes('\n')) return head;

  const env = { GIT_INDEX_FILE: newIndexFile(store), GIT_OBJECT_DIRECTORY: join(store.folder, 'objects') };
  // Git compares the index's own time with its entries' to notice a file that changed within the same instant.
  await cp(workspace.indexFile, env.GIT_INDEX_FILE, { preserveTimestamps: true })
    .catch(ifMissing)
    .catch(explainFullDisk);
  const git = (...args: string[]): Promise<string> =>
    workspace.git(args, { env, config: [['core.splitIndex', 'false']] });

  await git('add', '--update');
  await git('add', '--all', '--', ...DEPENDENCY_FOLDERS.map((folder) => `:(exclude,glob)**/${folder}/**`));
  const tree = (await git('write-tree')).trim();
  if (tree === (await repository.treeId(head))) return head;
  return (await store.git(['commit-tree', tree, '-p', head, '-m', 'Uncommitted work'], { env: AUTHOR })).trim();
}

/** The folders that the workspace ignores as a whole, each with a slash at its end. */
export async function ignoredFolders({ workspace }: Repository): Promise<string[]> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', ...AS_IGNORED, '--directory'];
  const listed = entriesOf(await workspace.git(args)).filter((entry) => entry.endsWith('/'));
  if (listed.length === 0) return [];
  // Git also lists a folder that merely happens to hold only ignored files, as `lib/` does with `lib/deploy.pem`.
  const anyFileIn = (folder: string): string => `./${folder}any-file`;
  const input = asEntries(listed.map(anyFileIn));
  const ignored = new Set(
    entriesOf((await workspace.git(['check-ignore', '-z', '--stdin'], { input }).catch(orNull)) ?? ''),
  );
  const outermost: string[] = [];
  for (const folder of listed.sort()) {
    const isWhole = ignored.has(anyFileIn(folder)) || DEPENDENCY_FOLDERS.includes(basename(folder));
    if (isWhole && !folder.startsWith(outermost.at(-1) ?? '/')) outermost.push(folder);
  }
  return outermost;
}
