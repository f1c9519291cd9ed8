/** Carries out the `/refuter` commands that writers give in comments. */

import { messageOf, UsageError } from '../core/errors.ts';
import { blocks } from '../core/result/finding-state.ts';
import type { AgentResult, Override } from '../core/result/result.ts';
import type { Secrets } from '../core/secrets.ts';
import { inertLine } from '../report/inert.ts';
import { inertMarkdown } from '../report/markdown.ts';
import type { Description } from '../verify/change/claim.ts';
import type { Caller } from '../verify/run/caller.ts';
import { type Target, withRepository } from '../verify/run/target.ts';
import { editAuditIssue } from './audit-issue.ts';
import type { GitHub } from './client.ts';
import { editVerdictComment, withOverrideParagraph, writeReply } from './comments.ts';
import { readEarlierRuns } from './earlier-runs.ts';
import type { Command, CommandComment, PullRequest } from './event.ts';
import { gatePullRequest } from './gate.ts';
import { givenId, idIn, withOpenedJob } from './opened-job.ts';
import { publishJobOutput, renderOutcome } from './publish.ts';
import { descriptionOf, fetchPullRequest, forkOf, isFromFork } from './pull-request.ts';
import { type CommitOverride, type GateRecord, lostOf, overrideOf, type PostContent, withParagraph } from './record.ts';
import { policyCommit, pullRequestLinks, pullRequestRevisions } from './revisions.ts';
import { overriddenStatus, setStatus } from './statuses.ts';

/** Why a writer's command is not carried out. It becomes the reply. */
class Objection extends Error {}

const ASK_ANOTHER = 'Ask someone else with write access.';
/** The comment that gave the command still holds all of a longer reason. */
const LONGEST_REASON = 200;

/** As `refuter run` does. */
type RunAgent = (
  caller: Caller,
  target: Target,
  asked: { agent: string; task: string; description: Description },
) => Promise<AgentResult>;

/** True when the job should pass. Anyone but a writer gets no reply. */
export async function answerCommand(
  github: GitHub,
  caller: Caller,
  comment: CommandComment,
  command: Command,
  runAgent: RunAgent,
): Promise<boolean> {
  await requireWriter(github, comment.by);
  try {
    if (command.kind === 'mistake') throw new Objection(command.advice);
    if (command.kind === 'intended' && !comment.isOnPullRequest) {
      const acceptance = overrideBy(comment.by, command.reason, caller.secrets);
      return await acceptInAudit(github, comment.number, command.finding, acceptance);
    }

    const pull = await openPullRequest(github, comment);
    // A writer who asks for a verdict wants one on a draft too.
    if (command.kind === 'verify') return await gatePullRequest(github, caller, { ...pull, draft: false }, true);
    if (command.kind === 'agent') {
      return await replyWithAgent(github, caller, pull, comment, (target, description) =>
        runAgent(caller, target, { ...command, description }),
      );
    }

    if (comment.by.toLowerCase() === pull.user?.login.toLowerCase()) {
      const deed = command.kind === 'intended' ? 'accept a finding' : 'override the gate';
      throw new Objection(`The author cannot ${deed}. ${ASK_ANOTHER}`);
    }
    const decision = overrideBy(comment.by, command.reason, caller.secrets);
    if (command.kind === 'intended') return await acceptFinding(github, caller, pull, command.finding, decision);
    return await overrideGate(github, caller, pull, { commit: command.commit, ...decision });
  } catch (error) {
    if (!(error instanceof Objection)) throw error;
    github.log.error(error.message);
    await writeReply(github, comment, givenId(caller), inertMarkdown(error.message));
    return false;
  }
}

/** It asks the API, because a MEMBER in the payload may have read access only. */
async function requireWriter(github: GitHub, username: string): Promise<void> {
  const { data } = await github
    .persist(() => github.rest.repos.getCollaboratorPermissionLevel({ ...github.repo, username }))
    .catch((error) => {
      throw new UsageError(`Could not confirm that ${username} has write access: ${messageOf(error)}`);
    });
  if (['admin', 'maintain', 'write'].includes(data.permission)) return;
  throw new UsageError(
    `${username} has no write access, so the command was ignored. Ask someone with write access to give it.`,
  );
}

/** Has an agent work on the pull request, and replies with its final report. */
function replyWithAgent(
  github: GitHub,
  caller: Caller,
  pull: PullRequest,
  comment: CommandComment,
  work: (target: Target, description: Description) => Promise<AgentResult>,
): Promise<boolean> {
  const fork = forkOf(github, caller, pull, true);
  return withOpenedJob(github, caller, pullRequestRevisions(github.origin, pull), async (job) => {
    const outcome = await job.attempt(async (target) => work({ ...target, fork }, await descriptionOf(github, pull)));
    const links = { ...github.links, ...(await pullRequestLinks(pull, job.target)) };
    const withArtifact = await publishJobOutput(github, caller, job, outcome, links);
    await writeReply(github, comment, job.id, renderOutcome(outcome, withArtifact));
    return outcome.result?.passed ?? false;
  });
}

