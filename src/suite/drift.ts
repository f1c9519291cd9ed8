import { changedFiles } from '../git/diff.ts';
import type { Repository } from '../git/repository.ts';
import type { Revisions } from '../git/revisions.ts';
import { editedDependencies } from './changes.ts';

/** What differs between head and the workspace, and so makes the workspace's build or installation wrong for head. */
export type Drift = 'source' | 'dependencies';

export async function driftOf(repository: Repository, { head, uncommitted }: Revisions): Promise<Drift | undefined> {
  const checkedOut = uncommitted ? head : await repository.find('HEAD');
  if (checkedOut === head) return undefined;
  // Where the two are too far apart to compare, nothing of the workspace is relied on.
  const files = checkedOut && (await changedFiles(repository, checkedOut, head).catch(() => null));
  if (!files || editedDependencies(files).length > 0) return 'dependencies';
  return files.length > 0 ? 'source' : undefined;
}
