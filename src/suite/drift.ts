import { changedFiles } from '../git/diff.ts';
import type { Repository } from '../git/repository.ts';
import type { Revisions } from '../git/revisions.ts';
import { editedDependencies } from './changes.ts';
import { ECOSYSTEMS } from './ecosystems/all.ts';
import type { Ecosystem } from './ecosystems/ecosystem.ts';

/** The workspace is not at head, so its build output is not head's. */
export interface Drift {
  /** Those whose installed dependencies are not head's either. */
  outdated: Ecosystem[];
}

export async function driftOf(repository: Repository, { head, uncommitted }: Revisions): Promise<Drift | undefined> {
  const checkedOut = uncommitted ? head : await repository.find('HEAD');
  if (checkedOut === head) return undefined;
  // Where the two are too far apart to compare, nothing of the workspace is relied on.
  const files = checkedOut && (await changedFiles(repository, checkedOut, head).catch(() => null));
  if (!files) return { outdated: ECOSYSTEMS };
  if (files.length === 0) return undefined;
  return { outdated: ECOSYSTEMS.filter((ecosystem) => editedDependencies(files, [ecosystem]).length > 0) };
}
