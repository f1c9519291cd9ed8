import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { AgentListing } from '../agents/public-types.ts';
import type { Diagnosis } from '../commands/doctor/diagnosis.ts';
import type { HookAnswer } from '../commands/hook/answer.ts';
import type { ReplayOptions, ReplayResult } from '../commands/replay/public-types.ts';
import type { Progress } from '../core/progress.ts';
import type { AgentResult, AnyResult, AuditResult, BacktestResult, Result } from '../core/result/result.ts';
import { type Locate, localRevisions, oneCommit, underOwnPolicy } from '../git/revisions.ts';
import { saveOutput } from '../report/output/save.ts';
import type { Caller } from '../verify/run/caller.ts';
import type { Target } from '../verify/run/target.ts';
import { callerOf } from './caller.ts';
import type { Options } from './options.ts';

export type { PlannedRerun, Rerun } from '../commands/replay/public-types.ts';
export { Unfinished, UsageError } from '../core/errors.ts';
export type { InconclusiveReason } from '../core/reasons.ts';
export type {
  AgentResult,
  AuditResult,
  BacktestResult,
  ClaimResult,
  Counterexample,
  Coverage,
  Evidence,
  Finding,
  Mutants,
  Note,
  Problem,
  Reason,
  Result,
  TestFacts,
  Verdict,
} from '../core/result/result.ts';
export { renderMarkdown } from '../report/markdown.ts';
export type { AgentListing, Diagnosis, HookAnswer, Options, Progress, ReplayResult };

export interface CommitOptions extends Options {
  head?: string;
}

export interface ChangeOptions extends CommitOptions {
  base?: string;
}

/** Tries to refute what `head` (the working tree by default) adds to `base` (the main branch by default). */
export async function verify({ base, head, ...options }: ChangeOptions = {}): Promise<Result> {
  const { verifyChange } = await import('../verify/verify-change.ts');
  return saved(options, localRevisions({ base, head }), verifyChange);
}

/** Tries to refute each standing claim about `head`, which is the working tree by default. */
export async function audit({ head, ...options }: CommitOptions = {}): Promise<AuditResult> {
  const { runAudit } = await import('../commands/audit/audit.ts');
  return saved(options, oneCommit(head), runAudit);
}

/** Verifies the last changes that were merged up to `head`. */
export async function backtest({ head = 'HEAD', ...options }: CommitOptions = {}): Promise<BacktestResult> {
  const { runBacktest } = await import('../commands/audit/backtest.ts');
  return saved(options, oneCommit(head), runBacktest);
}

/** Joins the output folders of an audit's or a backtest's shards, which lie in `folder`. */
export async function merge(folder: string, options: Options = {}): Promise<AuditResult | BacktestResult> {
  const { mergeShards } = await import('../commands/audit/merge.ts');
  return saved(options, oneCommit('HEAD'), (caller, target) =>
    mergeShards(caller, target, resolve(options.cwd ?? '.', folder)),
  );
}

/** Gives one agent one task. With `base`, the agent is also shown the change. */
export async function run(
  agent: string,
  task: string,
  { base, head, ...options }: ChangeOptions = {},
): Promise<AgentResult> {
  const { runAgent } = await import('../commands/agents/run-agent.ts');
  const locate = base === undefined ? oneCommit(head) : localRevisions({ base, head });
  return saved(options, locate, (caller, target) => runAgent(caller, target, { agent, task }));
}

/**
 * Reruns counterexamples against `head`, the working tree by default, with no key. `source` is an output folder, an
 * artifact's zip, or a pull request's number or URL.
 */
export async function replay(
  source: string,
  { head, keep, onRerunStart, onRerunEnd, ...options }: Omit<CommitOptions, 'out'> & ReplayOptions = {},
): Promise<ReplayResult> {
  const [{ replayCounterexamples }, { readOutput }, { pullRequestNamed, readPullRequest }] = await Promise.all([
    import('../commands/replay/replay.ts'),
    import('../commands/replay/source.ts'),
    import('../github/replay-source.ts'),
  ]);
  const path = resolve(options.cwd ?? '.', source);
  const pull = existsSync(path) ? null : pullRequestNamed(source);
  return opened(options, underOwnPolicy(oneCommit(head)), async (caller, target) => {
    const stored = pull ? await readPullRequest(pull, caller, target) : await readOutput(path);
    return replayCounterexamples(caller, target, stored, { keep, onRerunStart, onRerunEnd });
  });
}

/** Answers Claude Code's Stop event, whose JSON is `event`. It verifies the agent's work, committed or not. */
export async function hook(event: string, { base, ...options }: Omit<ChangeOptions, 'head'> = {}): Promise<HookAnswer> {
  const { answerStop } = await import('../commands/hook/hook.ts');
  const caller = callerOf(options);
  return answerStop(event, caller, { base, out: options.out && caller.out });
}

/** Tries the sandbox and each project's tests on the working tree. With `write`, it saves what it finds as settings. */
export async function doctor({
  write = false,
  ...options
}: Omit<Options, 'out'> & { write?: boolean } = {}): Promise<Diagnosis> {
  const { diagnose } = await import('../commands/doctor/doctor.ts');
  return opened(options, oneCommit(), (caller, target) => diagnose(caller, target, write ? 'all' : 'nothing'));
}

export async function agents(options: Options = {}): Promise<AgentListing> {
  const { listAgentsIn } = await import('../commands/agents/list-agents.ts');
  return listAgentsIn(callerOf(options));
}

async function opened<Value>(
  options: Options,
  locate: Locate,
  work: (caller: Caller, target: Target) => Promise<Value>,
): Promise<Value> {
  const { withTarget } = await import('../verify/run/target.ts');
  const caller = callerOf(options);
  return withTarget(caller, locate, (target) => work(caller, target));
}

function saved<Outcome extends AnyResult>(
  options: Options,
  locate: Locate,
  work: (caller: Caller, target: Target) => Promise<Outcome>,
): Promise<Outcome> {
  return opened(options, locate, async (caller, target) => {
    const result = await work(caller, target);
    await saveOutput(caller.out, result);
    return result;
  });
}
