import { inertMarkdown } from '../report/inert.ts';
import { messageOf, UsageError } from '../settings/errors.ts';
import { runAgent } from '../verify/run-agent.ts';
import { describe } from './closed-issues.ts';
import { markerOf, writeComment } from './comments.ts';
import { type CommandComment, type PullRequest, pullRequestSchema } from './event.ts';
import { gatePullRequest } from './gate.ts';
import type { Job } from './job.ts';
import { applyOverride, objectionTo } from './override.ts';
import { publish } from './publish.ts';
import { pullRequestRevisions } from './revisions.ts';
import { givenId, run } from './run.ts';
import { withTrust } from './trust.ts';

/** Carries out a `/refuter` command. */
export async function answerComment(job: Job, comment: CommandComment): Promise<boolean> {
  const { client } = job;
  const { by, command, pullNumber } = comment;
  await requireWriter(job, by);
  if (command.kind === 'mistake') return refuse(job, comment, command.advice);

  const { data } = await client.persist(() => client.rest.pulls.get({ ...client.repo, pull_number: pullNumber }));
  const pull = pullRequestSchema.parse(data);
  if (pull.state === 'closed') return refuse(job, comment, 'This pull request is closed. Reopen it first.');

  switch (command.kind) {
    case 'verify':
      return gatePullRequest(job, pull, true);
    case 'agent':
      return askAgent(job, comment, pull, command);
    case 'override': {
      const override = { commit: command.commit, by, reason: command.reason };
      const objection = objectionTo(override, pull);
      return objection ? refuse(job, comment, objection) : applyOverride(job, pull, override);
    }
  }
}

/** The payload's `author_association` will not do: a member may have read access only. Others get no reply. */
async function requireWriter({ client }: Job, username: string): Promise<void> {
  const { data } = await client
    .persist(() => client.rest.repos.getCollaboratorPermissionLevel({ ...client.repo, username }))
    .catch((error) => {
      throw new UsageError(`Could not confirm that ${username} has write access: ${messageOf(error)}`);
    });
  if (!['admin', 'maintain', 'write'].includes(data.permission)) {
    throw new UsageError(`${username} has no write access. Ask someone who has to give the command.`);
  }
}

async function askAgent(
  job: Job,
  comment: CommandComment,
  pull: PullRequest,
  { agent, task }: { agent: string; task: string },
): Promise<boolean> {
  const ending = await run(job, {
    locate: pullRequestRevisions(job, pull),
    work: async (request) =>
      runAgent({ ...withTrust(request, job, pull, true), agent, task, description: await describe(job, pull) }),
  });
  const passed = ending.result?.passed ?? false;
  await reply(job, comment, ending.id, await publish(job, ending, passed, pull.head.sha));
  return passed;
}

async function refuse(job: Job, comment: CommandComment, why: string): Promise<false> {
  job.log.error(why);
  await reply(job, comment, givenId(job), inertMarkdown(why));
  return false;
}

/** Each command has one reply, which a rerun edits. */
function reply(job: Job, comment: CommandComment, id: string | undefined, text: string): Promise<void> {
  const slot = { pullNumber: comment.pullNumber, marker: markerOf(id, `reply to ${comment.id}`) };
  return writeComment(job, slot, () => `\n${text}`);
}
