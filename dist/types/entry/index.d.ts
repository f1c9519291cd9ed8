import type { AgentListing } from '../agents/public-types.ts';
import type { Diagnosis } from '../commands/doctor/diagnosis.ts';
import type { HookAnswer } from '../commands/hook/answer.ts';
import type { ReplayOptions, ReplayResult } from '../commands/replay/public-types.ts';
import type { Progress } from '../core/progress.ts';
import type { AgentResult, AuditResult, BacktestResult, Result } from '../core/result/result.ts';
import type { Options } from './options.ts';
export type { PlannedRerun, Rerun } from '../commands/replay/public-types.ts';
export { Unfinished, UsageError } from '../core/errors.ts';
export type { InconclusiveReason } from '../core/reasons.ts';
export type { AgentResult, AuditResult, BacktestResult, ClaimResult, Counterexample, Coverage, Evidence, Finding, Mutants, Note, Problem, Reason, Result, TestFacts, Verdict, } from '../core/result/result.ts';
export { renderMarkdown } from '../report/markdown.ts';
export type { AgentListing, Diagnosis, HookAnswer, Options, Progress, ReplayResult };
export interface CommitOptions extends Options {
    head?: string;
}
export interface ChangeOptions extends CommitOptions {
    base?: string;
}
/** Tries to refute what `head` (the working tree by default) adds to `base` (the main branch by default). */
export declare function verify({ base, head, ...options }?: ChangeOptions): Promise<Result>;
/** Tries to refute each standing claim about `head`, which is the working tree by default. */
export declare function audit({ head, ...options }?: CommitOptions): Promise<AuditResult>;
/** Verifies the last changes that were merged up to `head`. */
export declare function backtest({ head, ...options }?: CommitOptions): Promise<BacktestResult>;
/** Joins the output folders of an audit's or a backtest's shards, which lie in `folder`. */
export declare function merge(folder: string, options?: Options): Promise<AuditResult | BacktestResult>;
/** Gives one agent one task. With `base`, the agent is also shown the change. */
export declare function run(agent: string, task: string, { base, head, ...options }?: ChangeOptions): Promise<AgentResult>;
/**
 * Reruns counterexamples against `head`, the working tree by default, with no key. `source` is an output folder, an
 * artifact's zip, or a pull request's number or URL.
 */
export declare function replay(source: string, { head, keep, onRerunStart, onRerunEnd, ...options }?: Omit<CommitOptions, 'out'> & ReplayOptions): Promise<ReplayResult>;
/** Answers Claude Code's Stop event, whose JSON is `event`. It verifies the agent's work, committed or not. */
export declare function hook(event: string, { base, ...options }?: Omit<ChangeOptions, 'head'>): Promise<HookAnswer>;
/** Tries the sandbox and each project's tests on the working tree. With `write`, it saves what it finds as settings. */
export declare function doctor({ write, ...options }?: Omit<Options, 'out'> & {
    write?: boolean;
}): Promise<Diagnosis>;
export declare function agents(options?: Options): Promise<AgentListing>;
