import type { Post } from './identity.ts';
import type { Job } from './job.ts';
import { gateName } from './status.ts';

/** One comment of Refuter's on a pull request. Its first line, the marker, identifies it. */
export interface Slot {
  pullNumber: number;
  marker: string;
}

export interface Comment extends Post {
  id: number;
}

export function markerOf(id: string | undefined, purpose?: string): string {
  return `<!-- ${gateName(id)}${purpose ? ` ${purpose}` : ''} -->`;
}

export async function findComment({ client, identity }: Job, slot: Slot): Promise<Comment | undefined> {
  const page = { ...client.repo, issue_number: slot.pullNumber, per_page: 100 };
  return identity.find(await client.paginate(client.rest.issues.listComments, page), slot.marker);
}

/** Edits the comment, or adds it. `compose` gives what follows the marker, or null to leave things as they are. */
export async function writeComment(
  job: Job,
  slot: Slot,
  compose: (existing: Comment | undefined) => Promise<string | null> | string,
): Promise<void> {
  const { client, log, secrets } = job;
  await log.attempt('post the comment, which takes "pull-requests: write"', () =>
    // Each try looks first, since GitHub may have stored a comment and still have answered 502.
    client.persist(async () => {
      const existing = await findComment(job, slot);
      const text = await compose(existing);
      if (text === null) return;
      const comment = { ...client.repo, body: `${slot.marker}\n${secrets.redact(text)}` };
      if (existing) await client.rest.issues.updateComment({ ...comment, comment_id: existing.id });
      else await client.rest.issues.createComment({ ...comment, issue_number: slot.pullNumber });
    }),
  );
}
