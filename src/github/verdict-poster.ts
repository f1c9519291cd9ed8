import type { Finding, Result } from '../core/result/result.ts';
import type { Links } from '../report/links.ts';
import { inertMarkdown } from '../report/markdown.ts';
import type { History } from '../verify/findings/history.ts';
import type { GitHub } from './client.ts';
import { editVerdictComment, withOverrideParagraph } from './comments.ts';
import { readEarlierRuns } from './earlier-runs.ts';
import type { PullRequest } from './event.ts';
import type { JobOutcome, OpenedJob } from './opened-job.ts';
import { renderOutcome } from './publish.ts';
import { fetchPullRequest } from './pull-request.ts';
import { type FinishedRun, type PullState, type Reconciliation, reconcile } from './reconcile.ts';
import { lostOf, type PostContent, withKept, withParagraph } from './record.ts';
import { findingsNamedOn, PENDING, setStatus } from './statuses.ts';

/** All that one run posts on its pull request. GitHub has no locks, so each write reads the latest state first. */
interface VerdictPoster {
  history: History;
  /** Reconciles the outcome with the pull request as it is now, and writes the comment and the statuses. */
  post(outcome: JobOutcome<Result>, links: Links): Promise<Reconciliation>;
}

/** The gate that applies when the settings could not be read. */
const STRICTEST: FinishedRun['gate'] = { failOn: 'inconclusive', tolerate: [] };
const UNDER_WAY = 'Refuter has found a possible fault, and is checking it. If no verdict follows, run the job again.';
const SUPERSEDED = 'The pull request has a newer commit or a newer run, so this verdict is not posted in the comment.';

/** Sets the status to pending, and reads what earlier runs have left. */
export async function beginPosting(
  github: GitHub,
  pull: PullRequest,
  { id, target }: OpenedJob,
): Promise<VerdictPoster> {
  const [commit, baseBranch] = [pull.head.sha, pull.base.ref];
  await setStatus(github, commit, id, PENDING);
  // Taken after the pending status, so that any run with a later start will replace that status with its verdict.
  const startedAt = Date.now();
  const { record, named, searchProblem } = await readEarlierRuns(github, pull, id);

  const gate = target?.settings ?? STRICTEST;
  const started = { commit, baseBranch, startedAt, runUrl: github.links.runUrl, gate, searchProblem };
  /** The pull request as it was last read. It stands in for whatever GitHub does not give again. */
  let latest: PullState = { number: pull.number, head: commit, baseBranch, record, named };
  /** The last status that this run set on each commit. */
  const posted = new Map<string, string>();

  /** The faults that this run stored before they were challenged. */
  const kept: Finding[] = [];

  async function keep(findings: Finding[]): Promise<void> {
    kept.push(...findings);
    await editVerdictComment(github, pull.number, id, ({ record, report }) => ({
      record: withKept(record, findings),
      report: report || UNDER_WAY,
    }));
  }

  /** The record goes before the statuses, so that no status names a finding before its proof is kept. */
  async function post(outcome: JobOutcome<Result>, links: Links): Promise<Reconciliation> {
    const run = { ...started, kept, outcome };
    const [moved, namedBefore] = await Promise.all([rereadPullRequest(), rereadStatuses()]);
    latest = await writeComment(run, withNamed({ ...latest, ...moved }, namedBefore), links);
    // Another run may have recorded a finding after this one read the comment, and before it wrote over it.
    if (reconcile(run, latest).passed) {
      const namedAfter = await rereadStatuses();
      latest = withNamed(latest, namedAfter);
      if (lostOf(latest.record, namedAfter).length > 0) latest = await writeComment(run, latest, links);
    }

    const decided = reconcile(run, latest);
    if (decided.lateFindings && posted.size === 0) github.log.info(SUPERSEDED);
    for (const [sha, status] of decided.statuses) {
      if (posted.get(sha) === JSON.stringify(status)) continue;
      posted.set(sha, JSON.stringify(status));
      await setStatus(github, sha, id, status);
    }
    return decided;
  }

  /** Gives the pull request with the record that the comment held before this write. */
  async function writeComment(run: FinishedRun, known: PullState, links: Links): Promise<PullState> {
    const { found } = await editVerdictComment(github, pull.number, id, ({ record, report }) =>
      contentOf(reconcile(run, { ...known, record }), report, links),
    );
    return { ...known, record: found?.record ?? known.record };
  }

  async function rereadPullRequest(): Promise<Partial<PullState>> {
    const read = () => fetchPullRequest(github, pull.number);
    const now = await github.log.attempt('check whether the pull request has changed', read);
    return now ? { head: now.head.sha, baseBranch: now.base.ref } : {};
  }

  /** Gives the findings that the commit's statuses name. The search before the run has already warned of any refusal. */
  function rereadStatuses(): Promise<string[]> {
    return findingsNamedOn(github, commit, id).catch(() => []);
  }

  // The last verdict can be reused only on the commit that it judged.
  const verdict = record.commit === commit ? record.verdict : undefined;
  return { history: { findings: record.findings, accepted: record.accepted, verdict, keep }, post };
}

function withNamed(pull: PullState, named: string[]): PullState {
  return { ...pull, named: [...new Set([...pull.named, ...named])] };
}

function contentOf(
  { record, outcome, override, lateFindings }: Reconciliation,
  shown: string,
  links: Links,
): PostContent | null {
  if (!record) return null;
  if (lateFindings?.length === 0) return { record, report: shown === UNDER_WAY ? '' : shown };
  if (lateFindings) {
    const list = lateFindings.map(({ id, summary }) => `- \`${id}\`: ${inertMarkdown(summary.replace(/\s+/g, ' '))}`);
    const notice =
      '**A run on an earlier commit ended later, with these findings.** Run the job again to check them on this commit.';
    return { record, report: withParagraph(shown, `${notice}\n\n${list.join('\n')}`) };
  }
  const report = renderOutcome(outcome, links);
  return { record, report: override && !outcome.result ? withOverrideParagraph(report, override) : report };
}
