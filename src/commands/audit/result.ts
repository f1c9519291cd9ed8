import type { AgentUsage } from '../../agents/public-types.ts';
import type { Decision, Reason, RunUsage, StandingClaim, Verdict } from '../../core/result/result.ts';
import type { Shard } from '../../core/settings/settings.ts';
import type { TestFacts } from '../../suite/facts.ts';

export interface ClaimResult extends StandingClaim, Decision {
  costUsd: number;
}

/** result.json, for an audit. Its own decision is the worst of the suite's and the claims'. */
export interface AuditResult extends Decision, RunUsage {
  schema: 1;
  kind: 'audit';
  passed: boolean;
  head: string;
  /** Head is a snapshot of uncommitted work, and no commit of the repository. */
  uncommitted: boolean;
  tests: TestFacts;
  claims: ClaimResult[];
  shard?: Shard;
}

export interface BacktestRow {
  commit: string;
  subject: string;
  verdict: Verdict;
  reason: Reason;
  reasons: Reason[];
  /** The gate would have stopped this change. */
  blocked: boolean;
  costUsd: number;
  durationMs: number;
  /** That change's own output folder, inside this one. */
  folder: string;
}

interface BacktestFigures {
  /** Shares run from 0 to 1. */
  blockedShare: number;
  inconclusiveShare: Partial<Record<Reason, number>>;
  medianCostUsd: number;
  medianDurationMs: number;
}

/** result.json, for a backtest. It is CONFIRMED when every change was tried, whatever their verdicts. */
export interface BacktestResult extends Decision, RunUsage {
  schema: 1;
  kind: 'backtest';
  passed: boolean;
  head: string;
  scope: 'full' | 'tests-only';
  /** Newest first. */
  changes: BacktestRow[];
  figures: BacktestFigures;
  shard?: Shard;
}

/** The same agents, as seen from an output folder in which their transcripts lie elsewhere. */
export function movedAgents(agents: AgentUsage[], move: (transcript: string) => string): AgentUsage[] {
  return agents.map((agent) => ({
    ...agent,
    transcript: move(agent.transcript),
    parent: agent.parent && move(agent.parent),
  }));
}
