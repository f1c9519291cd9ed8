import type { Secrets } from '../core/secrets.ts';
import { LIMITS } from '../core/settings/limits.ts';
import type { Repository } from './repository.ts';
import type { Revisions } from './revisions.ts';

/** What base's tracked files hold is no secret. Masking it would garble the source that agents read and quote. */
export async function allowPublicValues(secrets: Secrets, repository: Repository, revisions: Revisions): Promise<void> {
  const { base, head, uncommitted } = revisions;
  const terms = secrets.searchTerms;
  if (terms.length === 0) return;
  // A snapshot of the working tree holds untracked files too.
  const commit = uncommitted && base === head ? `${base}^` : base;
  const found = await repository.store
    .git(['grep', '-I', '-h', '--only-matching', '--fixed-strings', '-f', '-', commit], {
      input: terms.join('\n'),
      // A filtered checkout would fetch its missing files one by one.
      offline: true,
      limit: { bytes: LIMITS.fileBytes, message: '' },
    })
    // Whether git found nothing or failed, the values stay secret.
    .catch(() => '');
  // Results name files by these paths, and commits by these ids.
  secrets.allow([found, repository.root, repository.store.folder, base, head].join('\n'));
}
