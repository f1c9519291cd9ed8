import type { NewFile } from '../sandbox/new-files.ts';
import type { InconclusiveReason, Problem } from '../settings/reasons.ts';
import type { FinalMessage } from '../subagent/final-message.ts';
import type { AgentUsage } from '../subagent/usage.ts';
import type { TestFacts } from '../suite/facts.ts';
export type Verdict = 'CONFIRMED' | 'REFUTED' | 'INCONCLUSIVE';
export type RefutationReason = 'regression' | 'claim-unmet' | 'contradicted';
export type Reason = 'verified' | 'tests-broken' | RefutationReason | InconclusiveReason;
/** A quotation that code found in that file, at that line. */
export interface Evidence {
    path: string;
    line: number;
    quote: string;
    side: 'base' | 'head';
}
export interface ProbeRun {
    exitCode: number;
    /** 2,000 characters at most. */
    output: string;
}
/** A probe that failed on head each time it was replayed from a clean copy. */
export interface Counterexample {
    files: NewFile[];
    /** It runs at the repository's root. */
    command: string;
    /** A hang fails only at this deadline. Absent when it is the default. */
    timeoutMs?: number;
    /** Null in an audit, which has no base. */
    base: ProbeRun | null;
    head: ProbeRun;
    /** The verifier's short account of the failing case. */
    input?: string;
    expected?: string;
    actual?: string;
}
/** The answer about one claim. */
export interface Judgement {
    verdict: Verdict;
    reason: Reason;
    /** Every reason behind an INCONCLUSIVE; otherwise just `reason`. */
    reasons: Reason[];
    summary: string;
    /** The steps that did not finish, under any verdict, each with what to do. */
    problems: Problem[];
    evidence: Evidence[];
    /** The author's words that head does not keep. */
    promise: string | null;
    counterexample: Counterexample | null;
}
/** What a run used. */
export interface Account {
    agents: AgentUsage[];
    costUsd: number;
    costEstimated: boolean;
    /** ISO 8601. */
    startedAt: string;
    durationMs: number;
    sandbox: 'bubblewrap' | 'none';
}
export interface Override {
    by: string;
    reason: string;
}
/** result.json, for a change. */
export interface Result extends Judgement, Account {
    schema: 1;
    kind: 'change';
    passed: boolean;
    claim: string;
    base: string;
    head: string;
    /** Head is a snapshot of uncommitted work, and no commit of the repository. */
    uncommitted: boolean;
    /** `tests-only` in a merge queue or on a push, where no verifier is meant to run. */
    scope: 'full' | 'tests-only';
    tests: TestFacts;
    /** The gate's own files that the change touches. */
    gateFiles: string[];
    /** Changed files that a verifier did not finish with. */
    unreviewed: string[];
    override?: Override;
}
/** result.json, for one agent given one task. */
export interface AgentResult extends Account {
    schema: 1;
    kind: 'agent';
    passed: boolean;
    agent: string;
    task: string;
    head: string;
    /** Null when the agent did not finish; `problems` then says why. */
    report: FinalMessage | null;
    problems: Problem[];
}
export interface Rerun {
    command: string;
    fails: boolean;
    output: string;
}
/** What `replay` found. */
export interface ReplayResult {
    /** At least one rerun still fails. */
    fails: boolean;
    reruns: Rerun[];
}
