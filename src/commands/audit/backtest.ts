import { join } from 'node:path';
import type { InconclusiveReason } from '../../core/reasons.ts';
import type { AgentUsage, BacktestResult, Problem, Result } from '../../core/result/result.ts';
import { movedAgents } from '../../core/result/stored.ts';
import { type Agents, loadAgents } from '../../verify/run/agents.ts';
import type { Caller } from '../../verify/run/caller.ts';
import { type Run, withRun } from '../../verify/run/run.ts';
import type { Target } from '../../verify/run/target.ts';
import { passes } from '../../verify/verdict.ts';
import { verifyChange } from '../../verify/verify-change.ts';
import { Attempts, changeFolder } from './attempts.ts';
import { decideBacktest } from './decide.ts';
import { tabulate, type VerifiedRow } from './figures.ts';
import { lastChanges, type MergedChange } from './merged-changes.ts';
import { shareOf } from './shard.ts';

/** These reasons say nothing about the change itself, so a change that ends with one is tried again later. */
const SETBACKS: InconclusiveReason[] = ['budget', 'model-error', 'no-sandbox'];
const CANCELLED: Problem = { reason: 'error', message: 'The backtest was cancelled. Run it again to go on.' };
const SPENT: Problem = { reason: 'budget', message: 'The budget is spent. Raise max-cost, and run it again to go on.' };

/** Verifies the last merged changes one by one, under today's policy, and goes on from where an earlier run ended. */
export function runBacktest(caller: Caller, target: Target): Promise<BacktestResult> {
  return withRun(caller, target, async (run) => {
    const { settings, revisions } = run;
    const agents = await loadAgents(run, caller.agentOptions);
    const { rows, usages, problems } = await tryAll(caller, run, agents);
    const decision = decideBacktest(problems);

    return caller.secrets.redactData<BacktestResult>({
      schema: 1,
      kind: 'backtest',
      ...decision,
      passed: passes(decision, settings, caller.signal?.aborted),
      head: revisions.head,
      scope: scopeOf(agents),
      ...tabulate(rows, settings),
      shard: settings.shard,
      ...agents.usage(),
      agents: usages,
      costEstimated: usages.some(({ costEstimated }) => costEstimated),
    });
  });
}

const scopeOf = ({ hasModel }: Agents): Result['scope'] => (hasModel ? 'full' : 'tests-only');

async function tryAll(caller: Caller, run: Run, agents: Agents) {
  const { budget } = agents;
  const changes = shareOf(await lastChanges(run), run.settings.shard);
  const attempts = new Attempts(run, scopeOf(agents));
  for (const { commit } of changes) budget.spend((await attempts.of(commit)).costUsd);

  const rows: VerifiedRow[] = [];
  const usages: AgentUsage[] = [];
  const problems: Problem[] = [];

  /** A problem says why the change is left for a later run. */
  async function attempt(change: MergedChange, label: string): Promise<Result | Problem> {
    if (caller.signal?.aborted) return CANCELLED;
    const obstacle = budget.remainingUsd > 0 ? problems.find(({ reason }) => reason === 'no-sandbox') : SPENT;
    if (obstacle) return obstacle;
    const result = await verifyMerged(caller, run, agents, change, label);
    budget.spend(result.costUsd);
    const setback = setbackIn(result, caller.signal);
    await attempts.add(change.commit, result, !setback);
    return setback ?? result;
  }

  for (const [position, change] of changes.entries()) {
    const { commit, subject } = change;
    const label = `${position + 1}/${changes.length} ${commit.slice(0, 7)}`;
    const kept = (await attempts.of(commit)).result;
    const result = kept ?? (await attempt(change, label));
    if (!('verdict' in result)) {
      problems.push(result);
      continue;
    }
    const { verdict, reason, reasons, costUsd, durationMs } = result;
    const folder = changeFolder(commit);
    run.progress(label, `${verdict} (${reason})${kept ? ', from an earlier run' : ''}: ${subject}`);
    rows.push({ commit, subject, verdict, reason, reasons, costUsd, durationMs, folder });
    usages.push(...movedAgents(result.agents, (transcript) => `${folder}/${transcript}`));
  }
  return { rows, usages, problems };
}

function setbackIn({ verdict, problems }: Result, signal?: AbortSignal): Problem | undefined {
  if (verdict !== 'INCONCLUSIVE') return undefined;
  if (signal?.aborted) return CANCELLED;
  const setback = problems.find(({ reason }) => SETBACKS.includes(reason));
  return setback?.reason === 'budget' ? SPENT : setback;
}

function verifyMerged(caller: Caller, run: Run, agents: Agents, change: MergedChange, label: string): Promise<Result> {
  const { repository, settings, revisions } = run;
  const out = join(run.out, changeFolder(change.commit));
  return verifyChange(
    { ...caller, out, onProgress: ({ source, text }) => run.progress(`${label} ${source}`, text) },
    {
      repository,
      revisions: { base: change.base, head: change.commit, policy: revisions.policy, uncommitted: false },
      // A workflow's reports are of today's commit, and of none of these.
      settings: { ...settings, claim: undefined, headReports: [], maxCost: agents.budget.remainingUsd },
      // With setup switched off, the workspace's dependencies are the only ones to be had.
      bareSides: settings.setupCommand !== 'none',
    },
    { description: change.description, scope: scopeOf(agents) },
  );
}
