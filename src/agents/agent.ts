import { setMaxListeners } from 'node:events';
import { problemOf, Unfinished } from '../core/errors.ts';
import type { Problem } from '../core/result/result.ts';
import { excerpt } from '../core/truncate.ts';
import { type AgentSpec, modelFor, requestPrefixFor } from './agent-spec.ts';
import { briefingFor } from './context/briefing.ts';
import { ContextWindow, type SendRequest } from './context/context-window.ts';
import { Delegation, type FinishedAgent } from './delegation.ts';
import { ToolDispatcher } from './tools/dispatcher.ts';
import { type Ending, messageEnding } from './endings.ts';
import { AgentHooks } from './hooks.ts';
import type { Journal } from './transcript.ts';
import { type LoopParts, loop } from './loop.ts';
import type { AgentOutcome, Conversation } from './role.ts';
import type { AgentServices } from './services.ts';
import { openToolkit, type Toolkit } from './tools/toolkit.ts';

const DEFAULT_MAX_TURNS = 100;
const LONGEST_MESSAGE = 20_000;

/** One agent from start to end. Its failures are returned as problems, and never thrown. */
export class Agent<Report> implements Conversation<Report> {
  readonly journal: Journal;
  readonly #services: AgentServices;
  readonly #spec: AgentSpec;
  readonly #newEnding: () => Ending<Report>;
  readonly #closing = new AbortController();
  /** Unset in a fork, which only borrows its parent's. */
  #toolkit: Toolkit | undefined;
  #parts: LoopParts | undefined;
  #problem: Problem | undefined;

  constructor(services: AgentServices, spec: AgentSpec, newEnding: () => Ending<Report>) {
    const signal = AbortSignal.any([spec.signal, this.#closing.signal]);
    setMaxListeners(0, signal);
    this.#services = services;
    this.#spec = { ...spec, signal };
    this.#newEnding = newEnding;
    const { fork, definition, budget, parent } = spec;
    const name = fork ? 'fork' : definition.name;
    this.journal = services.journals.open({ name, model: modelFor(spec, services.config), budget, parent });
  }

  async ask(message: string): Promise<AgentOutcome<Report>> {
    try {
      if (this.#parts) this.#parts.context.assign(message);
      else this.#parts = await this.#begin(message);
      const { context } = this.#parts;
      const report = await loop(this.#parts, this.#newEnding());
      context.answerRest({ text: 'Received.' });
      this.journal.countReport(this.#spec.role ? context.lastCalls : context.lastText);
      return { report };
    } catch (error) {
      return this.fail(error);
    }
  }

  fail(error: unknown): { problem: Problem } {
    const { signal } = this.#spec;
    const { reason, message } = problemOf(signal.aborted ? signal.reason : error);
    const sentences = [
      `${this.journal.usage.name} did not finish.`,
      message,
      ...(this.#parts?.hooks.describeBlocks() ?? []),
    ];
    this.#problem = { reason, message: this.#services.config.secrets.redact(sentences.join(' ')) };
    return { problem: this.#problem };
  }

  /** Saves what it changed in its worktree, if anything, and gives the patch's path in the output folder. */
  async savePatch(): Promise<string | undefined> {
    const changes = await this.#toolkit?.tree.changes();
    return changes ? this.journal.savePatch(changes) : undefined;
  }

  async close(): Promise<void> {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort(new Unfinished('error', 'The agent that started it has ended.'));
    await this.#parts?.delegation.awaitReports();
    await this.#toolkit?.close();
    this.#parts?.context.recordUnsent();
    this.journal.write({
      type: 'end',
      outcome: this.#problem ? `${this.#problem.reason}: ${this.#problem.message}` : 'finished',
    });
  }

  async #begin(task: string): Promise<LoopParts> {
    const spec = this.#spec;
    spec.signal.throwIfAborted();
    const toolkit = spec.fork?.toolkit ?? (await openToolkit(spec, this.#services.config, this.#services.sides));
    if (!spec.fork) this.#toolkit = toolkit;
    const parts = await this.#assemble(toolkit);
    const paths = await toolkit.tree.attach(spec.role?.attachments ?? []);
    parts.context.assign([task.trim() ? task : 'Begin.', ...paths.map((path) => `Attached: ${path}`)].join('\n\n'));
    return parts;
  }

  /** Puts together what the loop needs, and fills the context with all that comes before the task. */
  async #assemble(toolkit: Toolkit): Promise<LoopParts> {
    const { config, sides, journals, childQueues } = this.#services;
    const { definition, fork, role, signal, depth } = this.#spec;
    const { journal } = this;
    const delegation = new Delegation(config, {
      spec: this.#spec,
      toolkit,
      transcript: journal.usage.transcript,
      queue: childQueues[depth - 1],
      runChild: (child, task) => runToEnd(this.#services, child, task),
      snapshot: () => context.snapshot(),
    });
    const tools = [...toolkit.tools, ...delegation.tools(), ...(role?.tools ?? [])];

    // A fork is shown its parent's tools, to share its cache. It still cannot call those of the role.
    const start = fork?.snapshot ?? {
      prefix: requestPrefixFor(this.#spec, config, role ? [...tools, role.report] : tools),
    };
    const context: ContextWindow = new ContextWindow(
      start,
      this.#sender(start.prefix.cacheTtl),
      journal,
      config.secrets,
    );
    journal.start(start.prefix);
    if (fork) context.answerRest({ text: 'This call belongs to the agent that you were forked from.' });
    else for (const text of await briefingFor(definition, config, toolkit.instructions, journal)) context.assign(text);

    const hooks = new AgentHooks(
      { definition, journal, runId: journals.runId, signal },
      config.catalog.shared.hooks,
      sides.base,
    );
    const dispatcher = new ToolDispatcher(tools, { hooks, journal, tree: toolkit.tree, signal });
    return { context, dispatcher, delegation, hooks, maxTurns: definition.maxTurns ?? DEFAULT_MAX_TURNS };
  }

  /** Sends requests, and charges them to this agent's budget. */
  #sender(cacheTtl?: '5m' | '1h'): SendRequest {
    const { model, deadline, delegatedRequests } = this.#services.modelAccess;
    const send: SendRequest = (request) =>
      model.send(request, {
        signal: this.#spec.signal,
        deadline,
        beforeAttempt: () => this.journal.checkBudget(),
        onUsage: (usage) => this.journal.charge(usage, cacheTtl),
        onRetry: (text) => this.journal.note(text),
      });
    return this.#spec.depth > 1 ? (request) => delegatedRequests(send, request) : send;
  }
}

/** Runs an agent that has no role, and caps its final message. */
export async function runToEnd(services: AgentServices, spec: AgentSpec, task: string): Promise<FinishedAgent> {
  const agent = new Agent(services, spec, messageEnding);
  let outcome = await agent.ask(task);
  try {
    const patch = await agent.savePatch();
    if ('report' in outcome) {
      const text = excerpt(services.config.secrets.redact(outcome.report.text), LONGEST_MESSAGE);
      outcome = { report: { ...outcome.report, text, ...(patch && { patch }) } };
    } else if (patch) {
      outcome.problem.message += ` What it had changed is in ${patch}.`;
    }
  } catch (error) {
    if ('report' in outcome) outcome = agent.fail(error);
  }
  await agent.close();
  return { outcome, usage: agent.journal.usage };
}
