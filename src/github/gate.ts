import { headline } from '../report/headline.ts';
import type { RunRequest } from '../verify/request.ts';
import type { Override, Result } from '../verify/result.ts';
import { verifyChange } from '../verify/verify-change.ts';
import { describe } from './closed-issues.ts';
import type { PullRequest } from './event.ts';
import type { Job } from './job.ts';
import { overrideOf } from './ledger.ts';
import { overriddenStatus, withOverrideNote } from './override.ts';
import { publish } from './publish.ts';
import { pullRequestRevisions, pushRevisions, queueRevisions } from './revisions.ts';
import { type RunEnd, run } from './run.ts';
import { type Status, setStatus } from './status.ts';
import { withTrust } from './trust.ts';
import { VerdictComment } from './verdict-comment.ts';

interface Range {
  base: string;
  head: string;
}

const PENDING: Status = { state: 'pending', description: 'Trying to refute this change.' };

/** The full run. The status goes out before the slower artifact and comment, so that cancellation cannot lose it. */
export async function gatePullRequest(job: Job, pull: PullRequest, privileged: boolean): Promise<boolean> {
  const commit = pull.head.sha;
  let startedAt = 0;
  const ending = await run(job, {
    locate: pullRequestRevisions(job, pull),
    onStart: async (id) => {
      await setStatus(job, commit, id, PENDING);
      // Counted from here, a run that started later always ends the status after this one made it pending.
      startedAt = Date.now();
    },
    work: async (request) =>
      verifyChange({ ...withTrust(request, job, pull, privileged), description: await describe(job, pull) }),
  });

  const comment = new VerdictComment(job, pull.number, ending.id);
  const ledger = await comment.ledger();
  const override = overrideOf(ledger, commit);
  const status = override ? overriddenStatus(override) : statusOf(ending);
  let passed = status.state === 'success';
  const superseded = ledger.commit === commit && ledger.startedAt > startedAt;
  if (!superseded) await setStatus(job, commit, ending.id, status);

  const report = await publish(job, overridden(ending, override), passed, commit);
  await comment.edit(async ({ ledger: latest }) => {
    const standing = overrideOf(latest, commit);
    // It arrived after the status above was decided, which may then have replaced its own.
    if (standing && !override) {
      await setStatus(job, commit, ending.id, overriddenStatus(standing));
      passed = true;
    }
    if (latest.startedAt > startedAt || (await headHasMoved(job, pull))) {
      job.log.info('A newer run owns the comment, so this one leaves it alone.');
      return null;
    }
    const untold = standing && !(override && ending.result);
    return { ledger: { ...latest, startedAt, commit }, report: untold ? withOverrideNote(report, standing) : report };
  });
  return passed;
}

/** Each pull request in the group has been verified already. What is new is their combination. */
export async function gateQueue(job: Job, { base, head }: Range): Promise<boolean> {
  const ending = await run(job, {
    locate: queueRevisions(job, base, head),
    onStart: (id) => setStatus(job, head, id, PENDING),
    work: testsOnly,
  });
  const status = statusOf(ending);
  await setStatus(job, head, ending.id, status);
  await publish(job, ending, status.state === 'success');
  return status.state === 'success';
}

/** It sets no status: on a pull request's branch, that would pass the change unverified. */
export async function testPush(job: Job, { base, head }: Range): Promise<boolean> {
  const ending = await run(job, { locate: pushRevisions(job, base, head), work: testsOnly });
  const passed = ending.result?.passed ?? false;
  await publish(job, ending, passed);
  return passed;
}

function testsOnly(request: RunRequest): Promise<Result> {
  return verifyChange({ ...request, scope: 'tests-only' });
}

function statusOf(ending: RunEnd<Result>): Status {
  if (!ending.result) return { state: 'error', description: ending.failure };
  const { passed, verdict } = ending.result;
  const blocked = verdict === 'REFUTED' ? 'failure' : 'error';
  return { state: passed ? 'success' : blocked, description: headline(ending.result) };
}

function overridden(ending: RunEnd<Result>, override: Override | undefined): RunEnd<Result> {
  if (!override || !ending.result) return ending;
  const { by, reason } = override;
  return { ...ending, result: { ...ending.result, passed: true, override: { by, reason } } };
}

async function headHasMoved({ client, log }: Job, pull: PullRequest): Promise<boolean> {
  const current = await log.attempt("check the pull request's head", async () => {
    const { data } = await client.persist(() => client.rest.pulls.get({ ...client.repo, pull_number: pull.number }));
    return data.head.sha;
  });
  return current !== undefined && current !== pull.head.sha;
}
