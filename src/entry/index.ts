import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { AgentListing } from '../agents/public-types.ts';
import type { Diagnosis } from '../commands/doctor/diagnosis.ts';
import type { HookAnswer } from '../commands/hook/answer.ts';
import type { ReplayOptions, ReplayResult } from '../commands/replay/public-types.ts';
import { folderCache } from '../core/cache.ts';
import type { Progress } from '../core/progress.ts';
import type { AgentResult, AnyResult, AuditResult, BacktestResult, Result } from '../core/result/result.ts';
import { Secrets } from '../core/secrets.ts';
import type { Environment, SettingKey, Settings } from '../core/settings/settings.ts';
import { type Locate, localRevisions, oneCommit, underOwnPolicy } from '../git/revisions.ts';
import { saveOutput } from '../report/output/save.ts';
import type { Caller } from '../verify/run/caller.ts';
import { DEFAULT_OUT } from '../verify/run/output-folder.ts';
import type { Target } from '../verify/run/target.ts';

export type { PlannedRerun, Rerun } from '../commands/replay/public-types.ts';
export { Unfinished, UsageError } from '../core/errors.ts';
export type { InconclusiveReason } from '../core/reasons.ts';
export type {
  AgentResult,
  AuditResult,
  BacktestResult,
  ClaimResult,
  Counterexample,
  Evidence,
  Finding,
  Note,
  Problem,
  Reason,
  Result,
  TestFacts,
  Verdict,
} from '../core/result/result.ts';
export { renderMarkdown } from '../report/markdown.ts';
export type { AgentListing, Diagnosis, HookAnswer, Progress, ReplayResult };

/** A number, a list or a shard may also be given as its flag's text. A choice must be one of its values. */
type TypedSettings = {
  [Key in SettingKey]?: Settings[Key] extends string | undefined ? Settings[Key] : Settings[Key] | string;
};

/** Every setting, in camel case, and these. Wrong options throw `UsageError`; a run that fails is a result. */
export interface Options extends TypedSettings {
  /** Any folder of the repository. The current one by default. */
  cwd?: string;
  /** The output folder, relative to `cwd`. `refuter-out` by default. */
  out?: string;
  /** Where the key, the endpoint and the toolchains are looked for. `process.env` by default. */
  env?: Environment;
  /** Whether the agents and instructions in `~/.claude` count. They do not by default. */
  userAgents?: boolean;
  /** Cancels the run, which still ends in a result. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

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
  return opened(options, oneCommit(), (caller, target) => diagnose(caller, target, write));
}

export async function agents(options: Options = {}): Promise<AgentListing> {
  const { listAgentsIn } = await import('../commands/agents/list-agents.ts');
  return listAgentsIn(callerOf(options));
}

function callerOf(options: Options): Caller {
  const { cwd = '.', out = DEFAULT_OUT, env = process.env, userAgents, signal, onProgress, ...given } = options;
  // Claude Code would take ANTHROPIC_API_KEY for its own use, and bill a subscriber's work to it.
  given.anthropicApiKey ||= env.REFUTER_API_KEY;
  const secrets = new Secrets(env, given);
  const cache = folderCache(env);
  const agentOptions = { userAgents };
  return { cwd: resolve(cwd), out: resolve(cwd, out), env, given, secrets, cache, agentOptions, signal, onProgress };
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
