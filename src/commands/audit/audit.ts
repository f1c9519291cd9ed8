import { UsageError } from '../../core/errors.ts';
import type { AuditResult, StandingClaim } from '../../core/result/result.ts';
import { SETTINGS } from '../../core/settings/schema.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { FileTree } from '../../git/file-tree.ts';
import { notRun, type SuiteOutcome } from '../../suite/facts.ts';
import { readStandingClaims } from '../../verify/change/standing-claims.ts';
import { type History, NO_HISTORY, withSafeStore } from '../../verify/findings/history.ts';
import { requireRoles } from '../../verify/roles/verifiers.ts';
import { type Agents, loadAgents } from '../../verify/run/agents.ts';
import type { Caller } from '../../verify/run/caller.ts';
import { type Run, withRun } from '../../verify/run/run.ts';
import type { Target } from '../../verify/run/target.ts';
import { checkSuite } from '../../verify/suite-check.ts';
import { passes } from '../../verify/verdict.ts';
import { type AuditChecks, decideAudit } from './decide.ts';
import { drawClaims } from './drawn-claims.ts';
import { keptInFolder } from './kept-faults.ts';
import { shareOf } from './shard.ts';
import { recheckOthers, verifyClaims } from './verify-claims.ts';

const LEFT_TO_FIRST_SHARD: SuiteOutcome = notRun({ kind: 'off' });

/** Tries to refute each standing claim about one commit, while its suite runs once. */
export function runAudit(caller: Caller, target: Target, history = NO_HISTORY): Promise<AuditResult> {
  return withRun(caller, target, async (run) => {
    const { settings, revisions } = run;
    const { shard } = settings;
    const [agents, written] = await Promise.all([
      loadAgents(run, caller.agentOptions),
      writtenClaims(run.policy, settings.claimsFile),
    ]);
    requireRoles(agents.catalog, settings);

    const [suite, checks] = await Promise.all([
      isFirstShard(run.settings) ? checkSuite(run, agents, null) : LEFT_TO_FIRST_SHARD,
      checkClaims(
        run,
        agents,
        written,
        withSafeStore(shard ? keptInFolder(history, run.out, shard.index) : history, run.secrets),
      ),
    ]);
    const decision = decideAudit({ suite: suite.status, ...checks, isShard: shard !== undefined });

    return caller.secrets.redactData<AuditResult>({
      schema: 1,
      kind: 'audit',
      ...decision,
      passed: passes(decision, settings, caller.signal?.aborted),
      head: revisions.head,
      uncommitted: revisions.uncommitted,
      tests: suite.facts,
      claims: checks.claims,
      shard,
      ...agents.usage(),
    });
  });
}

/** An audit that is not split is its own first shard. */
function isFirstShard({ shard }: Settings): boolean {
  return (shard?.index ?? 1) === 1;
}

/** Null when there is no claims file, and none was asked for by name. */
async function writtenClaims(policy: FileTree, claimsFile: string): Promise<StandingClaim[] | null> {
  const claims = await readStandingClaims(policy, claimsFile);
  if (claims?.length === 0) {
    throw new UsageError(`${claimsFile} holds no claims. Write each as a list item, on a line that starts with "- ".`);
  }
  if (claims || claimsFile === SETTINGS.claimsFile.default) return claims;
  throw new UsageError(`There is no file ${claimsFile}. Give claims-file as a path from the repository's root.`);
}

async function checkClaims(
  run: Run,
  agents: Agents,
  written: StandingClaim[] | null,
  history: History,
): Promise<Omit<AuditChecks, 'suite' | 'isShard'>> {
  const own = written ? { claims: shareOf(written, run.settings.shard), problems: [] } : await drawClaims(run, agents);

  // A finding is replayed even if its claim has since been reworded, deleted, or not drawn again.
  const audited = new Set((written ?? own.claims).map(({ claim }) => claim));
  const unclaimed = history.findings.filter(({ standingClaim }) => !audited.has(standingClaim?.claim ?? ''));
  const others = await recheckOthers(run, agents, {
    ...history,
    findings: isFirstShard(run.settings) ? unclaimed : [],
  });

  const verified = await verifyClaims(run, agents, own.claims, history);
  return { ...verified, ...others, problems: [...own.problems, ...others.problems] };
}
