import { join, resolve } from 'node:path';
import type { ToolUseBlock } from '@anthropic-ai/sdk/resources/messages';
import * as z from 'zod/v4';
import type { Checkout } from '../sandbox/checkout.ts';
import { Unfinished } from '../settings/errors.ts';
import { parseRule } from './definitions/grant.ts';
import type { Hook } from './definitions/hook-schema.ts';
import type { Journal } from './journal.ts';
import type { Launch } from './launch.ts';
import type { ToolResult } from './role.ts';
import type { Run } from './run.ts';
import { mayRun } from './tools/shell.ts';

type Event = 'PreToolUse' | 'PostToolUse' | 'SubagentStop';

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
}

/** One agent's command hooks. They run on base's tree with a blank home, where the change cannot reach them. */
export class Hooks {
  readonly #run: Run;
  readonly #launch: Launch;
  readonly #journal: Journal;
  readonly #hooks: Hook[];
  #base: Promise<Checkout> | undefined;
  #stopWasBlocked = false;

  constructor(run: Run, launch: Launch, journal: Journal) {
    this.#run = run;
    this.#launch = launch;
    this.#journal = journal;
    const own = launch.definition.hooks.map((hook) =>
      hook.event === 'Stop' ? { ...hook, event: 'SubagentStop', matches: () => true } : hook,
    );
    this.#hooks = [...run.catalog.shared.hooks, ...own];
  }

  async aroundCall(call: ToolUseBlock, run: (input: unknown) => Promise<ToolResult>): Promise<ToolResult> {
    const fields = { tool_name: call.name, tool_input: call.input, tool_use_id: call.id };
    const remarks: (string | undefined)[] = [];
    for (const hook of this.#watching('PreToolUse', call)) {
      const { objection, failure, context, input } = await this.#ask(hook, fields);
      // Unlike in Claude Code, a guard that fails is a guard that says no: nobody is here to see it fail.
      if (objection ?? failure)
        return { text: `A PreToolUse hook blocked this call: ${objection ?? failure}`, isError: true };
      fields.tool_input = input ?? fields.tool_input;
      remarks.push(context);
    }
    const result = await run(fields.tool_input);
    for (const hook of result.isError ? [] : this.#watching('PostToolUse', call)) {
      const response = call.name === 'Bash' ? { stdout: result.text, stderr: '', interrupted: false } : result.text;
      const { objection, context } = await this.#ask(hook, { ...fields, tool_response: response });
      remarks.push(objection, context);
    }
    return {
      ...result,
      text: [result.text, ...remarks.flatMap((text) => (text ? `A hook says: ${text}` : []))].join('\n\n'),
    };
  }

  /** Why the agent must go on, or an empty text. */
  async beforeStop(lastMessage: string): Promise<string> {
    for (const hook of this.#matching('SubagentStop', this.#launch.definition.name)) {
      const { objection } = await this.#ask(hook, {
        stop_hook_active: this.#stopWasBlocked,
        agent_transcript_path: this.#transcript,
        last_assistant_message: lastMessage,
      });
      if (!objection) continue;
      this.#stopWasBlocked = true;
      return `A SubagentStop hook says that you cannot finish yet: ${objection}`;
    }
    return '';
  }

  get #transcript(): string {
    return join(this.#run.out, this.#journal.usage.transcript);
  }

  #matching(event: Event, name: string): Hook[] {
    return this.#hooks.filter((hook) => hook.event === event && hook.matches(name));
  }

  #watching(event: Event, { name, input }: ToolUseBlock): Hook[] {
    return this.#matching(event, name).filter(({ condition = name }) => {
      const { tool, scope } = parseRule(condition);
      // A rule on paths is not judged, so its hook sees every call to that tool.
      return tool === name && (!scope || name !== 'Bash' || mayRun(String(Object(input).command), scope));
    });
  }

  async #ask(hook: Hook, fields: Record<string, unknown>): Promise<Answer> {
    const answer = await this.#execute(hook, fields);
    const outcome = answer.objection ? `objected: ${answer.objection}` : (answer.failure ?? 'passed');
    this.#journal.write({ type: 'note', text: `${hook.event} hook ${hook.command ?? hook.type}: ${outcome}` });
    return answer;
  }

  async #execute({ event, type, command, timeoutMs }: Hook, fields: Record<string, unknown>): Promise<Answer> {
    if (!command) return { failure: `hooks of type "${type}" cannot run here` };
    const { definition, signal } = this.#launch;
    this.#base ??= this.#run.sides.base.readOnly({ blankHome: true });
    const base = await this.#base;
    const stdin = JSON.stringify({
      session_id: this.#run.id,
      transcript_path: this.#transcript,
      cwd: base.root,
      permission_mode: definition.permissionMode ?? 'default',
      hook_event_name: event,
      agent_id: this.#journal.id,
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
  if (output.continue === false)
    throw new Unfinished('error', `A hook stopped it: ${output.stopReason ?? 'no reason given'}`);
  const { permissionDecision, permissionDecisionReason, additionalContext, updatedInput } =
    output.hookSpecificOutput ?? {};
  // `ask` and `defer` wait for a person, and there is none.
  const objects = output.decision === 'block' || (permissionDecision ?? 'allow') !== 'allow';
  const objection = objects ? permissionDecisionReason || output.reason || 'it gave no reason' : undefined;
  return { objection, context: additionalContext, input: updatedInput };
}
