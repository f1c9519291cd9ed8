import type { AuditResult, BacktestResult } from '../core/result/result.ts';
import { oneCommit } from '../git/revisions.ts';
import { type History, NO_HISTORY } from '../verify/findings/history.ts';
import type { Caller } from '../verify/run/caller.ts';
import type { Target } from '../verify/run/target.ts';
import { AuditIssue } from './audit-issue.ts';
import type { GitHub } from './client.ts';
import type { Batch } from './event.ts';
import { withOpenedJob } from './opened-job.ts';
import { publishJobOutput, renderOutcome, uploadKeptFaults } from './publish.ts';
import { checkoutWithHistory } from './revisions.ts';

/** An audit or a backtest of the checkout, one shard of either, or the merge of the shards. It sets no status. */
export function runBatch(
  github: GitHub,
  caller: Caller,
  { kind, onDefaultBranch }: Batch,
  work: (target: Target, history: History) => Promise<AuditResult | BacktestResult>,
): Promise<boolean> {
  const locate = kind === 'backtest' ? checkoutWithHistory(github.origin) : oneCommit('HEAD');
  return withOpenedJob(github, caller, locate, async (job) => {
    const issue = new AuditIssue(github, job.id);
    // A single shard, or another branch, can pass while the default branch still has the fault.
    const store = job.target?.settings.shard ? () => uploadKeptFaults(github, caller, job) : issue.keep.bind(issue);
    const keep = onDefaultBranch ? store : undefined;
    const outcome = await job.attempt(async (target) =>
      work(target, kind === 'backtest' ? NO_HISTORY : { ...(await issue.history()), keep }),
    );
    const { result } = outcome;
    const links = await publishJobOutput(github, caller, job, outcome);
    if (result?.kind === 'audit' && !result.shard && onDefaultBranch) {
      await issue.update(result, renderOutcome(outcome, links), Boolean(caller.signal?.aborted));
    }
    return result?.passed ?? false;
  });
}
