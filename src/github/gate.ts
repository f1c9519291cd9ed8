import type { History } from '../verify/findings/history.ts';
import { type Submission, verifyChange } from '../verify/verify-change.ts';
import { VerdictComment } from './comments.ts';
import { searchStatuses } from './earlier-statuses.ts';
import type { MergeGroup, PullRequest, Push } from './event.ts';
import type { Job } from './job.ts';
import { openCheckout, runInJob } from './job-run.ts';
import { publish } from './publish.ts';
import { descriptionOf, fetchPullRequest } from './pull-request.ts';
import type { FinishedRun } from './reconcile.ts';
import { type GateRecord, overrideOf } from './record.ts';
import { pullRequestLinks, pullRequestRevisions, pushRevisions, queueRevisions } from './revisions.ts';
import { PENDING, setStatus, statusOf } from './status.ts';
import { withTrust } from './trust.ts';
import { VerdictPoster } from './verdict-poster.ts';

/** The gate that applies when the settings could not be read. */
const STRICTEST: FinishedRun['gate'] = { failOn: 'inconclusive', tolerate: [] };

/** A pull request's whole run. `privileged`: it has the repository's secrets, whoever wrote the change. */
export async function gatePullRequest(job: Job, pull: PullRequest, privileged: boolean): Promise<boolean> {
  const commit = pull.head.sha;
  const opening = await openCheckout(job, pullRequestRevisions(job, pull));
  const { id, out, request } = opening;
  await setStatus(job, commit, id, PENDING);
  // Taken after the pending status, so that any run with a later start will replace that status with its verdict.
  const startedAt = Date.now();

  const { record } = await new VerdictComment(job, pull.number, id).read();
  const { named, problem: searchProblem } = await searchStatuses(job, pull, id, record);
  const outcome = await runInJob(job, opening, async (caller, target) =>
    verifyChange(...withTrust(caller, target, job, pull, privileged), {
      description: await descriptionOf(job, pull, record.findings),
      history: historyOf(record, commit),
      isDraft: Boolean(pull.draft),
    }),
  );

  const gate = request?.settings ?? STRICTEST;
  const baseBranch = pull.base.ref;
  const finished = { commit, baseBranch, startedAt, runUrl: job.links.runUrl, outcome, gate, searchProblem };
  const poster = new VerdictPoster(job, id, finished, { number: pull.number, head: commit, baseBranch, record, named });
  const links = await pullRequestLinks(job, pull, request);
  // The record and the status go out before the slower artifact, so that cancellation cannot lose them.
  const first = await poster.write(links);
  const withArtifact = await publish(job, { ...first.outcome, id, out }, first.passed, links);
  // The second write adds the artifact's link, and takes in whatever another run or a command wrote meanwhile.
  return (await poster.write(withArtifact)).passed;
}

/** Each pull request in the group has met a verifier already, so only the tests and its findings' probes run. */
export async function gateQueue(job: Job, group: MergeGroup): Promise<boolean> {
  const { head, pullNumber } = group;
  const opening = await openCheckout(job, queueRevisions(job, group));
  await setStatus(job, head, opening.id, PENDING);
  const ending = await runInJob(job, opening, async (caller, target) =>
    verifyChange(caller, target, { ...(await queuedFindings(job, pullNumber, opening.id)), scope: 'tests-only' }),
  );
  const status = statusOf(ending);
  await setStatus(job, head, ending.id, status);
  await publish(job, ending, status.state === 'success');
  return status.state === 'success';
}

/** It sets no status: on a pull request's branch, that would pass the change unverified. */
export async function testPush(job: Job, push: Push): Promise<boolean> {
  const opening = await openCheckout(job, pushRevisions(job, push));
  const ending = await runInJob(job, opening, (caller, target) =>
    verifyChange(caller, target, { scope: 'tests-only' }),
  );
  const passed = ending.result?.passed ?? false;
  await publish(job, ending, passed);
  return passed;
}

/** A finding can arrive after its pull request has entered the queue, and another pull request can undo a fix. */
async function queuedFindings(job: Job, pullNumber: number | undefined, id: string | undefined): Promise<Submission> {
  if (!pullNumber) return {};
  const { record } = await new VerdictComment(job, pullNumber, id).read();
  const { findings, accepted } = record;
  if (findings.length === 0) return {};
  const pull = await fetchPullRequest(job.client, pullNumber);
  if (overrideOf(record, pull.head.sha)) return {};
  return { history: { findings, accepted }, description: await descriptionOf(job, pull, findings) };
}

/** The last verdict can be reused only on the commit that it judged. */
function historyOf({ findings, accepted, verdict, commit: judged }: GateRecord, commit: string): History {
  return { findings, accepted, verdict: judged === commit ? verdict : undefined };
}
