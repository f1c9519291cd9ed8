import * as z from 'zod/v4';
import type { Snapshot } from './context.ts';
import { EFFORTS } from './definitions/definition.ts';
import type { Equipment } from './equipment.ts';
import type { Launch } from './launch.ts';
import type { FinalMessage, Outcome, Tool, ToolResult } from './role.ts';
import type { Run } from './run.ts';
import type { AgentUsage } from './usage.ts';

const FORK = 'fork';

const input = z.object({
  subagent_type: z.string().default('general-purpose'),
  description: z.string().optional().describe('A few words'),
  prompt: z.string().trim().min(1),
  model: z.string().optional().describe('haiku, sonnet or opus'),
  effort: z.enum(EFFORTS).optional(),
  run_in_background: z.boolean().optional(),
});

export interface Finished {
  outcome: Outcome<FinalMessage>;
  usage?: AgentUsage;
}

interface Parent {
  launch: Launch;
  transcript: string;
  equipment: Equipment;
  snapshot(): Snapshot;
  runChild(launch: Launch, task: string): Promise<Finished>;
}

/** One agent's children. Of all that a child does, only its final message and its trailer come back. */
export class Delegation {
  readonly #run: Run;
  readonly #parent: Parent;
  readonly #children: Promise<unknown>[] = [];
  readonly #unread: string[] = [];

  constructor(run: Run, parent: Parent) {
    this.#run = run;
    this.#parent = parent;
  }

  /** The Agent tool, unless the agent lacks it or is in the last layer. */
  tools(): Tool[] {
    const { launch, equipment } = this.#parent;
    const queue = this.#run.layers[launch.depth - 1];
    if (!queue || !equipment.grant.allows('Agent')) return [];
    const choices = [
      ...this.#run.catalog.usable,
      { name: FORK, description: 'A copy of you, with this whole conversation.' },
    ]
      .filter(({ name }) => equipment.grant.allowsAgent(name))
      .map(({ name, description }) => `- ${name}: ${description}`);
    const tool: Tool<z.output<typeof input>> = {
      name: 'Agent',
      description: `Gives a task to another agent, which sees only your prompt and returns only its final message. \
Calls made together run in parallel. Types:\n${choices.join('\n')}`,
      input,
      run: async (call) => {
        const child = this.#childLaunch(call);
        const task = child.fork
          ? `You are the fork. Do only this, and end with a plain message:\n\n${call.prompt}`
          : call.prompt;
        const result = queue(async () => resultOf(await this.#parent.runChild(child, task)));
        const inBackground = call.run_in_background || (child.definition.background && !child.fork);
        const label = `${call.subagent_type}${call.description ? ` (${call.description})` : ''}`;
        this.#children.push(
          result.then(
            ({ text }) => inBackground && this.#unread.push(`The background agent ${label} reports:\n${text}`),
          ),
        );
        return inBackground
          ? { text: 'It runs in the background. You will get its report before you finish.' }
          : result;
      },
    };
    return [tool];
  }

  /** The reports of the background agents that have finished since the last look. */
  takeReports(): string {
    return this.#unread.splice(0).join('\n\n');
  }

  /** Waits for every child. Gives the reports that the parent has yet to read, or an empty text. */
  async awaitReports(): Promise<string> {
    await Promise.all(this.#children);
    const reports = this.takeReports();
    return reports && `${reports}\n\nTake this into account, and finish again.`;
  }

  #childLaunch({ subagent_type: name, model, effort }: z.output<typeof input>): Launch {
    const { launch, equipment, transcript } = this.#parent;
    if (!equipment.grant.allowsAgent(name)) throw new Error(`You may not delegate to ${name}.`);
    const { budget, signal, depth, definition } = launch;
    const child = { bounds: equipment.grant.bounds, budget, signal, depth: depth + 1, parent: transcript };
    if (name !== FORK) return { ...child, definition: this.#run.catalog.get(name), model, effort };
    if (launch.fork) throw new Error('A fork cannot fork again.');
    return { ...child, definition, fork: { snapshot: this.#parent.snapshot(), equipment } };
  }
}

function resultOf({ outcome, usage }: Finished): ToolResult {
  const end = usage ? `\n\n${trailer(usage)}` : '';
  if ('problem' in outcome) return { text: `${outcome.problem.message}${end}`, isError: true };
  const { text, partial, patch } = outcome.report;
  const notes = [
    partial && '[Partial: it was cut off before it finished.]',
    patch && `[Its changes are saved as ${patch}.]`,
  ];
  return { text: `${[text, ...notes].filter(Boolean).join('\n\n')}${end}` };
}

export function trailer({ inputTokens, outputTokens, durationMs }: AgentUsage): string {
  return `<usage>total_tokens: ${inputTokens + outputTokens}, duration_ms: ${durationMs}</usage>`;
}
