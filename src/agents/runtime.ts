import pLimit, { type LimitFunction } from 'p-limit';
import type { AgentUsage, FinalMessage } from '../core/result/result.ts';
import type { Secrets } from '../core/secrets.ts';
import type { Environment, Settings } from '../core/settings/settings.ts';
import type { FileTree } from '../git/file-tree.ts';
import type { Sides } from '../sandbox/checkout.ts';
import { Agent, type AgentParts, runToEnd } from './agent.ts';
import { type AgentSpec, modelFor, requestPrefixFor } from './agent-spec.ts';
import type { Budget } from './budget.ts';
import { briefingFor } from './context/briefing.ts';
import { ContextWindow } from './context/context-window.ts';
import { Instructions } from './context/instructions.ts';
import type { Catalog } from './definitions/catalog.ts';
import { Grant, NO_ROLE, type PermissionBounds } from './definitions/grant.ts';
import { Delegation, type FinishedAgent } from './delegation.ts';
import { type Ending, messageEnding, reportEnding } from './endings.ts';
import { AgentHooks } from './hooks.ts';
import type { Model } from './model/model.ts';
import type { ModelChoice } from './model/models.ts';
import { createSender, type SendRequest } from './model/sender.ts';
import { sharingPrefix } from './model/shared-prefix.ts';
import type { AgentOutcome, Conversation, Role } from './role.ts';
import { ToolDispatcher } from './tools/dispatcher.ts';
import { openToolkit, type Toolkit } from './tools/toolkit.ts';
import type { Transcript } from './transcript.ts';

const DEFAULT_MAX_TURNS = 100;

interface RuntimeOptions {
  catalog: Catalog;
  settings: Settings;
  env: Environment;
  secrets: Secrets;
  /** The files that instructions and servers come from. */
  policy: FileTree;
  gitStatus: string;
  model: Model;
  sides: Sides;
  budget: Budget;
  openTranscript(agent: string): Transcript;
  /** Its reason is an `Unfinished`. */
  signal: AbortSignal;
  /** Epoch milliseconds. */
  deadline: number;
}

/**
 * Starts agents, each in a fresh context, and hands each part of an agent what it needs of the run. An agent that is
 * unknown or broken is a `UsageError`. Whatever goes wrong once it has started is a value.
 */
export class Runtime {
  readonly #options: RuntimeOptions;
  readonly #agents: Agent<unknown>[] = [];
  /** The queue for the requests of all delegated agents together. */
  readonly #delegatedRequests: LimitFunction;
  /** One queue for each depth of delegation. In a shared queue, parents that wait for children could fill every slot. */
  readonly #childQueues: LimitFunction[];
  /** The model as the agents that share a briefing reach it. */
  readonly #modelByBriefing = new Map<string, Model>();

  constructor(options: RuntimeOptions) {
    const { maxAgentDepth, maxConcurrentAgents } = options.settings;
    this.#options = options;
    this.#delegatedRequests = pLimit(maxConcurrentAgents);
    this.#childQueues = Array.from({ length: maxAgentDepth - 1 }, () => pLimit(maxConcurrentAgents));
  }

  /** Starts an agent in a role, which ends with the role's report. */
  start<Input, Report>(name: string, role: Role<Input, Report>, options?: { budget?: Budget }): Conversation<Report> {
    const bounds = { ...NO_ROLE, side: role.side, access: role.access, mayEdit: false };
    return this.#newAgent({ ...this.#specFor(name, bounds, options?.budget), role }, () => reportEnding(role.report));
  }

  /** Runs an agent with no role, which ends with a plain message. */
  async run(name: string, task: string): Promise<AgentOutcome<FinalMessage>> {
    return (await this.#runToEnd(this.#specFor(name, NO_ROLE), task)).outcome;
  }

  /** Every agent so far, delegated ones included, in the order of starting. */
  usage(): AgentUsage[] {
    return this.#agents.map((agent) => agent.usage());
  }

  #specFor(name: string, bounds: PermissionBounds, budget = this.#options.budget): AgentSpec {
    const { catalog, signal } = this.#options;
    return { definition: catalog.get(name), bounds, budget, signal, depth: 1 };
  }

