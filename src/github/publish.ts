import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setOutput, summary } from '@actions/core';
import { headline } from '../report/headline.ts';
import type { Links } from '../report/links.ts';
import { renderFailure, renderMarkdown } from '../report/markdown.ts';
import { saveOutput } from '../report/output/save.ts';
import { annotate } from './annotations.ts';
import { uploadOutput } from './artifact.ts';
import type { Job } from './job.ts';
import type { JobEnd, JobOutcome } from './job-run.ts';
import type { Log } from './log.ts';

/** Writes a run's outcome to the output folder, the artifact, the summary, the outputs and the log. Gives its links. */
export async function publish(job: Job, ending: JobEnd, passed: boolean, runLinks: Links = {}): Promise<Links> {
  const { log } = job;
  const links: Links = { ...job.links, ...runLinks };
  await log.attempt('save the output', () => save(ending, links));
  const artifactUrl = await uploadOutput(job, ending);
  const report = renderOutcome(ending, { ...links, artifactUrl });

  await log.attempt('write the job summary', () => summary.addRaw(report, true).write());
  await setOutputs(log, { ...outputsOf(ending), 'artifact-url': artifactUrl ?? '' });
  if (ending.result) annotate(log, ending.result);
  if (passed) log.info(conclusion(ending));
  else log.error(conclusion(ending));
  return { ...links, artifactUrl };
}

export async function setOutputs(log: Log, outputs: Record<string, string>): Promise<void> {
  await log.attempt('set the outputs', () => {
    for (const [name, value] of Object.entries(outputs)) setOutput(name, value);
  });
}

function save(ending: JobEnd, links: Links): Promise<unknown> {
  if (ending.result) return saveOutput(ending.out, ending.result, links);
  return writeFile(join(ending.out, 'comment.md'), renderOutcome(ending, links));
}

export function renderOutcome(ending: JobOutcome, links: Links): string {
  return ending.result ? renderMarkdown(ending.result, links) : renderFailure(ending.failure, links);
}

function outputsOf({ result, out }: JobEnd): Record<string, string> {
  if (!result) return { verdict: 'INCONCLUSIVE', reason: 'error' };
  const usage = { 'cost-usd': String(result.costUsd), 'result-path': join(out, 'result.json') };
  return result.kind === 'agent' ? usage : { verdict: result.verdict, reason: result.reason, ...usage };
}

function conclusion(ending: JobEnd): string {
  if (!ending.result) return ending.failure;
  return [headline(ending.result), ...ending.result.problems.map(({ message }) => message)].join('\n');
}
