import { setMaxListeners } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, Unfinished } from '../settings/errors.ts';
import type { Problem } from '../settings/reasons.ts';
import { briefingFor } from './briefing/briefing.ts';
import { Instructions } from './briefing/instructions.ts';
import { clip, roughTokens } from './clip.ts';
import { Context } from './context.ts';
import { Delegation, type Finished } from './delegation.ts';
import { type Ending, messageEnding } from './endings.ts';
import { type Equipment, equip } from './equipment.ts';
import { Hooks } from './hooks.ts';
import { Journal } from './journal.ts';
import { type Launch, modelFor, setupFor } from './launch.ts';
import { loop, type Parts } from './loop.ts';
import type { Conversation, Outcome } from './role.ts';
import type { Run } from './run.ts';
import { Toolbox } from './toolbox.ts';
import type { ToolShape } from './tools/schema.ts';

const DEFAULT_MAX_TURNS = 100;
const LONGEST_MESSAGE = 20_000;

/** One agent from start to end: puts its parts together, runs the loop, and turns any failure into a value. */
export class Agent<Report> implements Conversation<Report> {
  readonly #run: Run;
  readonly #launch: Launch;
  readonly #newEnding: () => Ending<Report>;
  readonly #closing = new AbortController();
  journal: Journal | undefined;
  #equipment: Equipment | undefined;
  #parts: Parts | undefined;
  #outcome = 'finished';

  constructor(run: Run, launch: Launch, newEnding: () => Ending<Report>) {
    const signal = AbortSignal.any([launch.signal, this.#closing.signal]);
    setMaxListeners(0, signal);
    this.#run = run;
    this.#launch = { ...launch, signal };
    this.#newEnding = newEnding;
  }

  get #name(): string {
    return this.#launch.fork ? 'fork' : this.#launch.definition.name;
  }

  async ask(message: string): Promise<Outcome<Report>> {
    try {
      const ending = this.#newEnding();
      const isFirst = !this.#parts;
      this.#parts ??= await this.#assemble(ending.tool);
      const { context } = this.#parts;
      const paths = (isFirst && (await this.#equipment?.workspace.attach(this.#launch.role?.attachments ?? []))) || [];
      context.assign([message.trim() ? message : 'Begin.', ...paths.map((path) => `Attached: ${path}`)].join('\n\n'));
      const report = await loop(this.#parts, ending);
      context.answerRest({ text: 'Received.' });
      this.#countAsLeft(ending.tool ? context.lastCalls : context.lastText);
      this.#outcome = 'finished';
      return { report };
    } catch (error) {
      return { problem: this.fail(error) };
    }
  }

  fail(error: unknown): Problem {
    const { signal } = this.#launch;
    const cause = signal.aborted ? signal.reason : error;
    const reason = cause instanceof Unfinished ? cause.reason : 'error';
    const message = this.#run.secrets.redact(`${this.#name} did not finish. ${messageOf(cause)}`);
    this.#outcome = `${reason}: ${message}`;
    return { reason, message };
  }

  /** Saves what it changed in its worktree, and gives the patch's path in the output folder. */
  async savePatch(): Promise<string | undefined> {
    const changes = this.#launch.fork ? null : await this.#equipment?.workspace.changes();
    if (!changes) return undefined;
    const path = `patches/${this.journal?.id}.patch`;
    await mkdir(join(this.#run.out, 'patches'), { recursive: true });
    // Latin-1 maps bytes to characters one to one, so files in any encoding survive.
    await writeFile(join(this.#run.out, path), this.#run.secrets.redact(changes.toString('latin1')), 'latin1');
    return path;
  }

  async close(): Promise<void> {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort(new Unfinished('error', 'The agent that started it has ended.'));
    await this.#parts?.delegation.awaitReports();
    this.#parts?.context.recordUnsent();
    this.journal?.write({ type: 'end', outcome: this.#outcome });
    if (!this.#launch.fork) await this.#equipment?.close();
  }

  async #assemble(reportTool: ToolShape | undefined): Promise<Parts> {
    const [run, launch] = [this.#run, this.#launch];
    const { definition, fork, role, signal, parent } = launch;
    signal.throwIfAborted();
    const model = modelFor(launch, run);
    const journal = new Journal(run, { name: this.#name, model, budget: launch.budget, parent });
    this.journal = journal;
    const instructions = definition.omitClaudeMd ? null : new Instructions(run);
    const equipment = fork?.equipment ?? (await equip(run, launch, instructions));
    this.#equipment = equipment;

    const delegation = new Delegation(run, {
      launch,
      equipment,
      transcript: journal.usage.transcript,
      snapshot: () => context.snapshot(),
      runChild: (child, task) => runToEnd(run, child, task),
    });
    const tools = [...equipment.tools, ...delegation.tools(), ...(role?.tools ?? [])];
    // A fork is shown its parent's tools, to share its cache. Its toolbox still lacks those of the role.
    const start = fork?.snapshot ?? { setup: setupFor(launch, run, [...tools, ...(reportTool ? [reportTool] : [])]) };
    const context: Context = new Context(run, launch, journal, start);
    const { system, tools: shown } = start.setup;
    journal.write({
      type: 'start',
      schema: 1,
      agent: this.#name,
      model: model.id,
      tools: shown.map(({ name }) => name),
      system,
      parent,
    });
    if (fork) context.answerRest({ text: 'This call belongs to the agent that you were forked from.' });
    else for (const text of await briefingFor(definition, run, instructions, journal)) context.assign(text);

    const hooks = new Hooks(run, launch, journal);
    const toolbox = new Toolbox(tools, { hooks, journal, workspace: equipment.workspace, signal });
    return { context, toolbox, delegation, hooks, maxTurns: definition.maxTurns ?? DEFAULT_MAX_TURNS };
  }

  #countAsLeft(report: unknown): void {
    const usage = this.journal?.usage;
    if (usage) usage.tokensBehindGate = Math.max(0, usage.tokensBehindGate - roughTokens(report));
  }
}

/** Runs an agent that has no role, and caps its final message. */
export async function runToEnd(run: Run, launch: Launch, task: string): Promise<Finished> {
  const agent = new Agent(run, launch, messageEnding);
  let outcome = await agent.ask(task);
  try {
    const patch = await agent.savePatch();
    if ('report' in outcome) {
      const text = clip(run.secrets.redact(outcome.report.text), LONGEST_MESSAGE);
      outcome = { report: { ...outcome.report, text, ...(patch && { patch }) } };
    } else if (patch) {
      outcome.problem.message += ` What it had changed is in ${patch}.`;
    }
  } catch (error) {
    if ('report' in outcome) outcome = { problem: agent.fail(error) };
  }
  await agent.close();
  return { outcome, usage: agent.journal?.usage };
}
