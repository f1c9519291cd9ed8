import type { Override } from '../core/result/result.ts';
import type { Secrets } from '../core/secrets.ts';
import { readSettingsFile, resolveSettings } from '../core/settings/resolve.ts';
import { inertLine, inertMarkdown } from '../report/inert.ts';
import { VerdictComment } from './comments.ts';
import { searchStatuses } from './earlier-statuses.ts';
import type { PullRequest } from './event.ts';
import type { Job } from './job.ts';
import { givenId, openRepository } from './job-run.ts';
import { type CommitOverride, fitRecord, type GateRecord, lostOf, overrideOf, type PostContent } from './record.ts';
import { policyCommit } from './revisions.ts';
import { overriddenStatus, setStatus } from './status.ts';

/** The comment that gave the command still holds all of a longer reason. */
const LONGEST_REASON = 200;

/** A writer's name and reason, cut to one line that is safe to record and show. */
export function overrideBy(by: string, reason: string, secrets: Secrets): Override {
  const line = Buffer.from(inertLine(secrets.redact(reason)));
  return {
    by,
    reason: line.length > LONGEST_REASON ? `${line.toString('utf8', 0, LONGEST_REASON)}…` : line.toString(),
  };
}

/** Passes the status of one commit, and records that for reruns to find. Lost findings stop blocking for good. */
export async function applyOverride(job: Job, pull: PullRequest, override: CommitOverride): Promise<boolean> {
  const id = await gateId(job, pull);
  if (!(await setStatus(job, override.commit, id, overriddenStatus(override)))) return false;
  const comment = new VerdictComment(job, pull.number, id);
  const { named } = await searchStatuses(job, pull, id, (await comment.read()).record);
  await comment.edit(({ record, report }) => {
    const waived = { ...record, lost: [], waived: [...record.waived, ...lostOf(record, named)] };
    if (overrideOf(record, override.commit)) return { record: waived, report };
    const overrides = [override, ...record.overrides];
    return { record: fitRecord({ ...waived, overrides }), report: withOverrideParagraph(report, override) };
  });
  job.log.info(overriddenStatus(override).description);
  return true;
}

export function withOverrideParagraph(report: string, { by, commit, reason }: CommitOverride): string {
  return withParagraph(report, `**Overridden** for ${commit} by ${inertMarkdown(`${by}: ${reason}`)}`);
}

/** The content once a writer has accepted one of its findings. */
export function withAcceptedFinding(content: PostContent, finding: string, acceptance: Override): PostContent {
  const { record, report } = content;
  if (Object.hasOwn(record.accepted, finding)) return content;
  const paragraph = `Finding \`${finding}\` was **accepted as intended** by ${inertMarkdown(`${acceptance.by}: ${acceptance.reason}`)}`;
  return {
    record: { ...record, accepted: { ...record.accepted, [finding]: acceptance } },
    report: withParagraph(report, paragraph),
  };
}

/** Why `/refuter intended` cannot name this id, or null. */
export function unknownFinding(record: GateRecord, finding: string): string | null {
  if ([...record.findings.map(({ id }) => id), ...record.lost, ...Object.keys(record.accepted)].includes(finding)) {
    return null;
  }
  const open = [...record.findings.filter(({ state }) => state === 'open').map(({ id }) => id), ...record.lost];
  const advice = open.length > 0 ? `The open findings are: ${open.join(', ')}.` : 'No finding is open.';
  return `There is no finding ${finding} here. ${advice}`;
}

export function withParagraph(report: string, paragraph: string): string {
  return `${report.trimEnd()}\n\n${paragraph}\n`.trimStart();
}

/** The `id` setting, for a command that starts no run. */
export async function gateId(job: Job, pull: PullRequest): Promise<string | undefined> {
  const fromFile = async (): Promise<string | undefined> => {
    const repository = await openRepository(job);
    const policy = repository.tree(await policyCommit(repository, job, pull));
    return resolveSettings({ allowReset: true }, {}, await readSettingsFile(policy)).id;
  };
  return givenId(job.inputs) ?? job.log.attempt('read the id setting from the settings file', fromFile);
}
