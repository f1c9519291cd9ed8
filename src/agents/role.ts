import type * as z from 'zod/v4';
import type { Problem } from '../core/result/result.ts';

export interface ToolResult {
  text: string;
  isError?: boolean;
  /** The outputs that `text` shows only in part, each under words that name it. The agent can then read them. */
  uncut?: Record<string, string>;
}

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** The JSON Schema that a server's tool brings. The model sees it in place of `input`. */
  schema?: object;
  /** What it throws goes back to the model as an error result, apart from `Unfinished`, which ends the agent. */
  run(input: Input, signal: AbortSignal): Promise<ToolResult>;
}

/** How the agent's other tool calls have gone so far. */
export interface Activity {
  succeeded: number;
  failed: number;
  /** The tools that have run for it, each once. A call that was refused or blocked does not count. */
  tools: string[];
  /** A sentence for each hook that has blocked a call, since that may be why the agent could not do its task. */
  hookBlocks: string[];
}

/** The tool that an agent ends with. A rejected report goes back with the reason, twice at most. */
export interface ReportTool<Input, Report> extends Omit<Tool<Input>, 'run'> {
  check(input: Input, activity: Activity): Promise<{ accepted: Report } | { rejected: string }>;
}

/** What code asks of an agent, whatever its file says. A role never grants Edit or Write. */
export interface Role<Input, Report> {
  /** Appended to the agent's own prompt. */
  rules: string;
  /** Comes before its task. Agents that are given the same one share a cached prefix, which ends with it. */
  briefing?: string;
  /** The tree that its tools see. */
  side: 'base' | 'head';
  /** `disposable` gives Bash a writable copy that is thrown away. */
  access: 'read-only' | 'disposable';
  /** Added to the agent's own tools. Its children never get them. */
  tools: Tool[];
  report: ReportTool<Input, Report>;
  /** Host files to put within reach of a `disposable` agent's tools; its task ends with their paths. */
  attachments?: string[];
}

export type AgentOutcome<Report> = { report: Report } | { problem: Problem };

/** One agent in one context. */
export interface Conversation<Report> {
  /** The first call gives the task. A later one goes on in the same context. Failures are values. */
  ask(message: string): Promise<AgentOutcome<Report>>;
  /** Frees its copy and its servers. */
  close(): Promise<void>;
}
