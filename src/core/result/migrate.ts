/** The first release wrote no findings, no notes and fewer lists of tests. Its result showed one refutation. */
import { findingId } from './finding-id.ts';
import { noFacts } from './no-facts.ts';
import type { AnyResult, Decision, Finding } from './result.ts';

/** A result of any release, as today's would have written it. */
export function migrated<Stored extends AnyResult>(result: Stored): Stored {
  if (result.kind === 'agent') return result;
  if (result.kind === 'backtest') return { ...result, ...withFindings(result, []) };
  const tests = { ...noFacts(null), ...result.tests };
  if (result.kind === 'change') return { ...result, ...withFindings(result, soleFinding(result)), tests };

  const claims = result.claims.map((claim) => {
    const standingClaim = { claim: claim.claim, source: claim.source };
    const { findings, notes } = withFindings(claim, soleFinding(claim));
    return { ...claim, notes, findings: findings.map((finding) => ({ ...finding, standingClaim })) };
  });
  const findings = claims.flatMap((claim) => claim.findings);
  return { ...result, ...withFindings(result, findings), tests, claims };
}

function withFindings(
  { findings, notes }: Partial<Decision>,
  derived: Finding[],
): Pick<Decision, 'findings' | 'notes'> {
  return { findings: findings?.length ? findings : derived, notes: notes ?? [] };
}

function soleFinding({ findings, verdict, reason, summary, evidence, promise, counterexample }: Decision): Finding[] {
  if (findings?.length || verdict !== 'REFUTED' || (!counterexample && !promise)) return [];
  const proof = { evidence, promise, counterexample };
  const probeReason = counterexample?.base?.exitCode === 0 ? 'regression' : 'claim-unmet';
  return [
    {
      id: findingId(proof),
      state: 'open',
      reason: counterexample ? probeReason : 'contradicted',
      // Beside broken tests, the refutation's summary followed the suite's one paragraph.
      summary: reason === 'tests-broken' ? summary.replace(/^.*?\n\n/s, '') : summary,
      ...proof,
    },
  ];
}
