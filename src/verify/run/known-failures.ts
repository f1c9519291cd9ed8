/** Only the team excuses a failure, in writing, on base. This file holds the one exception, by which it gets there. */
import { messageOf, UsageError } from '../../core/errors.ts';
import { readSettingsFile, resolveSettings, SETTINGS_FILES } from '../../core/settings/resolve.ts';
import type { Repository } from '../../git/repository.ts';
import type { Revisions } from '../../git/revisions.ts';
import type { Caller } from './caller.ts';

/** Where `refuter init` writes the gate's workflow. */
export const WORKFLOW_FILE = '.github/workflows/refuter.yml';

/** As in OWNER/NAME/.github/workflows/gate.yml@refs/heads/main. */
const RUNNING_WORKFLOW = /\.github\/workflows\/[^/@]+/;

/**
 * A change's own `known-failures`, if it edits the settings file and nothing else but the gate's workflow. Such a change
 * holds no code whose fault the list could hide.
 */
export async function ownKnownFailures(
  { given, env }: Caller,
  repository: Repository,
  { base, head }: Revisions,
): Promise<string[] | null> {
  const paths = await repository.changedPaths(base, head);
  const ownFiles = [...SETTINGS_FILES, WORKFLOW_FILE, env.GITHUB_WORKFLOW_REF?.match(RUNNING_WORKFLOW)?.[0]];
  if (!paths.some((path) => SETTINGS_FILES.includes(path)) || !paths.every((path) => ownFiles.includes(path)))
    return null;
  try {
    // No command of this file is run, so its reset-command needs no consent.
    return resolveSettings({ ...given, allowReset: true }, env, await readSettingsFile(repository.tree(head)))
      .knownFailures;
  } catch (error) {
    throw new UsageError(`This change leaves the settings file unusable. ${messageOf(error)}`);
  }
}
