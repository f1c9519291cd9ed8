/** Where a job's outcome goes: the output folder, the artifact, the summary, the outputs, annotations and the log. */
import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type AnnotationProperties, setOutput, summary } from '@actions/core';
import { messageOf } from '../core/errors.ts';
import { isOpen } from '../core/result/finding-state.ts';
import type { Evidence, Finding } from '../core/result/result.ts';
import { filesBelow } from '../core/walk.ts';
import { headline } from '../report/headline.ts';
import type { Links } from '../report/links.ts';
import { renderFailure, renderMarkdown } from '../report/markdown.ts';
import { saveOutput } from '../report/output/save.ts';
import type { Caller } from '../verify/run/caller.ts';
import { KEPT_FAULTS } from '../verify/run/output-folder.ts';
import { withGrace } from './cancellation.ts';
import type { GitHub } from './client.ts';
import type { Log } from './log.ts';
import type { JobOutcome, OpenedJob } from './opened-job.ts';

const UPLOAD_GRACE_MS = 3000;
/** The runner keeps ten errors a step, and the verdict takes one. */
const MOST_ANNOTATIONS = 9;

/** Gives the report's links, with that of the artifact. `passed` is given where an override may pass the run. */
export async function publishJobOutput(
  github: GitHub,
  caller: Caller,
  job: OpenedJob,
  outcome: JobOutcome,
  links = github.links,
  passed = outcome.result?.passed,
): Promise<Links> {
  const { log } = github;
  const { out, signal } = caller;
  await log.attempt('save the output', () => save(out, outcome, links));
  const artifactUrl = await log.attempt(`upload the artifact (its files stay in ${out})`, async () => {
    // Files only: the client would follow a link out of the folder.
    const id = await withGrace(upload(caller, job, await filesBelow(out)), signal, UPLOAD_GRACE_MS);
    return links.runUrl && `${links.runUrl}/artifacts/${id}`;
  });
  const report = renderOutcome(outcome, { ...links, artifactUrl });

  await log.attempt('write the job summary', () => summary.addRaw(report, true).write());
  await setOutputs(log, { ...outputsOf(out, outcome), 'artifact-url': artifactUrl ?? '' });
  if (outcome.result && outcome.result.kind !== 'agent') annotate(log, outcome.result.findings);
  if (passed) log.info(conclusion(outcome));
  else log.error(conclusion(outcome));
  return { ...links, artifactUrl };
}

export function publishNothing(log: Log, why: string): true {
  log.info(`${why} There is nothing to do, and no status is set.`);
  return true;
}

export async function setOutputs(log: Log, outputs: Record<string, string>): Promise<void> {
  await log.attempt('set the outputs', () => {
    for (const [name, value] of Object.entries(outputs)) setOutput(name, value);
  });
}

function save(out: string, outcome: JobOutcome, links: Links): Promise<unknown> {
  if (outcome.result) return saveOutput(out, outcome.result, links);
  return writeFile(join(out, 'comment.md'), renderOutcome(outcome, links));
}

export function renderOutcome(outcome: JobOutcome, links: Links): string {
  return outcome.result ? renderMarkdown(outcome.result, links) : renderFailure(outcome.failure, links);
}

function outputsOf(out: string, { result }: JobOutcome): Record<string, string> {
  if (!result) return { verdict: 'INCONCLUSIVE', reason: 'error' };
  const usage = { 'cost-usd': String(result.costUsd), 'result-path': join(out, 'result.json') };
  return result.kind === 'agent' ? usage : { verdict: result.verdict, reason: result.reason, ...usage };
}

function conclusion(outcome: JobOutcome): string {
  if (!outcome.result) return outcome.failure;
  return [headline(outcome.result), ...outcome.result.problems.map(({ message }) => message)].join('\n');
}

/** Puts the faults that a shard has kept so far where the merge finds them, even if this machine is lost. */
export async function uploadKeptFaults({ log }: GitHub, caller: Caller, job: OpenedJob): Promise<void> {
  await log.attempt("upload the shard's faults", () => upload(caller, job, [KEPT_FAULTS], 'faults'));
}

async function upload(
  { env, out }: Caller,
  { id, target }: OpenedJob,
  paths: string[],
  suffix?: string,
): Promise<number | undefined> {
  if (!env.ACTIONS_RESULTS_URL) throw new Error('this runner offers no artifact service.');
  const { default: artifacts } = await import('@actions/artifact');
  const files = paths.map((path) => join(out, path));

  const shard = target?.settings.shard;
  const name = ['refuter', id, shard && `shard-${shard.index}-of-${shard.count}`, suffix].filter(Boolean).join('-');
  const uploaded = await artifacts.uploadArtifact(name, files, out).catch((error) => {
    // Another job of this run, or an earlier attempt, holds the name.
    if (!messageOf(error).includes('(409)')) throw error;
    return artifacts.uploadArtifact(`${name}-${randomBytes(4).toString('hex')}`, files, out);
  });
  return uploaded.id;
}

/** Marks the lines that the open findings quote. GitHub can mark only head's lines, and not base's. */
function annotate(log: Log, findings: Finding[]): void {
  const marks = findings
    .filter(isOpen)
    .flatMap((finding) => {
      const places = finding.evidence.filter(({ side }) => side === 'head').map(placeOf);
      return (places.length > 0 ? places : [{}]).map((place, rank) => ({ finding, place, rank }));
    })
    // Every finding gets one mark before any gets a second.
    .sort((one, other) => one.rank - other.rank);
  for (const { finding, place } of marks.slice(0, MOST_ANNOTATIONS)) {
    log.error(finding.summary, {
      title: `Refuted: ${finding.reason} (${finding.state} finding ${finding.id})`,
      ...place,
    });
  }
}

function placeOf({ path, line, quote }: Evidence): AnnotationProperties {
  return { file: path, startLine: line, endLine: line + quote.trim().split('\n').length - 1 };
}
