import { isOpen } from '../../core/result/finding-state.ts';
import type { Checks, ClaimResult, Decision, Finding, Problem } from '../../core/result/result.ts';
import { decide, strongestFirst } from '../../verify/verdict.ts';

export interface AuditChecks {
  suite: Checks['suite'];
  claims: ClaimResult[];
  /** Earlier findings, which may belong to none of `claims`. */
  otherFindings: Finding[];
  /** What else did not finish: drawing the claims, or a shard. */
  problems: Problem[];
  /** The ids of faults that were recorded, and then overturned or merged. */
  dismissed: string[];
  /** One shard may get no claim. A whole audit must have one. */
  isShard: boolean;
}

const NO_CLAIMS: Problem = {
  reason: 'unverifiable',
  message: 'There is no claims file, and the README and docs gave no claim. List some in .github/refuter-claims.md.',
};

/** The worst verdict wins, by the same function that judges a change. */
export function decideAudit(audit: AuditChecks): Decision & { checks: Checks } {
  const { suite, claims, otherFindings, problems, dismissed, isShard } = audit;
  const isEmpty = !isShard && claims.length === 0 && problems.length === 0;
  const summary =
    claims.length > 0 ? 'Every claim withstood an attempt to refute it.' : 'This shard has no claim to check.';
  const findings = eachOnce([...claims.flatMap(({ findings }) => findings), ...otherFindings]);
  const checks = {
    suite,
    confirmation: { summary, evidence: [] },
    problems: [...claims.flatMap((claim) => claim.problems), ...(isEmpty ? [NO_CLAIMS] : problems)],
    dismissed: dismissed.filter((id) => !findings.some((finding) => finding.id === id)),
  };
  const decision = decide({ ...checks, findings, notes: claims.flatMap(({ notes }) => notes), scope: 'full' });
  const headline = suite.kind === 'broken' ? suite.summary : refutedClaim(decision, claims);
  return { ...decision, summary: headline ?? decision.summary, checks };
}

/** A backtest is CONFIRMED when it tried every change, whatever it found. */
export function decideBacktest(problems: Problem[]): Decision {
  const confirmation = { summary: 'Every change was tried.', evidence: [] };
  return decide({ suite: { kind: 'off' }, findings: [], notes: [], confirmation, problems, scope: 'full' });
}

/** One probe may refute two claims, and is then listed once. */
function eachOnce(findings: Finding[]): Finding[] {
  return findings
    .toSorted(strongestFirst)
    .filter(({ id }, index, sorted) => index === sorted.findIndex((other) => other.id === id));
}

function refutedClaim({ findings }: Decision, claims: ClaimResult[]): string | undefined {
  const first = findings.find(isOpen);
  if (!first) return undefined;
  const { source } = claims.find((claim) => claim.findings.includes(first)) ?? {};
  return source
    ? `The claim at ${source.path}:${source.line} does not hold.`
    : 'A finding of an earlier audit is still open.';
}
