import type { AgentUsage } from '../../core/result/result.ts';

/** The same agents, as seen from an output folder in which their transcripts lie elsewhere. */
export function movedAgents(agents: AgentUsage[], move: (transcript: string) => string): AgentUsage[] {
  return agents.map((agent) => ({
    ...agent,
    transcript: move(agent.transcript),
    parent: agent.parent && move(agent.parent),
  }));
}