async function openPullRequest(github: GitHub, { number }: CommandComment): Promise<PullRequest> {
  const pull = await fetchPullRequest(github, number);
  if (pull.state === 'closed') throw new Objection('This pull request is closed. Reopen it first.');
  return pull;
}

/** Passes the status of one commit, and records that for reruns to find. Lost findings stop blocking for good. */
async function overrideGate(
  github: GitHub,
  caller: Caller,
  pull: PullRequest,
  override: CommitOverride,
): Promise<boolean> {
  if (override.commit !== pull.head.sha) {
    throw new Objection(
      `That is not the head of this pull request. Review ${pull.head.sha}, and override that commit.`,
    );
  }
  const id = await gateId(github, caller, pull);
  if (!(await setStatus(github, override.commit, id, overriddenStatus(override)))) return false;
  const { named } = await readEarlierRuns(github, pull, id);
  await editVerdictComment(github, pull.number, id, ({ record, report }) => {
    const waived = { ...record, lost: [], waived: [...record.waived, ...lostOf(record, named)] };
    if (overrideOf(record, override.commit)) return { record: waived, report };
    const overrides = [override, ...record.overrides];
    return { record: { ...waived, overrides }, report: withOverrideParagraph(report, override) };
  });
  github.log.info(overriddenStatus(override).description);
  return true;
}

/** Records the acceptance, and then decides again, which costs nothing where the last verdict still holds. */
async function acceptFinding(
  github: GitHub,
  caller: Caller,
  pull: PullRequest,
  finding: string,
  acceptance: Override,
): Promise<boolean> {
  const id = await gateId(github, caller, pull);
  const { record, named } = await readEarlierRuns(github, pull, id);
  requireFinding({ ...record, lost: lostOf(record, named) }, finding);
  const accept = (latest: PostContent): PostContent => withAcceptedFinding(latest, finding, acceptance);
  const { isWritten } = await editVerdictComment(github, pull.number, id, accept);
  if (!isWritten) return false;
  github.log.info(`${acceptance.by} accepted the finding ${finding}.`);
  // This run holds secrets, so it may run a fork's commit only if a writer has already asked to verify that one.
  if (isFromFork(github, pull) && record.commit !== pull.head.sha) {
    github.log.info('The fork has a commit that was not verified. Comment "/refuter verify" to verify it.');
    return true;
  }
  return gatePullRequest(github, caller, pull, true);
}

async function acceptInAudit(github: GitHub, issue: number, finding: string, acceptance: Override): Promise<true> {
  const edited = await editAuditIssue(github, issue, (content) => {
    requireFinding(content.record, finding);
    return withAcceptedFinding(content, finding, acceptance);
  });
  if (!edited)
    throw new Objection('This is not the issue of a Refuter audit. Give the command where the finding is shown.');
  github.log.info(`${acceptance.by} accepted the finding ${finding}.`);
  return true;
}

function requireFinding({ findings, lost, accepted }: GateRecord, finding: string): void {
  if ([...findings.map(({ id }) => id), ...lost, ...Object.keys(accepted)].includes(finding)) return;
  const open = [...findings.filter(blocks).map(({ id }) => id), ...lost];
  const advice = open.length > 0 ? `The open findings are: ${open.join(', ')}.` : 'No finding is open.';
  throw new Objection(`There is no finding ${finding} here. ${advice}`);
}

function withAcceptedFinding(content: PostContent, finding: string, acceptance: Override): PostContent {
  const { record, report } = content;
  if (Object.hasOwn(record.accepted, finding)) return content;
  const paragraph = `Finding \`${finding}\` was **accepted as intended** by ${inertMarkdown(`${acceptance.by}: ${acceptance.reason}`)}`;
  return {
    record: { ...record, accepted: { ...record.accepted, [finding]: acceptance } },
    report: withParagraph(report, paragraph),
  };
}

/** A writer's name and reason, cut to one line that is safe to record and show. */
function overrideBy(by: string, reason: string, secrets: Secrets): Override {
  const line = Buffer.from(inertLine(secrets.redact(reason)));
  return {
    by,
    reason: line.length > LONGEST_REASON ? `${line.toString('utf8', 0, LONGEST_REASON)}…` : line.toString(),
  };
}

/** The `id` setting, for a command that starts no run. */
async function gateId({ origin, log }: GitHub, caller: Caller, pull: PullRequest): Promise<string | undefined> {
  const fromFile = () =>
    withRepository(caller.cwd, caller.env, async (repository) => {
      repository.authorize(origin.url, origin.token);
      return idIn(repository.tree(await policyCommit(repository, origin, pull)));
    });
  return givenId(caller) ?? log.attempt('read the id setting from the settings file', fromFile);
}
