import pLimit from 'p-limit';
import type { AgentUsage, FinalMessage } from '../core/result/result.ts';
import type { Sides } from '../sandbox/checkout.ts';
import { Agent, runToEnd } from './agent.ts';
import type { AgentSpec } from './agent-spec.ts';
import type { Budget } from './budget.ts';
import { NO_ROLE, type PermissionBounds } from './definitions/grant.ts';
import { reportEnding } from './endings.ts';
import type { JournalFolder } from './transcript.ts';
import type { Model } from './model/model.ts';
import type { AgentOutcome, Conversation, Role } from './role.ts';
import type { AgentConfig, AgentServices } from './services.ts';

interface RuntimeOptions {
  config: AgentConfig;
  model: Model;
  sides: Sides;
  budget: Budget;
  journals: JournalFolder;
  /** The signal's reason is an `Unfinished`. The deadline is in epoch milliseconds. */
  clock: { signal: AbortSignal; deadline: number };
}

/**
 * Starts agents, each in a fresh context. An agent that is unknown or broken is a `UsageError`. Whatever goes wrong once
 * it has started is a value.
 */
export class Runtime {
  readonly #services: AgentServices;
  readonly #budget: Budget;
  readonly #signal: AbortSignal;

  constructor({ config, model, sides, budget, journals, clock: { signal, deadline } }: RuntimeOptions) {
    const { maxAgentDepth: depth, maxConcurrentAgents: atOnce } = config.settings;
    this.#budget = budget;
    this.#signal = signal;
    this.#services = {
      config,
      modelAccess: { model, deadline, delegatedRequests: pLimit(atOnce) },
      sides,
      journals,
      childQueues: Array.from({ length: depth - 1 }, () => pLimit(atOnce)),
    };
  }

  /** Starts an agent in a role, which ends with the role's report. */
  start<Input, Report>(name: string, role: Role<Input, Report>, options?: { budget?: Budget }): Conversation<Report> {
    const bounds = { ...NO_ROLE, side: role.side, access: role.access, mayEdit: false };
    return new Agent(this.#services, { ...this.#specFor(name, bounds, options?.budget), role }, () =>
      reportEnding(role.report),
    );
  }

  /** Runs an agent with no role, which ends with a plain message. */
  async run(name: string, task: string, options?: { budget?: Budget }): Promise<AgentOutcome<FinalMessage>> {
    return (await runToEnd(this.#services, this.#specFor(name, NO_ROLE, options?.budget), task)).outcome;
  }

  /** Every agent so far, delegated ones included, in the order of starting. */
  usage(): AgentUsage[] {
    return this.#services.journals.usage.map((entry) => ({ ...entry }));
  }

  #specFor(name: string, bounds: PermissionBounds, budget = this.#budget): AgentSpec {
    return { definition: this.#services.config.catalog.get(name), bounds, budget, signal: this.#signal, depth: 1 };
  }
}
