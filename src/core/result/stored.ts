/** Results as they are read back from an output folder or an artifact, whichever release wrote them. */
import { readFile } from 'node:fs/promises';
import * as z from 'zod/v4';
import { migrated } from './migrate.ts';
import { type AgentUsage, auditResultSchema, backtestResultSchema, resultSchema } from './result.ts';

export const storedChange = resultSchema.transform(migrated);
export const storedBatch = z.discriminatedUnion('kind', [auditResultSchema, backtestResultSchema]).transform(migrated);
export type StoredBatch = z.infer<typeof storedBatch>;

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
