import type { LimitFunction } from 'p-limit';
import * as z from 'zod/v4';
import { messageOf } from '../core/errors.ts';
import type { AgentUsage, FinalMessage } from '../core/result/result.ts';
import type { AgentSpec } from './agent-spec.ts';
import type { ContextSnapshot } from './context/request.ts';
import type { Catalog } from './definitions/catalog.ts';
import { EFFORTS } from './model/models.ts';
import type { AgentOutcome, Tool, ToolResult } from './role.ts';
import type { Toolkit } from './tools/toolkit.ts';

const PURPOSE = `Gives a task to another agent, which sees only your prompt and returns only its final message. \
Calls made together run in parallel. Types:`;
const FORK = { name: 'fork', description: 'A copy of you, with this whole conversation.' };

const input = z.object({
  subagent_type: z.string().default('general-purpose'),
  description: z.string().optional().describe('A few words'),
  prompt: z.string().trim().min(1),
  model: z.string().optional().describe('haiku, sonnet or opus'),
  effort: z.enum(EFFORTS).optional(),
  run_in_background: z.boolean().optional(),
});

type Call = z.output<typeof input>;

export interface FinishedAgent {
  outcome: AgentOutcome<FinalMessage>;
  usage: AgentUsage;
}

interface Parent {
  spec: AgentSpec;
  transcript: string;
  toolkit: Toolkit;
  snapshot(): ContextSnapshot;
  /** Where its children wait for their turn. Unset at the deepest level, which may not delegate. */
  queue: LimitFunction | undefined;
  runChild(spec: AgentSpec, task: string): Promise<FinishedAgent>;
}

/** One agent's children. Of all that a child does, only its final message and its usage come back. */
export class Delegation {
  readonly #catalog: Catalog;
  readonly #parent: Parent;
  readonly #children: Promise<unknown>[] = [];
  readonly #unread: string[] = [];

  constructor(catalog: Catalog, parent: Parent) {
    this.#catalog = catalog;
    this.#parent = parent;
  }

  /** The Agent tool, unless the agent lacks it or is at the deepest level. */
  tools(): Tool[] {
    const { queue, toolkit } = this.#parent;
    if (!queue || !toolkit.grant.allows('Agent')) return [];
    const types = [...this.#catalog.usable, FORK]
      .filter(({ name }) => this.#mayStart(name))
      .map(({ name, description }) => `- ${name}: ${description}`);
    const description = [PURPOSE, ...types].join('\n');
    return [{ name: 'Agent', description, input, run: (call: Call) => this.#start(call, queue) }];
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

  async #start(call: Call, queue: LimitFunction): Promise<ToolResult> {
    const child = this.#childSpec(call);
    const task = child.fork
      ? `You are the fork. Do only this, and end with a plain message:\n\n${call.prompt}`
      : call.prompt;
    const result = queue(() => this.#parent.runChild(child, task)).then(resultOf, (error) => ({
      text: messageOf(error),
      isError: true,
    }));
    if (!call.run_in_background && (child.fork || !child.definition.background)) {
      this.#children.push(result);
      return result;
    }
    const heading = `The background agent ${call.subagent_type} (${call.description ?? 'no description'}) reports:`;
    this.#children.push(result.then(({ text }) => this.#unread.push(`${heading}\n${text}`)));
    return { text: 'It runs in the background. You will get its report before you finish.' };
  }

  #mayStart(name: string): boolean {
    const agentOf = (given: string) => this.#catalog.find(given) ?? given;
    return this.#parent.toolkit.grant.allowsAgent((listed) => agentOf(listed) === agentOf(name));
  }

  #childSpec({ subagent_type: name, model, effort }: Call): AgentSpec {
    const { spec, toolkit, transcript } = this.#parent;
    if (!this.#mayStart(name)) throw new Error(`You may not delegate to ${name}.`);
    const { budget, signal, depth, definition } = spec;
    const child = { bounds: toolkit.grant.bounds, budget, signal, depth: depth + 1, parent: transcript };
    if (name !== FORK.name) return { ...child, definition: this.#catalog.get(name), model, effort };
    if (spec.fork) throw new Error('A fork cannot fork again.');
    return { ...child, definition, fork: { snapshot: this.#parent.snapshot(), toolkit } };
  }
}

function resultOf({ outcome, usage }: FinishedAgent): ToolResult {
  const end = `\n\n<usage>total_tokens: ${usage.inputTokens + usage.outputTokens}, duration_ms: ${usage.durationMs}</usage>`;
  if ('problem' in outcome) return { text: `${outcome.problem.message}${end}`, isError: true };
  const { text, partial, patch } = outcome.report;
  const notes = [
    partial && '[Partial: it was cut off before it finished.]',
    patch && `[Its changes are saved as ${patch}.]`,
  ];
  return { text: `${[text, ...notes].filter(Boolean).join('\n\n')}${end}` };
}
