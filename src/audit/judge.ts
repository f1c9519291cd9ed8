import type { Problem } from '../settings/reasons.ts';
import type { SuiteStatus } from '../suite/facts.ts';
import type { Judgement, RefutationReason } from '../verify/result.ts';
import { decide, type Review } from '../verify/verdict.ts';
import type { ClaimResult } from './result.ts';

export interface AuditFindings {
  suite: SuiteStatus;
  claims: ClaimResult[];
  /** What else did not finish: drawing the claims, or a shard. */
  problems: Problem[];
  /** One shard may well be dealt no claim. A whole audit must have one. */
  isShard: boolean;
}

const NO_CLAIMS: Problem = {
  reason: 'unverifiable',
  message: 'There is no claims file, and the README and docs gave no claim. List some in .github/refuter-claims.md.',
};

/** The worst verdict wins, by the same function that judges a change. */
export function judgeAudit({ suite, claims, problems, isShard }: AuditFindings): Judgement {
  const isEmpty = !isShard && claims.length === 0 && problems.length === 0;
  const summary =
    claims.length > 0 ? 'Every claim withstood an attempt to refute it.' : 'This shard was dealt no claim.';
  const reviews = [...claims.flatMap(reviewsOf), ...ending(isEmpty ? [NO_CLAIMS] : problems, summary)];
  const judgement = decide({ suite, reviews, scope: 'full' });
  return suite.kind === 'broken' ? { ...judgement, summary: suite.summary } : judgement;
}

/** A backtest is CONFIRMED when it tried every change, whatever it found. */
export function judgeBacktest(problems: Problem[]): Judgement {
  return decide({ suite: { kind: 'off' }, reviews: ending(problems, 'Every change was tried.'), scope: 'full' });
}

function ending(problems: Problem[], summary: string): Review[] {
  return problems.length > 0 ? problems.map(unfinished) : [{ kind: 'confirmed', summary, evidence: [] }];
}

function reviewsOf(claim: ClaimResult): Review[] {
  const reviews = claim.problems.map(unfinished);
  if (claim.verdict !== 'REFUTED') return reviews;
  const { source, evidence, promise, counterexample } = claim;
  const summary = `The claim at ${source.path}:${source.line} does not hold.`;
  const reason = claim.reason as RefutationReason;
  return [
    ...reviews,
    { kind: 'upheld', refutation: { kind: 'refuted', reason, summary, evidence, promise, counterexample } },
  ];
}

function unfinished(problem: Problem): Review {
  return { kind: 'unfinished', problem };
}
