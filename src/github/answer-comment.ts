import { runAgent } from '../commands/agents/run-agent.ts';
import { messageOf, UsageError } from '../core/errors.ts';
import { inertMarkdown } from '../report/inert.ts';
import { acceptInAuditIssue } from './audit-issue.ts';
import type { Client } from './client.ts';
import type { Command } from './command.ts';
import { VerdictComment, writeReply } from './comments.ts';
import { searchStatuses } from './earlier-statuses.ts';
import type { CommandComment, PullRequest } from './event.ts';
import { gatePullRequest } from './gate.ts';
import type { Job } from './job.ts';
import { givenId, openCheckout, runInJob } from './job-run.ts';
import { applyOverride, gateId, overrideBy, unknownFinding, withAcceptedFinding } from './override.ts';
import { publish, renderOutcome } from './publish.ts';
import { descriptionOf, fetchPullRequest } from './pull-request.ts';
import { lostOf } from './record.ts';
import { pullRequestLinks, pullRequestRevisions } from './revisions.ts';
import { isFromFork, withTrust } from './trust.ts';

type CommandOf<Kind> = Extract<Command, { kind: Kind }>;

const ASK_ANOTHER = 'Ask someone else with write access.';

/** Carries out a `/refuter` command. */
export async function answerComment(job: Job, comment: CommandComment): Promise<boolean> {
  const { by, command } = comment;
  await requireWriter(job.client, by);
  if (command.kind === 'mistake') return refuse(job, comment, command.advice);
  if (command.kind === 'intended' && !comment.isOnPullRequest) {
    const acceptance = overrideBy(by, command.reason, job.secrets);
    const objection = await acceptInAuditIssue(job, comment.number, command.finding, acceptance);
    return objection ? refuse(job, comment, objection) : true;
  }

  const pull = await fetchPullRequest(job.client, comment.number);
  if (pull.state === 'closed') return refuse(job, comment, 'This pull request is closed. Reopen it first.');
  const isAuthor = by.toLowerCase() === pull.user?.login.toLowerCase();
  switch (command.kind) {
    case 'verify':
      // A writer who asks for a verdict wants one on a draft too.
      return gatePullRequest(job, { ...pull, draft: false }, true);
    case 'agent':
      return askAgent(job, comment, pull, command);
    case 'intended':
      if (isAuthor) return refuse(job, comment, `The author cannot accept a finding. ${ASK_ANOTHER}`);
      return acceptFinding(job, comment, pull, command);
    case 'override':
      if (isAuthor) return refuse(job, comment, `The author cannot override the gate. ${ASK_ANOTHER}`);
      if (command.commit !== pull.head.sha) {
        const why = `That is not the head of this pull request. Review ${pull.head.sha}, and override that commit.`;
        return refuse(job, comment, why);
      }
      return applyOverride(job, pull, { commit: command.commit, ...overrideBy(by, command.reason, job.secrets) });
  }
}

/** It asks the API, because a MEMBER in the payload may have read access only. Anyone but a writer gets no reply. */
async function requireWriter(client: Client, username: string): Promise<void> {
  const { data } = await client
    .persist(() => client.rest.repos.getCollaboratorPermissionLevel({ ...client.repo, username }))
    .catch((error) => {
      throw new UsageError(`Could not confirm that ${username} has write access: ${messageOf(error)}`);
    });
  if (!['admin', 'maintain', 'write'].includes(data.permission)) {
    throw new UsageError(
      `${username} has no write access, so the command was ignored. Ask someone with write access to give it.`,
    );
  }
}

/** Records the acceptance, and then decides again, which costs nothing where the last verdict still holds. */
async function acceptFinding(
  job: Job,
  comment: CommandComment,
  pull: PullRequest,
  { finding, reason }: CommandOf<'intended'>,
): Promise<boolean> {
  const id = await gateId(job, pull);
  const verdictComment = new VerdictComment(job, pull.number, id);
  const { record } = await verdictComment.read();
  const { named } = await searchStatuses(job, pull, id, record);
  const objection = unknownFinding({ ...record, lost: lostOf(record, named) }, finding);
  if (objection) return refuse(job, comment, objection);
  const acceptance = overrideBy(comment.by, reason, job.secrets);
  if (!(await verdictComment.edit((latest) => withAcceptedFinding(latest, finding, acceptance)))) return false;
  job.log.info(`${comment.by} accepted the finding ${finding}.`);
  // This run holds secrets, so it may run a fork's commit only if a writer has already asked to verify that one.
  if (isFromFork(pull, job.repository) && record.commit !== pull.head.sha) {
    job.log.info('The fork has a commit that was not verified. Comment "/refuter verify" to verify it.');
    return true;
  }
  return gatePullRequest(job, pull, true);
}

async function askAgent(
  job: Job,
  comment: CommandComment,
  pull: PullRequest,
  { agent, task }: CommandOf<'agent'>,
): Promise<boolean> {
  const opening = await openCheckout(job, pullRequestRevisions(job, pull));
  const ending = await runInJob(job, opening, async (caller, target) =>
    runAgent(...withTrust(caller, target, job, pull, true), {
      agent,
      task,
      description: await descriptionOf(job, pull),
    }),
  );
  const passed = ending.result?.passed ?? false;
  const links = await publish(job, ending, passed, await pullRequestLinks(job, pull, opening.request));
  await writeReply(job, comment, ending.id, renderOutcome(ending, links));
  return passed;
}

async function refuse(job: Job, comment: CommandComment, why: string): Promise<false> {
  job.log.error(why);
  await writeReply(job, comment, givenId(job.inputs), inertMarkdown(why));
  return false;
}
