import type { AuditResult, ClaimResult } from '../audit/result.ts';
import type { Judgement } from '../verify/result.ts';

const ORDER = ['REFUTED', 'INCONCLUSIVE', 'CONFIRMED'];

export function worstFirst(claims: ClaimResult[]): ClaimResult[] {
  return claims.toSorted((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict));
}

/** An audit's judgement, less the evidence that it shares with its worst claim and that is shown there. */
export function ownPart(audit: AuditResult): Judgement {
  return { ...audit, evidence: [], promise: null, counterexample: null };
}
