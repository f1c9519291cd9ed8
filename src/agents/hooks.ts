import { resolve } from 'node:path';
import type { ToolUseBlock } from '@anthropic-ai/sdk/resources/messages';
import * as z from 'zod/v4';
import { messageOf, Unfinished } from '../core/errors.ts';
import { excerpt } from '../core/truncate.ts';
import type { Checkout, Side } from '../sandbox/checkout.ts';
import type { AgentDefinition } from './definitions/definition.ts';
import { parseRule } from './definitions/grant.ts';
import type { Hook } from './definitions/hooks.ts';
import type { ToolResult } from './role.ts';
import { mayRun } from './tools/shell.ts';
import type { Transcript } from './transcript.ts';

type Event = 'PreToolUse' | 'PostToolUse' | 'SubagentStop';

const FIX_IT = 'If that is wrong, fix or remove the hook.';

const words = z.string().optional().catch(undefined);
const outputSchema = z.object({
  continue: z.unknown().optional(),
  stopReason: words,
  decision: words,
  reason: words,
  hookSpecificOutput: z
    .object({
      permissionDecision: words,
      permissionDecisionReason: words,
      additionalContext: words,
      updatedInput: z.looseObject({}).nullish(),
    })
    .nullish(),
});

/** What one hook had to say. */
interface Answer {
  objection?: string;
  /** Why it could not decide. */
  failure?: string;
  context?: string;
  input?: object | null;
  /** Set when it ends the agent. */
  stopReason?: string;
}

interface HookedAgent {
  definition: AgentDefinition;
  transcript: Transcript;
  signal: AbortSignal;
}

/** One agent's command hooks. They run on base's tree with a blank home, where the change cannot reach them. */
export class AgentHooks {
  readonly #agent: HookedAgent;
  readonly #hooks: Hook[];
  readonly #baseSide: Side;
  /** The hooks that have blocked the agent, each with its last reason. */
  readonly #blocks = new Map<Hook, { times: number; reason: string }>();
  #base: Promise<Checkout> | undefined;
  #stopWasBlocked = false;

  constructor(agent: HookedAgent, shared: Hook[], base: Side) {
    this.#agent = agent;
    this.#baseSide = base;
    const own = agent.definition.hooks.map((hook) =>
      hook.event === 'Stop' ? { ...hook, event: 'SubagentStop', matches: () => true } : hook,
    );
    this.#hooks = [...shared, ...own];
  }

