import pLimit from 'p-limit';
import type { Budget } from '../../agents/budget.ts';
import type { ClaimResult, Problem, StandingClaim } from '../../core/result/result.ts';
import { standingSubject } from '../../verify/change/change.ts';
import type { History } from '../../verify/findings/history.ts';
import { Ledger } from '../../verify/findings/ledger.ts';
import { recheckFindings } from '../../verify/recheck.ts';
import { challengeEach } from '../../verify/roles/challenger.ts';
import { failedReview, reviewStandingClaim, VERIFIERS_AT_ONCE, verifiersOf } from '../../verify/roles/verifiers.ts';
import type { Agents } from '../../verify/run/agents.ts';
import type { Run } from '../../verify/run/run.ts';
import { decide } from '../../verify/verdict.ts';
import type { AuditChecks } from './decide.ts';

/** One claim, with its earlier findings in their new states. */
interface Rechecked {
  ledger: Ledger;
  problems: Problem[];
}

/** Verifies a few claims at a time. Each gets an equal share of the budget left, and returns what it does not spend. */
export async function verifyClaims(
  run: Run,
  agents: Agents,
  claims: StandingClaim[],
  history: History,
): Promise<Pick<AuditChecks, 'claims' | 'dismissed'>> {
  const earlier = await pLimit(1).map(claims, async (claim) => {
    const findings = history.findings.filter(({ standingClaim }) => standingClaim?.claim === claim.claim);
    return { claim, ...(await recheck(run, agents, new Ledger({ ...history, findings }, claim), claim.claim)) };
  });

  let unassignedUsd = agents.budget.remainingUsd;
  const results = await pLimit(VERIFIERS_AT_ONCE).map(earlier, async ({ claim, ...rechecked }, position) => {
    const budget = agents.budget.share(Math.max(unassignedUsd, 0) / (claims.length - position));
    unassignedUsd -= budget.limitUsd;
    const result = await verifyClaim(run, agents, claim, rechecked, budget);
    unassignedUsd += budget.limitUsd - budget.spentUsd;
    run.progress('audit', `Claim ${position + 1} of ${claims.length} is ${result.verdict}: ${claim.claim}`);
    return result;
  });
  return { claims: results, dismissed: earlier.flatMap(({ ledger }) => ledger.dismissed) };
}

/** Rechecks the findings whose claims this audit does not verify, each against the claim that it refuted. */
export async function recheckOthers(
  run: Run,
  agents: Agents,
  history: History,
): Promise<Pick<AuditChecks, 'otherFindings' | 'problems'>> {
  const each = await pLimit(1).map(history.findings, (finding) => {
    const claim = finding.standingClaim?.claim ?? finding.promise ?? '';
    return recheck(run, agents, new Ledger({ ...history, findings: [finding] }, claim), claim);
  });
  return {
    otherFindings: each.flatMap(({ ledger }) => ledger.findings),
    problems: each.flatMap(({ problems }) => problems),
  };
}

async function recheck(run: Run, agents: Agents, ledger: Ledger, claim: string): Promise<Rechecked> {
  const basis = { claim, subject: () => standingSubject(run, claim), isAudit: true };
  const problems = await recheckFindings(run, agents, ledger, ledger.findings, basis);
  problems.push(...(await challengeEach(agents, ledger, ledger.awaitingRuling(ledger.findings), basis)));
  return { ledger, problems };
}

async function verifyClaim(
  run: Run,
  agents: Agents,
  standingClaim: StandingClaim,
  { ledger, problems }: Rechecked,
  budget: Budget,
): Promise<ClaimResult> {
  const review = await agents
    .runtime()
    .then(() => standingSubject(run, standingClaim.claim))
    .then((subject) => reviewStandingClaim(agents, ledger, verifiersOf(run.settings), { subject, budget }))
    .catch(failedReview);
  const decision = decide({
    suite: { kind: 'off' },
    confirmation: review.confirmation,
    problems: [...problems, ...review.problems],
    findings: ledger.findings,
    notes: [...review.notes, ...ledger.notes],
    scope: 'full',
  });
  return { ...standingClaim, ...decision, costUsd: budget.spentUsd };
}
