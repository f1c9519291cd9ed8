import { resolve } from 'node:path';
import { UsageError } from '../core/errors.ts';
import type { AuditResult, BacktestResult } from '../core/result/result.ts';
import { oneCommit } from '../git/revisions.ts';
import type { History } from '../verify/findings/history.ts';
import type { Caller } from '../verify/run/caller.ts';
import type { Target } from '../verify/run/target.ts';
import { AuditIssue } from './audit-issue.ts';
import type { Batch } from './event.ts';
import type { Job } from './job.ts';
import { openCheckout, runInJob } from './job-run.ts';
import { publish, renderOutcome } from './publish.ts';
import { checkoutWithHistory } from './revisions.ts';

/** An audit or a backtest of the checkout, one shard of either, or the merge of the shards. It sets no status. */
export async function runBatch(job: Job, { mode, onDefaultBranch }: Batch): Promise<boolean> {
  const locate = mode === 'backtest' ? checkoutWithHistory(job) : oneCommit('HEAD');
  const opening = await openCheckout(job, locate);
  const issue = new AuditIssue(job, opening.id);
  const ending = await runInJob(job, opening, async (caller, target) =>
    work(job, mode, caller, target, mode === 'backtest' ? undefined : await issue.history()),
  );
  const { result } = ending;
  const passed = result?.passed ?? false;
  const links = await publish(job, ending, passed);
  // A single shard, or another branch, can pass while the default branch still has the fault.
  const isWholeAudit = result?.kind === 'audit' && !result.shard && onDefaultBranch && !job.signal.aborted;
  if (isWholeAudit) await issue.update(result, renderOutcome(ending, links));
  return passed;
}

async function work(
  job: Job,
  mode: Batch['mode'],
  caller: Caller,
  target: Target,
  history?: History,
): Promise<AuditResult | BacktestResult> {
  if (mode === 'audit') return (await import('../commands/audit/audit.ts')).runAudit(caller, target, history);
  if (mode === 'backtest') return (await import('../commands/audit/backtest.ts')).runBacktest(caller, target);
  const { shardsDir } = job.inputs;
  if (!shardsDir) throw new UsageError("mode: merge needs shards-dir, the folder that holds the shards' artifacts.");
  return (await import('../commands/audit/merge.ts')).mergeShards(
    caller,
    target,
    resolve(job.workspace, shardsDir),
    history,
  );
}
