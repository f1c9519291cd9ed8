/** An audit's or a backtest's results as they are read back from disk: by a backtest that resumes, and by a merge. */
import { readFile } from 'node:fs/promises';
import type * as z from 'zod/v4';
import type { AgentUsage } from '../../core/result/result.ts';

/** Null when the file is missing, cut short, or something else. */
export function readStored<Value>(file: string, schema: z.ZodType<Value>): Promise<Value | null> {
  return readFile(file)
    .then((bytes) => schema.parse(JSON.parse(new TextDecoder().decode(bytes))))
    .catch(() => null);
}

/** The same agents, as seen from an output folder in which their transcripts lie elsewhere. */
export function movedAgents(agents: AgentUsage[], move: (transcript: string) => string): AgentUsage[] {
  return agents.map((agent) => ({
    ...agent,
    transcript: move(agent.transcript),
    parent: agent.parent && move(agent.parent),
  }));
}
