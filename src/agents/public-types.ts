/** What the library and the output folder show of agents. It imports nothing, so users' types need no other package. */

/** An agent's last message. */
export interface FinalMessage {
  /** Cut to a limit. */
  text: string;
  /** It was cut off by `maxTurns` or by the output limit. */
  partial: boolean;
  /** What it changed under `isolation: worktree`, as a path in the output folder. */
  patch?: string;
}

/** One agent's share of the run. It is an entry of `agents` in result.json. */
export interface AgentUsage {
  name: string;
  model: string;
  turns: number;
  /** Cached tokens included. */
  inputTokens: number;
  outputTokens: number;
  costUsd: number;
  /** The model has no known price, and was budgeted at the highest. */
  costEstimated: boolean;
  /** ISO 8601. */
  startedAt: string;
  durationMs: number;
  /** A path in the output folder. It also identifies the agent. */
  transcript: string;
  /** The transcript of the agent that delegated to it. */
  parent?: string;
  /** What its context grew by, without its final report: the tokens that never left it. */
  tokensBehindGate: number;
}

/** One line of `transcripts/*.jsonl`. Content is in the form of the Messages API. */
export type TranscriptEntry = { time: string } & (
  | { type: 'start'; schema: 1; agent: string; model: string; tools: string[]; system: string; parent?: string }
  | { type: 'user'; content: unknown }
  | { type: 'assistant'; content: unknown; stopReason: string | null; usage: unknown }
  /** Something that the runtime did: a retry, a hook, a compaction. */
  | { type: 'note'; text: string }
  | { type: 'end'; outcome: string }
);

export type AgentSource = 'managed' | 'json' | 'project' | 'user' | 'plugin' | 'built-in';

export interface ListedAgent {
  name: string;
  description: string;
  /** As written in its file. Null allows every tool. */
  tools: string[] | null;
  disallowedTools: string[];
  model: string | null;
  source: AgentSource;
  file: string;
  /** What it gets when it is run by itself. */
  effectiveTools: string[];
  problems: string[];
}

export interface AgentListing {
  agents: (ListedAgent | { file: string; error: string })[];
  warnings: string[];
}
