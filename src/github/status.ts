import { inertLine } from '../report/inert.ts';
import type { Job } from './job.ts';

export interface Status {
  state: 'pending' | 'success' | 'failure' | 'error';
  description: string;
}

const LONGEST_DESCRIPTION = 140;

/** The name of the status, and of the marker on what Refuter posts. */
export function gateName(id: string | undefined): string {
  return id ? `refuter/${id}` : 'refuter';
}

/** False when GitHub refused it. */
export async function setStatus(job: Job, sha: string, id: string | undefined, status: Status): Promise<boolean> {
  const { client, identity, links, log, secrets } = job;
  const request = {
    ...client.repo,
    sha,
    context: gateName(id),
    state: status.state,
    description: fitDescription(secrets.redact(status.description)),
    target_url: links.runUrl,
  };
  const response = await log.attempt(`set the status to ${status.state}, which takes "statuses: write"`, () =>
    client.persist(() => client.rest.repos.createCommitStatus(request)),
  );
  identity.learn(response?.data.creator?.login);
  return response !== undefined;
}

/** GitHub refuses a longer description, and one with a character of four bytes, such as an emoji. */
export function fitDescription(text: string): string {
  const line = inertLine(text).replace(/[\u{10000}-\u{10ffff}\p{Surrogate}]/gu, '\ufffd');
  return line.length > LONGEST_DESCRIPTION ? `${line.slice(0, LONGEST_DESCRIPTION - 1)}…` : line;
}
