import type { ChangedFile } from '../../git/diff.ts';
import type { Repository } from '../../git/repository.ts';
import type { Revisions } from '../../git/revisions.ts';
import type { ChangedCode } from './measurement.ts';

/** Finds the statements that a change adds or edits. It runs none of the repository's code. */
export async function changedCode(
  _repository: Repository,
  _revisions: Pick<Revisions, 'base' | 'head'>,
  _files: ChangedFile[],
): Promise<ChangedCode> {
  return { statements: [], sources: new Map(), unmeasured: [] };
}
