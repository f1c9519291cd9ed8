/** What the library and the output folder show of agents. It imports nothing, so users' types need no other package. */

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
