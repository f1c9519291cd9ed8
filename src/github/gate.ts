/** The gate, from an event to what is posted: on a pull request, in a merge queue, and after a push. */
import type { Caller } from '../verify/run/caller.ts';
import { type Submission, verifyChange } from '../verify/verify-change.ts';
import { type GitHub, readOrStop } from './client.ts';
import { fetchRecord } from './comments.ts';
import { CLOSED, type MergeGroup, type PullRequest, type Push } from './event.ts';
import { withOpenedJob } from './opened-job.ts';
import { publishJobOutput, publishNothing } from './publish.ts';
import { descriptionOf, fetchPullRequest, forkOf, withKeyAdvice } from './pull-request.ts';
import { overrideOf } from './record.ts';
import { pullRequestLinks, pullRequestRevisions, pushRevisions, queueRevisions } from './revisions.ts';
import { PENDING, setStatus, statusOf } from './statuses.ts';
import { beginPosting } from './verdict-poster.ts';

/**
 * Open -> pending status -> verify -> post -> artifact -> post again. True when the job should pass. `privileged`: the run has the
 * repository's secrets, whoever wrote the change.
 */
export async function gatePullRequest(
  github: GitHub,
  caller: Caller,
  pull: PullRequest,
  privileged: boolean,
): Promise<boolean> {
  if (pull.state === 'closed') return publishNothing(github.log, CLOSED);
  const fork = forkOf(github, caller, pull, privileged);
  return withOpenedJob(github, caller, pullRequestRevisions(github.origin, pull), async (job) => {
    const { history, post } = await beginPosting(github, pull, job);
    const outcome = await job.attempt(async (target) => {
      const description = await descriptionOf(github, pull, history.findings);
      const submission = { description, history, isDraft: Boolean(pull.draft) };
      return verifyChange(withKeyAdvice(caller, pull, fork), { ...target, fork }, submission);
    });

    const links = { ...github.links, ...(await pullRequestLinks(pull, job.target)) };
    // The record and the status go out before the slower artifact, so that cancellation cannot lose them.
    const posted = await post(outcome, links);
    const withArtifact = await publishJobOutput(github, caller, job, posted.outcome, links, posted.passed);
    // The second post adds the artifact's link, and takes in whatever another run or a command wrote meanwhile.
    return (await post(outcome, withArtifact)).passed;
  });
}

/**
 * Each pull request in the group has met a verifier already, so only the tests and its findings' probes run. Each has met
 * `min-coverage` too, or been overridden, and nobody could override it here.
 */
export function gateQueue(github: GitHub, caller: Caller, group: MergeGroup): Promise<boolean> {
  return withOpenedJob(github, caller, queueRevisions(github.origin, group), async (job) => {
    await setStatus(github, group.head, job.id, PENDING);
    const outcome = await job.attempt(async (target) => {
      const submission = { ...(await queuedFindings(github, group, job.id)), scope: 'tests-only' as const };
      return verifyChange(caller, { ...target, settings: { ...target.settings, minCoverage: 0 } }, submission);
    });
    await setStatus(github, group.head, job.id, statusOf(outcome));
    await publishJobOutput(github, caller, job, outcome);
    return outcome.result?.passed ?? false;
  });
}

/** It sets no status: on a pull request's branch, that would pass the change unverified. */
export function testPush(github: GitHub, caller: Caller, push: Push): Promise<boolean> {
  return withOpenedJob(github, caller, pushRevisions(github.origin, push), async (job) => {
    const outcome = await job.attempt((target) => verifyChange(caller, target, { scope: 'tests-only' }));
    await publishJobOutput(github, caller, job, outcome);
    return outcome.result?.passed ?? false;
  });
}

/** A finding can arrive after its pull request has entered the queue, and another pull request can undo a fix. */
async function queuedFindings(github: GitHub, { pullNumber }: MergeGroup, id: string | undefined): Promise<Submission> {
  if (!pullNumber) return {};
  const what = `the comment of #${pullNumber}, which holds its findings`;
  const record = await readOrStop(github, what, fetchRecord(github, pullNumber, id), 'Queue the pull request again.');
  if (!record?.findings.length) return {};
  const { findings, accepted } = record;
  const pull = await fetchPullRequest(github, pullNumber);
  if (overrideOf(record, pull.head.sha)) return {};
  return { history: { findings, accepted }, description: await descriptionOf(github, pull, findings) };
}