  /** A sentence for each hook that has blocked the agent, since that may be why it could not finish. */
  describeBlocks(): string[] {
    return [...this.#blocks].map(([hook, { times, reason }]) => {
      const count = times === 1 ? 'once' : `${times} times`;
      return `The ${labelOf(hook)} blocked the agent ${count} (${excerpt(reason, 200)}). ${FIX_IT}`;
    });
  }

  async aroundCall(call: ToolUseBlock, run: (input: unknown) => Promise<ToolResult>): Promise<ToolResult> {
    const fields = { tool_name: call.name, tool_input: call.input, tool_use_id: call.id };
    const remarks: (string | undefined)[] = [];
    for (const hook of this.#watching('PreToolUse', call)) {
      const { objection, failure, context, input } = await this.#ask(hook, fields);
      // Unlike in Claude Code, a hook that fails blocks the call, because nobody is watching who could notice the failure.
      const reason = objection ?? failure;
      if (reason) {
        this.#countBlock(hook, reason);
        return { text: `A PreToolUse hook blocked this call: ${reason}`, isError: true };
      }
      fields.tool_input = input ?? fields.tool_input;
      remarks.push(context);
    }
    const result = await run(fields.tool_input);
    for (const hook of result.isError ? [] : this.#watching('PostToolUse', call)) {
      const response = call.name === 'Bash' ? { stdout: result.text, stderr: '', interrupted: false } : result.text;
      const { objection, context } = await this.#ask(hook, { ...fields, tool_response: response });
      remarks.push(objection, context);
    }
    const said = remarks.flatMap((text) => (text ? `A hook says: ${text}` : []));
    return { ...result, text: [result.text, ...said].join('\n\n') };
  }

  /** Why the agent must go on, or an empty text. */
  async beforeStop(lastMessage: string): Promise<string> {
    for (const hook of this.#matching('SubagentStop', this.#agent.definition.name)) {
      const { objection } = await this.#ask(hook, {
        stop_hook_active: this.#stopWasBlocked,
        agent_transcript_path: this.#agent.transcript.hostPath,
        last_assistant_message: lastMessage,
      });
      if (!objection) continue;
      this.#stopWasBlocked = true;
      this.#countBlock(hook, objection);
      return `A SubagentStop hook says that you cannot finish yet: ${objection}`;
    }
    return '';
  }

  #countBlock(hook: Hook, reason: string): void {
    this.#blocks.set(hook, { times: (this.#blocks.get(hook)?.times ?? 0) + 1, reason });
  }

  #matching(event: Event, name: string): Hook[] {
    return this.#hooks.filter((hook) => hook.event === event && hook.matches(name));
  }

  #watching(event: Event, { name, input }: ToolUseBlock): Hook[] {
    return this.#matching(event, name).filter(({ condition = name }) => {
      const { tool, scope } = parseRule(condition);
      // Rules on paths are not evaluated, so its hook sees every call to that tool.
      return tool === name && (!scope || name !== 'Bash' || mayRun(String(Object(input).command), scope));
    });
  }

  async #ask(hook: Hook, fields: Record<string, unknown>): Promise<Answer> {
    if (hook.background) {
      this.#startInBackground(hook, { ...fields });
      return {};
    }
    const answer = await this.#execute(hook, fields);
    this.#record(hook, answer.objection ? `objected: ${answer.objection}` : (answer.failure ?? 'passed'));
    if (!answer.stopReason) return answer;
    throw new Unfinished('error', `The ${labelOf(hook)} stopped it (${answer.stopReason}). ${FIX_IT}`);
  }

  /** Nothing waits for it, so it is ended with the agent if it is still running. */
  #startInBackground(hook: Hook, fields: Record<string, unknown>): void {
    this.#record(hook, 'started in the background');
    this.#execute(hook, fields)
      .then(({ failure }) => failure ?? 'finished', messageOf)
      .then((outcome) => this.#agent.signal.aborted || this.#record(hook, outcome))
      // If the transcript cannot be written, the agent's own next entry reports that.
      .catch(() => {});
  }

  #record(hook: Hook, outcome: string): void {
    this.#agent.transcript.write({ type: 'note', text: `${hook.event} hook ${hook.command ?? hook.type}: ${outcome}` });
  }

  async #execute({ event, type, command, timeoutMs }: Hook, fields: Record<string, unknown>): Promise<Answer> {
    if (!command) return { failure: `hooks of type "${type}" cannot run here` };
    const { definition, transcript, signal } = this.#agent;
    this.#base ??= this.#baseSide.readOnly({ blankHome: true });
    const base = await this.#base;
    const stdin = JSON.stringify({
      session_id: transcript.runId,
      transcript_path: transcript.hostPath,
      cwd: base.root,
      permission_mode: definition.permissionMode ?? 'default',
      hook_event_name: event,
      agent_id: transcript.id,
      agent_type: definition.name,
      ...fields,
      tool_input: withAbsolutePath(fields.tool_input, base.root),
    });
    const env = { CLAUDE_PROJECT_DIR: base.root };
    const { exitCode, stopped, stdout, stderr } = await base.run(command, { stdin, env, timeoutMs, signal });
    if (stopped) return { failure: stopped === 'timeout' ? 'it timed out' : `it passed the limit on ${stopped}` };
    if (exitCode === 2) return { objection: stderr.trim() || 'it gave no reason' };
    const answer = readOutput(stdout);
    return exitCode === 0 ? answer : { ...answer, failure: `it exited with ${exitCode}. ${stderr}`.trim() };
  }
}

function labelOf({ event, command, type }: Hook): string {
  return `${event} hook "${excerpt(command ?? type, 200)}"`;
}

/** Hooks are written for Claude Code, whose paths are always absolute. */
function withAbsolutePath(input: unknown, root: string): unknown {
  const path = (input as { file_path?: unknown } | undefined)?.file_path;
  return typeof path === 'string' ? { ...(input as object), file_path: resolve(root, path) } : input;
}

function readOutput(stdout: string): Answer {
  if (!stdout.trimStart().startsWith('{')) return {};
  let output: z.output<typeof outputSchema>;
  try {
    output = outputSchema.parse(JSON.parse(stdout));
  } catch {
    return { failure: 'it printed JSON that cannot be read' };
  }
  if (output.continue === false) return { stopReason: output.stopReason || 'it gave no reason' };
  const { permissionDecision, permissionDecisionReason, additionalContext, updatedInput } =
    output.hookSpecificOutput ?? {};
  // `ask` and `defer` wait for a person, and there is none.
  const objects = output.decision === 'block' || (permissionDecision ?? 'allow') !== 'allow';
  const objection = objects ? permissionDecisionReason || output.reason || 'it gave no reason' : undefined;
  return { objection, context: additionalContext, input: updatedInput };
}
