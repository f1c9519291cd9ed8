/** The gate's status. One cannot be edited or deleted, so the findings that it names outlast any harm to the comment. */
import type { Override, Result } from '../core/result/result.ts';
import { headline } from '../report/headline.ts';
import { inertLine } from '../report/inert.ts';
import type { GitHub } from './client.ts';
import type { JobOutcome } from './opened-job.ts';
import { gateName } from './record.ts';

export interface Status {
  state: 'pending' | 'success' | 'failure' | 'error';
  description: string;
}

const LONGEST_DESCRIPTION = 140;
const MOST_NAMED = 10;
const OPEN_FINDINGS = / \[open in #(\d+): (\w+(?: \w+)*)(?: \+\d+)?\]$/;

export const PENDING: Status = { state: 'pending', description: 'Trying to refute this change.' };

export function statusOf(outcome: JobOutcome<Result>): Status {
  if (!outcome.result) return { state: 'error', description: outcome.failure };
  const { passed, verdict } = outcome.result;
  const blocked = verdict === 'REFUTED' ? 'failure' : 'error';
  return { state: passed ? 'success' : blocked, description: headline(outcome.result) };
}

export function overriddenStatus({ by, reason }: Override): Status {
  return { state: 'success', description: `Overridden by ${by}: ${reason}` };
}

/** Ends the description with the ids of a pull request's open findings, as many as fit. */
export function withOpenFindings(status: Status, pullNumber: number, ids: string[]): Status {
  const distinct = [...new Set(ids)];
  if (distinct.length === 0) return status;
  const more = distinct.length > MOST_NAMED ? ` +${distinct.length - MOST_NAMED}` : '';
  const names = ` [open in #${pullNumber}: ${distinct.slice(0, MOST_NAMED).join(' ')}${more}]`;
  return { ...status, description: fitDescription(status.description, LONGEST_DESCRIPTION - names.length) + names };
}

/** With `pullNumber`, only the findings of that pull request. */
export function findingsNamedIn(description: string, pullNumber?: number): string[] {
  const [, number, ids] = description.match(OPEN_FINDINGS) ?? [];
  return ids && (pullNumber === undefined || Number(number) === pullNumber) ? ids.split(' ') : [];
}

/** False when GitHub refused it. */
export async function setStatus(github: GitHub, sha: string, id: string | undefined, status: Status): Promise<boolean> {
  const { identity, links, log } = github;
  const request = {
    ...github.repo,
    sha,
    context: gateName(id),
    state: status.state,
    description: fitDescription(status.description),
    target_url: links.runUrl,
  };
  const response = await log.attempt(`set the status to ${status.state}, which needs "statuses: write"`, () =>
    github.persist(() => github.rest.repos.createCommitStatus(request)),
  );
  identity.learn(response?.data.creator?.login);
  return response !== undefined;
}

/** GitHub refuses a longer description, and one with a character of four bytes, such as an emoji. */
export function fitDescription(text: string, longest = LONGEST_DESCRIPTION): string {
  const line = inertLine(text).replace(/[\u{10000}-\u{10ffff}\p{Surrogate}]/gu, '\ufffd');
  return line.length > longest ? `${line.slice(0, longest - 1)}…` : line;
}

/** With `pullNumber`, only the findings of that pull request. */
export async function findingsNamedOn(
  github: GitHub,
  ref: string,
  id: string | undefined,
  pullNumber?: number,
): Promise<string[]> {
  const query = { ...github.repo, ref, per_page: 100 };
  const statuses = await github.persist(() => github.paginate(github.rest.repos.listCommitStatusesForRef, query));
  return statuses.flatMap(({ context, description }) =>
    context === gateName(id) ? findingsNamedIn(description ?? '', pullNumber) : [],
  );
}
