import { Unfinished } from '../settings/errors.ts';
import { Budget } from '../subagent/budget.ts';
import { type Catalog, loadCatalog } from '../subagent/definitions/catalog.ts';
import { connectModel } from '../subagent/model/connect.ts';
import { Runtime } from '../subagent/runtime.ts';
import type { Account } from './result.ts';
import type { Run } from './run.ts';

const NO_MODEL_ADVICE = 'Set ANTHROPIC_API_KEY, or tolerate "no-model" to gate on the suite alone.';
const STATUS_CHARACTERS = 2000;

/** A run's agents: who they are, what they may spend, and what they used. */
export interface Crew {
  catalog: Catalog;
  budget: Budget;
  hasModel: boolean;
  /** Throws `Unfinished` when there is no model, or no sandbox for the tools. */
  runtime(): Promise<Runtime>;
  account(): Account;
}

export async function assembleCrew(run: Run): Promise<Crew> {
  const { request, settings, policy: project, out, signal, deadline } = run;
  const { env, secrets, identityToken, userAgents: user = false } = request;
  const [catalog, model, gitStatus] = await Promise.all([
    loadCatalog({ project, settings, env, user }),
    connectModel({ settings, env, secrets, identityToken }),
    gitStatusOf(run),
  ]);
  const budget = new Budget(settings.maxCost);
  let runtime: Runtime | undefined;

  return {
    catalog,
    budget,
    hasModel: model !== null,
    async runtime() {
      const advice = request.noModelAdvice ?? NO_MODEL_ADVICE;
      if (!model) throw new Unfinished('no-model', `There is no key for the model, so no agent ran. ${advice}`);
      const { sides } = await run.ready;
      runtime ??= new Runtime({
        ...{ model, catalog, budget, settings, env, secrets, project, sides, gitStatus, out, signal, deadline },
        onProgress: ({ source, text }) => run.progress(source, text),
      });
      return runtime;
    },
    account() {
      const agents = runtime?.usage() ?? [];
      return {
        agents,
        costUsd: budget.spentUsd,
        costEstimated: agents.some(({ costEstimated }) => costEstimated),
        startedAt: new Date(run.startedAt).toISOString(),
        durationMs: Date.now() - run.startedAt,
        sandbox: settings.sandbox,
      };
    },
  };
}

async function gitStatusOf({ repository, revisions }: Run): Promise<string> {
  if (revisions.policy) return `HEAD detached at ${revisions.head}\nnothing to commit, working tree clean`;
  return (await repository.workspace.status()).slice(0, STATUS_CHARACTERS);
}
