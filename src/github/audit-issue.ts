import type { Verdict } from '../verify/result.ts';
import { markerOf } from './comments.ts';
import type { Job } from './job.ts';

/**
 * Keeps the audit's one issue: open while there is a finding, closed when all is clear. An audit that could not
 * finish knows neither, and leaves the last findings standing.
 */
export async function keepAuditIssue(
  job: Job,
  id: string | undefined,
  verdict: Verdict,
  report: string,
): Promise<void> {
  if (verdict === 'INCONCLUSIVE') return;
  const { client, log } = job;
  const marker = markerOf(id, 'audit');
  const content = { ...client.repo, body: `${marker}\n\n${report}` };
  const state = verdict === 'REFUTED' ? 'open' : 'closed';

  await log.attempt('update the audit\'s issue, which takes "issues: write"', () =>
    client.persist(async () => {
      const issue = await findIssue(job, marker, state === 'open');
      if (issue) await client.rest.issues.update({ ...content, issue_number: issue, state });
      else if (state === 'open') await client.rest.issues.create({ ...content, title: titleOf(id) });
    }),
  );
}

function titleOf(id: string | undefined): string {
  return `Refuter audit${id ? ` (${id})` : ''}: a standing claim does not hold`;
}

/** Among all open issues and, for a new finding, the hundred that were closed last. */
async function findIssue({ client, identity }: Job, marker: string, orClosed: boolean): Promise<number | undefined> {
  const query = { ...client.repo, per_page: 100 };
  const issues = await client.paginate(client.rest.issues.listForRepo, { ...query, state: 'open' });
  if (orClosed)
    issues.push(...(await client.rest.issues.listForRepo({ ...query, state: 'closed', sort: 'updated' })).data);
  return (
    await identity.find(
      issues.filter((issue) => !issue.pull_request),
      marker,
    )
  )?.number;
}
