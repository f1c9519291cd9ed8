import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import { Agent, runToEnd } from './agent.ts';
import type { Budget } from './budget.ts';
import { type Bounds, NO_ROLE } from './definitions/grant.ts';
import { reportEnding } from './endings.ts';
import type { FinalMessage } from './final-message.ts';
import type { Launch } from './launch.ts';
import type { Conversation, Outcome, Role } from './role.ts';
import type { Run, RuntimeOptions } from './run.ts';
import type { AgentUsage } from './usage.ts';

/**
 * Starts agents, each in a fresh context. An agent that is unknown or broken is a `UsageError`. Whatever goes wrong once
 * it has started is a value.
 */
export class Runtime {
  readonly #run: Run;

  constructor(options: RuntimeOptions) {
    const { maxAgentDepth: depth, maxConcurrentAgents: atOnce } = options.settings;
    const layers = Array.from({ length: depth - 1 }, () => pLimit(atOnce));
    this.#run = { ...options, id: randomUUID(), usage: [], layers, requests: pLimit(atOnce) };
  }

  /** An agent in a role, which ends with the role's report. */
  start<Input, Report>(name: string, role: Role<Input, Report>, options?: { budget?: Budget }): Conversation<Report> {
    const bounds = { ...NO_ROLE, side: role.side, access: role.access, mayEdit: false };
    return new Agent(this.#run, { ...this.#launch(name, bounds, options?.budget), role }, () =>
      reportEnding(role.report),
    );
  }

  /** An agent as its file has it, which ends with a message. */
  async run(name: string, task: string, options?: { budget?: Budget }): Promise<Outcome<FinalMessage>> {
    return (await runToEnd(this.#run, this.#launch(name, NO_ROLE, options?.budget), task)).outcome;
  }

  /** Every agent so far, delegated ones included, in the order of starting. */
  usage(): AgentUsage[] {
    return this.#run.usage.map((entry) => ({ ...entry }));
  }

  #launch(name: string, bounds: Bounds, budget = this.#run.budget): Launch {
    return { definition: this.#run.catalog.get(name), bounds, budget, signal: this.#run.signal, depth: 1 };
  }
}
