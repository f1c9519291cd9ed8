import { noFacts } from '../../core/result/no-facts.ts';
import type { AuditResult, BacktestResult, Finding, Problem, RunUsage } from '../../core/result/result.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { type History, NO_HISTORY } from '../../verify/findings/history.ts';
import { carriedOver } from '../../verify/findings/ledger.ts';
import type { Caller } from '../../verify/run/caller.ts';
import { type Run, withRun } from '../../verify/run/run.ts';
import type { Target } from '../../verify/run/target.ts';
import { checksOf, passes } from '../../verify/verdict.ts';
import { decideAudit, decideBacktest } from './decide.ts';
import { tabulate } from './figures.ts';
import { faultsOfKilledShards } from './kept-faults.ts';
import { gathered } from './shard.ts';
import { copyRunFiles, findShards, foldersIn, type ShardFolder } from './shard-folders.ts';

const NOT_REPLAYED = 'No shard replayed it. Check that every shard finished, and that their jobs have "issues: read".';

/** Joins the shards of one audit or backtest into the result that one machine would have given. */
export async function mergeShards(
  caller: Caller,
  target: Target,
  shardsDir: string,
  history?: History,
): Promise<AuditResult | BacktestResult> {
  const shards = await findShards(shardsDir, caller.out);
  const kept = await faultsOfKilledShards(
    await foldersIn(shardsDir),
    shards.map(({ index }) => index),
  );
  return withRun(caller, target, async (run) => {
    const results = shards.map(({ result }) => result);
    const problems = [...missing(shards), ...results.flatMap((result) => result.problems)];
    const backtests = results.filter((result) => result.kind === 'backtest');
    const audits = results.filter((result) => result.kind === 'audit');
    const merged =
      backtests.length > 0
        ? mergeBacktests(backtests, problems, run.settings)
        : mergeAudits(audits, kept, problems, history);
    return caller.secrets.redactData({
      schema: 1,
      ...merged,
      passed: passes(merged, run.settings),
      head: results[0]?.head ?? run.revisions.head,
      ...(await mergeUsage(shards, run)),
    });
  });
}

function missing(shards: ShardFolder[]): Problem[] {
  const remedy = 'Check that every job of the matrix finished, and that its artifact was downloaded.';
  const count = shards[0]?.count;
  if (!count) return [{ reason: 'error', message: `No shard's result was found. ${remedy}` }];
  const absent = Array.from({ length: count }, (_, position) => position + 1)
    .filter((index) => !shards.some((shard) => shard.index === index))
    .map((index) => `${index}/${count}`);
  const message = `The result of shard ${absent.join(', ')} is missing or unreadable. ${remedy}`;
  return absent.length > 0 ? [{ reason: 'error', message }] : [];
}

function mergeAudits(audits: AuditResult[], kept: Finding[], problems: Problem[], history: History = NO_HISTORY) {
  const tested = audits.find(({ shard }) => shard?.index === 1);
  const suite = tested ? checksOf(tested).suite : { kind: 'intact' as const };
  const claims = gathered(audits.map((audit) => audit.claims));
  const dismissed = audits.flatMap((audit) => checksOf(audit).dismissed ?? []);
  const reported = audits.flatMap(({ findings }) => findings);
  const findings = history.findings
    .filter(({ id }) => !reported.some((finding) => finding.id === id))
    .map((finding) => ({ ...finding, resolution: NOT_REPLAYED }));
  const otherFindings = [...reported, ...kept, ...carriedOver({ ...history, findings })];
  return {
    kind: 'audit' as const,
    ...decideAudit({ suite, claims, otherFindings, problems, dismissed, isShard: false }),
    uncommitted: audits.some(({ uncommitted }) => uncommitted),
    tests: tested?.tests ?? noFacts(null),
    claims,
  };
}

function mergeBacktests(backtests: Omit<BacktestResult, 'figures'>[], problems: Problem[], settings: Settings) {
  return {
    kind: 'backtest' as const,
    ...decideBacktest(problems),
    scope: backtests.every(({ scope }) => scope === 'full') ? ('full' as const) : ('tests-only' as const),
    ...tabulate(gathered(backtests.map(({ changes }) => changes)), settings),
  };
}

/** The time runs from the first shard's start to the last one's end. */
async function mergeUsage(shards: ShardFolder[], run: Pick<Run, 'startedAt' | 'out'>): Promise<RunUsage> {
  const results = shards.map(({ result }) => result);
  const start = Math.min(run.startedAt, ...results.map(({ startedAt }) => Date.parse(startedAt)));
  const end = Math.max(start, ...results.map(({ startedAt, durationMs }) => Date.parse(startedAt) + durationMs));
  return {
    agents: (await Promise.all(shards.map((shard) => copyRunFiles(shard, run.out)))).flat(),
    costUsd: results.reduce((sum, { costUsd }) => sum + costUsd, 0),
    costEstimated: results.some(({ costEstimated }) => costEstimated),
    startedAt: new Date(start).toISOString(),
    durationMs: end - start,
    sandbox: results.some(({ sandbox }) => sandbox === 'none') ? 'none' : 'bubblewrap',
  };
}
