import type { AgentOutcome } from '../../agents/role.ts';
import { problemOf } from '../../core/errors.ts';
import type { AgentResult, FinalMessage } from '../../core/result/result.ts';
import { describeChange, readChange, wholeSubject } from '../../verify/change/change.ts';
import type { Description } from '../../verify/change/claim.ts';
import { type Agents, loadAgents } from '../../verify/run/agents.ts';
import type { Caller } from '../../verify/run/caller.ts';
import { type Run, withRun } from '../../verify/run/run.ts';
import type { Target } from '../../verify/run/target.ts';

interface AgentTask {
  agent: string;
  task: string;
  description?: Description;
}

/** One agent, one task, and only its final message back. When base and head differ, it is told of the change. */
export function runAgent(caller: Caller, target: Target, asked: AgentTask): Promise<AgentResult> {
  const { agent, task } = asked;
  return withRun(caller, target, async (run) => {
    const agents = await loadAgents(run, { noModelAdvice: 'Set ANTHROPIC_API_KEY.', ...caller.agentOptions });
    agents.catalog.get(agent);
    const outcome = await ask(run, agents, asked).catch((error) => ({ problem: problemOf(error) }));
    return run.secrets.redactData<AgentResult>({
      schema: 1,
      kind: 'agent',
      passed: 'report' in outcome,
      agent,
      task,
      head: run.revisions.head,
      report: 'report' in outcome ? outcome.report : null,
      problems: 'problem' in outcome ? [outcome.problem] : [],
      ...agents.usage(),
    });
  });
}

async function ask(
  run: Run,
  agents: Agents,
  { agent, task, description }: AgentTask,
): Promise<AgentOutcome<FinalMessage>> {
  const runtime = await agents.runtime();
  if (run.revisions.base === run.revisions.head) return runtime.run(agent, task);

  // A lone agent may never run a command, so no side is set up for its briefing.
  const { briefing } = wholeSubject(await describeChange(run, await readChange(run, description), []));
  return runtime.run(agent, `${briefing}\n\n# Your task\n\n${task}`);
}