  #runToEnd(spec: AgentSpec, task: string): Promise<FinishedAgent> {
    return runToEnd(this.#newAgent(spec, messageEnding), task);
  }

  #newAgent<Report>(spec: AgentSpec, newEnding: () => Ending<Report>): Agent<Report> {
    const { settings, env, secrets, openTranscript } = this.#options;
    const name = spec.fork ? 'fork' : spec.definition.name;
    const model = modelFor(spec, settings, env);
    const transcript = openTranscript(name);
    const agent = new Agent({
      label: { name, model: model.id, costEstimated: !model.known, parent: spec.parent },
      transcript,
      secrets,
      signal: spec.signal,
      newEnding,
      begin: (task, signal) => this.#begin({ ...spec, signal }, model, transcript, task),
    });
    this.#agents.push(agent);
    return agent;
  }

  async #begin(spec: AgentSpec, model: ModelChoice, transcript: Transcript, task: string): Promise<AgentParts> {
    const { catalog, settings, env, secrets, policy, sides, gitStatus } = this.#options;
    const { definition, bounds, fork, role, signal } = spec;
    if (fork) {
      const parts = this.#assemble(spec, model, transcript, fork.toolkit);
      parts.context.answerRest({ text: 'This call belongs to the agent that you were forked from.' });
      parts.context.assign(task);
      return parts;
    }

    const grant = new Grant(definition, bounds, settings.sandbox !== 'none');
    const instructions = definition.omitClaudeMd
      ? null
      : new Instructions(catalog.configFolders, policy, settings.workingDirectory);
    const host = { base: sides.base, policy, env, secrets };
    const toolkit = await openToolkit(grant, sides[bounds.side], instructions, host, signal);
    try {
      const parts = this.#assemble(spec, model, transcript, toolkit);
      const briefing = await briefingFor(definition, instructions, gitStatus, catalog.configFolders, transcript);
      const attached = (await toolkit.tree.attach(role?.attachments ?? [])).map((path) => `Attached: ${path}`);
      for (const text of [...briefing, role?.briefing ?? '']) parts.context.assign(text);
      parts.context.assign([task.trim() ? task : 'Begin.', ...attached].join('\n\n'));
      return { ...parts, ownToolkit: toolkit };
    } catch (error) {
      await toolkit.close();
      throw error;
    }
  }

  #assemble(spec: AgentSpec, model: ModelChoice, transcript: Transcript, toolkit: Toolkit): AgentParts {
    const { catalog, secrets, sides, deadline } = this.#options;
    const { definition, fork, role, budget, signal, depth, parent } = spec;
    const delegation = new Delegation(catalog, {
      spec,
      toolkit,
      transcript: transcript.path,
      queue: this.#childQueues[depth - 1],
      runChild: (child, task) => this.#runToEnd(child, task),
      snapshot: () => context.snapshot(),
    });
    const tools = [...toolkit.tools, ...delegation.tools(), ...(role?.tools ?? [])];

    // A fork is shown its parent's tools, to share its cache. It still cannot call those of the role.
    const shown = role ? [...tools, role.report] : tools;
    const start = fork?.snapshot ?? { prefix: secrets.redactData(requestPrefixFor(spec, model, shown)) };
    transcript.start(start.prefix, parent);
    const limits = { budget, signal, deadline };
    const { send, totals } = createSender(this.#modelFor(role?.briefing), start.prefix, limits, transcript);
    const sendInTurn: SendRequest = (request) => this.#delegatedRequests(send, request);
    const context: ContextWindow = new ContextWindow(start, depth > 1 ? sendInTurn : send, transcript, secrets);

    const hooks = new AgentHooks({ definition, transcript, signal }, catalog.shared.hooks, sides.base);
    const { tree, outputs } = toolkit;
    const dispatcher = new ToolDispatcher(tools, { hooks, transcript, queue: tree.queue, outputs, signal });
    return { context, dispatcher, delegation, hooks, totals, maxTurns: definition.maxTurns ?? DEFAULT_MAX_TURNS };
  }

  #modelFor(briefing: string | undefined): Model {
    if (!briefing) return this.#options.model;
    const shared = this.#modelByBriefing.get(briefing) ?? sharingPrefix(this.#options.model);
    this.#modelByBriefing.set(briefing, shared);
    return shared;
  }
}
