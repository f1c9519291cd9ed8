import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { messageOf } from '../core/errors.ts';
import type { Environment } from '../core/settings/settings.ts';
import { filesBelow } from '../core/walk.ts';
import { withGrace } from './cancellation.ts';
import type { Job } from './job.ts';
import type { JobEnd } from './job-run.ts';

const UPLOAD_GRACE_MS = 3000;

/** Uploads the output folder, and gives the address to download it from. */
export function uploadOutput(
  { env, links, log, signal }: Pick<Job, 'env' | 'links' | 'log' | 'signal'>,
  ending: JobEnd,
): Promise<string | undefined> {
  return log.attempt(`upload the artifact (its files stay in ${ending.out})`, async () => {
    const id = await withGrace(upload(env, ending), signal, UPLOAD_GRACE_MS);
    return links.runUrl && `${links.runUrl}/artifacts/${id}`;
  });
}

async function upload(env: Environment, { out, id, shard }: JobEnd): Promise<number | undefined> {
  if (!env.ACTIONS_RESULTS_URL) throw new Error('this runner offers no artifact service.');
  const { default: artifacts } = await import('@actions/artifact');
  // Files only: the client would follow a link out of the folder.
  const files = (await filesBelow(out)).map((path) => join(out, path));

  const name = ['refuter', id, shard && `shard-${shard.index}-of-${shard.count}`].filter(Boolean).join('-');
  const uploaded = await artifacts.uploadArtifact(name, files, out).catch((error) => {
    // Another job of this run, or an earlier attempt, holds the name.
    if (!messageOf(error).includes('(409)')) throw error;
    return artifacts.uploadArtifact(`${name}-${randomBytes(4).toString('hex')}`, files, out);
  });
  return uploaded.id;
}
