import { Budget } from '../../agents/budget.ts';
import { type Catalog, loadCatalog } from '../../agents/definitions/catalog.ts';
import { connectModel } from '../../agents/model/connect.ts';
import type { AgentOutcome, Role } from '../../agents/role.ts';
import { Runtime } from '../../agents/runtime.ts';
import { transcriptsIn } from '../../agents/transcript.ts';
import { Unfinished } from '../../core/errors.ts';
import type { RunUsage } from '../../core/result/result.ts';
import { Probes } from '../roles/probe-tool.ts';
import type { AgentOptions } from './caller.ts';
import type { Run } from './run.ts';
import type { Target } from './target.ts';

const NO_MODEL_ADVICE = 'Set ANTHROPIC_API_KEY, or tolerate "no-model" to gate on the suite alone.';
const STATUS_CHARACTERS = 2000;

/** A run's agents: who they are, what they may spend, and what they used. */
export interface Agents {
  catalog: Catalog;
  budget: Budget;
  hasModel: boolean;
  /** Throws `Unfinished` when there is no model, or no sandbox for the tools. */
  runtime(): Promise<Runtime>;
  /** Gives a fresh agent one task. Throws as `runtime` does. */
  ask<Input, Report>(
    name: string,
    role: Role<Input, Report>,
    task: string,
    budget?: Budget,
  ): Promise<AgentOutcome<Report>>;
  /** A Probe tool for one agent. */
  probesFor(name: string, hasBase: boolean): Probes;
  usage(): RunUsage;
}

export async function loadAgents(run: Run, options: AgentOptions = {}): Promise<Agents> {
  const { settings, env, secrets, policy, out, signal, deadline } = run;
  const { identityToken, userAgents: user = false, noModelAdvice: advice = NO_MODEL_ADVICE } = options;
  const [catalog, model, gitStatus] = await Promise.all([
    loadCatalog({ policy, settings, env, user }),
    connectModel({ settings, env, secrets, identityToken }),
    gitStatusOf(run),
  ]);
  const budget = new Budget(settings.maxCost);
  let runtime: Runtime | undefined;

  const agents: Agents = {
    catalog,
    budget,
    hasModel: model !== null,
    async runtime() {
      if (!model) throw new Unfinished('no-model', `There is no key for the model, so no agent ran. ${advice}`);
      const { sides } = await run.ready;
      runtime ??= new Runtime({
        catalog,
        settings,
        env,
        secrets,
        policy,
        gitStatus,
        model,
        sides,
        budget,
        openTranscript: transcriptsIn(out, secrets, run.progress),
        signal,
        deadline,
      });
      return runtime;
    },
    async ask(name, role, task, share) {
      const agent = (await agents.runtime()).start(name, role, { budget: share });
      return agent.ask(task).finally(() => agent.close());
    },
    probesFor: (name, hasBase) => new Probes(run, name, hasBase),
    usage() {
      const usages = runtime?.usage() ?? [];
      return {
        agents: usages,
        costUsd: budget.spentUsd,
        costEstimated: usages.some(({ costEstimated }) => costEstimated),
        startedAt: new Date(run.startedAt).toISOString(),
        durationMs: Date.now() - run.startedAt,
        sandbox: settings.sandbox,
      };
    },
  };
  return agents;
}

async function gitStatusOf({ repository, revisions }: Pick<Target, 'repository' | 'revisions'>): Promise<string> {
  if (revisions.policy) return `HEAD detached at ${revisions.head}\nnothing to commit, working tree clean`;
  return (await repository.workspace.status()).slice(0, STATUS_CHARACTERS);
}
