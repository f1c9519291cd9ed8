import type { ToolUseBlock } from '@anthropic-ai/sdk/resources/messages';
import type { LimitFunction } from 'p-limit';
import { messageOf, Unfinished } from '../../core/errors.ts';
import type { AgentHooks } from '../hooks.ts';
import type { Activity, Tool, ToolResult } from '../role.ts';
import type { Transcript } from '../transcript.ts';
import type { LongOutputs } from './long-outputs.ts';
import { parseInput } from './schema.ts';

interface DispatcherOptions {
  hooks: AgentHooks;
  transcript: Transcript;
  /** The queue of the tree that the tools work in. */
  queue: LimitFunction;
  outputs: LongOutputs;
  signal: AbortSignal;
}

/** Runs a model's tool calls. A tool that it was not given never runs, whatever the model was shown. */
export class ToolDispatcher {
  readonly activity: Activity = { succeeded: 0, failed: 0, tools: [], hookBlocks: [] };
  readonly #tools: Map<string, Tool>;
  readonly #options: DispatcherOptions;

  constructor(tools: Tool[], options: DispatcherOptions) {
    this.#tools = new Map(tools.map((tool) => [tool.name, tool]));
    this.#options = options;
  }

  async call(call: ToolUseBlock): Promise<ToolResult> {
    const { hooks, queue, signal } = this.#options;
    const name = call.name === 'Task' ? 'Agent' : call.name;
    const attempt = () => this.#attempt({ ...call, name });
    // A fork shares its parent's tree, so the parent must not hold that while it waits.
    const result = await (name === 'Agent' ? attempt() : queue(attempt)).catch((error) => {
      signal.throwIfAborted();
      if (error instanceof Unfinished) throw error;
      return { text: messageOf(error), isError: true };
    });
    this.activity.hookBlocks = hooks.describeBlocks();
    this.activity[result.isError ? 'failed' : 'succeeded']++;
    return result;
  }

  async #attempt(call: ToolUseBlock): Promise<ToolResult> {
    const { hooks, transcript, outputs, signal } = this.#options;
    signal.throwIfAborted();
    const tool = this.#tools.get(call.name);
    const names = [...this.#tools.keys()].join(', ') || 'no tools';
    if (!tool) throw new Error(`${call.name} is not available to you. You have: ${names}.`);
    const firstText = Object.values(call.input ?? {}).find((value) => typeof value === 'string');
    transcript.progress(`${call.name} ${firstText ?? ''}`);
    return hooks.aroundCall(call, async (input) => {
      const parsed = parseInput(tool.input, input);
      if ('fault' in parsed) throw new Error(parsed.fault);
      this.activity.tools = [...new Set([...this.activity.tools, call.name])];
      const result = await tool.run(parsed.input, signal);
      return this.#tools.has('Read') ? outputs.keep(result) : result;
    });
  }
}
