import pLimit from 'p-limit';
import type { Budget } from '../../agents/budget.ts';
import type { ClaimResult, StandingClaim } from '../../core/result/result.ts';
import { standingSubject } from '../../verify/change/change.ts';
import type { History } from '../../verify/findings/history.ts';
import { mergeFindings, type Rechecked, recheckFindings } from '../../verify/findings/recheck.ts';
import { reviewStandingClaim, VERIFIERS_AT_ONCE } from '../../verify/roles/review-change.ts';
import type { Agents } from '../../verify/run/agents.ts';
import type { Run } from '../../verify/run/run.ts';
import { decide, inStep } from '../../verify/verdict.ts';

/** Verifies a few claims at a time. Each gets an equal share of the budget left, and returns what it does not spend. */
export async function verifyClaims(
  run: Run,
  agents: Agents,
  claims: StandingClaim[],
  history: History,
): Promise<ClaimResult[]> {
  const earlier = await pLimit(1).map(claims, async (claim) => {
    const findings = history.findings.filter(({ standingClaim }) => standingClaim?.claim === claim.claim);
    return { claim, rechecked: await recheck(run, agents, claim.claim, { ...history, findings }) };
  });

  let unassignedUsd = agents.budget.remainingUsd;
  return pLimit(VERIFIERS_AT_ONCE).map(earlier, async ({ claim, rechecked }, position) => {
    const budget = agents.budget.share(Math.max(unassignedUsd, 0) / (claims.length - position));
    unassignedUsd -= budget.limitUsd;
    const result = await verifyClaim(run, agents, claim, { rechecked, accepted: history.accepted, budget });
    unassignedUsd += budget.limitUsd - budget.spentUsd;
    run.progress('audit', `Claim ${position + 1} of ${claims.length} is ${result.verdict}: ${claim.claim}`);
    return result;
  });
}

/** Rechecks the findings whose claims this audit does not verify, each against the claim that it refuted. */
export async function recheckOthers(run: Run, agents: Agents, history: History): Promise<Rechecked> {
  const each = await pLimit(1).map(history.findings, (finding) =>
    recheck(run, agents, finding.standingClaim?.claim ?? finding.promise ?? '', { ...history, findings: [finding] }),
  );
  return { findings: each.flatMap(({ findings }) => findings), problems: each.flatMap(({ problems }) => problems) };
}

async function recheck(run: Run, agents: Agents, claim: string, history: History): Promise<Rechecked> {
  const present = { claim, subject: () => standingSubject(run, claim), isAudit: true };
  const { findings, problems } = await recheckFindings(run, agents, history, present);
  return { findings, problems: inStep('history', problems) };
}

async function verifyClaim(
  run: Run,
  agents: Agents,
  standingClaim: StandingClaim,
  { rechecked, accepted, budget }: { rechecked: Rechecked; accepted: History['accepted']; budget: Budget },
): Promise<ClaimResult> {
  const { claim } = standingClaim;
  const review = await reviewStandingClaim(run, agents, claim, { budget, known: rechecked.findings });
  const findings = mergeFindings(rechecked.findings, review.findings, { claim, accepted });
  const decision = decide({
    ...review,
    suite: { kind: 'off' },
    findings: findings.map((finding) => ({ ...finding, standingClaim })),
    problems: [...rechecked.problems, ...review.problems],
    scope: 'full',
  });
  return { ...standingClaim, ...decision, costUsd: budget.spentUsd };
}
