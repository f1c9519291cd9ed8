import type { Finding, Result } from '../core/result/result.ts';
import type { Links } from '../report/links.ts';
import { inertMarkdown } from '../report/markdown.ts';
import type { History } from '../verify/findings/history.ts';
import type { JobCheckout, JobOutcome } from './checkout.ts';
import type { GitHub } from './client.ts';
import { VerdictComment, withOverrideParagraph } from './comments.ts';
import type { PullRequest } from './event.ts';
import { renderOutcome } from './publish.ts';
import { fetchPullRequest } from './pull-request.ts';
import { type FinishedRun, type PullState, type Reconciliation, reconcile } from './reconcile.ts';
import { lostOf, type PostContent, withKept, withParagraph } from './record.ts';
import { findingsNamedOn, PENDING, searchStatuses, setStatus } from './statuses.ts';

type StartedRun = Omit<FinishedRun, 'outcome'>;

/** The gate that applies when the settings could not be read. */
const STRICTEST: FinishedRun['gate'] = { failOn: 'inconclusive', tolerate: [] };
const UNDER_WAY = 'Refuter has found a possible fault, and is checking it. If no verdict follows, run the job again.';

/** All that one run posts on its pull request. GitHub has no locks, so each write reads the latest state first. */
export class VerdictPoster {
  readonly #github: GitHub;
  readonly #id: string | undefined;
  readonly #comment: VerdictComment;
  readonly #run: StartedRun;
  /** The pull request as it was last read. */
  readonly #pull: PullState;
  /** The last status that this run set on each commit. */
  readonly #posted = new Map<string, string>();

  private constructor(github: GitHub, id: string | undefined, run: StartedRun, pull: PullState) {
    this.#github = github;
    this.#id = id;
    this.#comment = new VerdictComment(github, pull.number, id);
    this.#run = run;
    this.#pull = pull;
  }

  /** Sets the status to pending, and reads what earlier runs have left. */
  static async begin(github: GitHub, pull: PullRequest, { id, target }: JobCheckout): Promise<VerdictPoster> {
    const [commit, baseBranch] = [pull.head.sha, pull.base.ref];
    await setStatus(github, commit, id, PENDING);
    // Taken after the pending status, so that any run with a later start will replace that status with its verdict.
    const startedAt = Date.now();
    const { record } = await new VerdictComment(github, pull.number, id).read();
    const { named, problem: searchProblem } = await searchStatuses(github, pull, id, record);
    const gate = target?.settings ?? STRICTEST;
    const run = { commit, baseBranch, startedAt, runUrl: github.links.runUrl, gate, searchProblem, kept: [] };
    return new VerdictPoster(github, id, run, { number: pull.number, head: commit, baseBranch, record, named });
  }

  get history(): History {
    const { findings, accepted, verdict, commit } = this.#pull.record;
    // The last verdict can be reused only on the commit that it judged.
    return {
      findings,
      accepted,
      verdict: commit === this.#run.commit ? verdict : undefined,
      keep: (kept) => this.#keep(kept),
    };
  }

  /** Writes the record, and then the statuses, so that no status names a finding before its proof is kept. */
  async write(outcome: JobOutcome<Result>, links: Links): Promise<Reconciliation> {
    const run = { ...this.#run, outcome };
    await Promise.all([this.#readPullRequest(), this.#readStatuses()]);
    let decided = await this.#writeComment(run, links);
    // Another run may have recorded a finding after this one read the comment, and before it wrote over it.
    if (decided.passed && (await this.#readStatuses())) decided = await this.#writeComment(run, links);
    if (decided.lateFindings && this.#posted.size === 0) {
      this.#github.log.info(
        'The pull request has a newer commit or a newer run, so this verdict is not posted in the comment.',
      );
    }
    for (const [commit, status] of decided.statuses) {
      if (this.#posted.get(commit) === JSON.stringify(status)) continue;
      this.#posted.set(commit, JSON.stringify(status));
      await setStatus(this.#github, commit, this.#id, status);
    }
    return decided;
  }

  async #keep(findings: Finding[]): Promise<void> {
    this.#run.kept.push(...findings);
    await this.#comment.edit(({ record, report }) => ({
      record: withKept(record, findings),
      report: report || UNDER_WAY,
    }));
  }

  async #writeComment(run: FinishedRun, links: Links): Promise<Reconciliation> {
    await this.#comment.edit(({ record, report }) => {
      this.#pull.record = record;
      return contentOf(reconcile(run, this.#pull), report, links);
    });
    return reconcile(run, this.#pull);
  }

  async #readPullRequest(): Promise<void> {
    const read = () => fetchPullRequest(this.#github, this.#pull.number);
    const pull = await this.#github.log.attempt('check whether the pull request has changed', read);
    if (pull) Object.assign(this.#pull, { head: pull.head.sha, baseBranch: pull.base.ref });
  }

  /** True when the commit's statuses name a finding that the record lacks. */
  async #readStatuses(): Promise<boolean> {
    // The search before the run has already warned of any refusal.
    const named = await findingsNamedOn(this.#github, this.#run.commit, this.#id).catch(() => []);
    this.#pull.named = [...new Set([...this.#pull.named, ...named])];
    return lostOf(this.#pull.record, named).length > 0;
  }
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
