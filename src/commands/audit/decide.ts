import { isOpen } from '../../core/result/finding-state.ts';
import type { ClaimResult, Decision, Finding, Problem } from '../../core/result/result.ts';
import type { SuiteStatus } from '../../suite/facts.ts';
import { decide } from '../../verify/verdict.ts';

export interface AuditChecks {
  suite: SuiteStatus;
  claims: ClaimResult[];
  /** Earlier findings, which may belong to none of `claims`. */
  otherFindings: Finding[];
  /** What else did not finish: drawing the claims, or a shard. */
  problems: Problem[];
  /** One shard may get no claim. A whole audit must have one. */
  isShard: boolean;
}

const NO_CLAIMS: Problem = {
  reason: 'unverifiable',
  message: 'There is no claims file, and the README and docs gave no claim. List some in .github/refuter-claims.md.',
};

/** The worst verdict wins, by the same function that judges a change. */
export function decideAudit({ suite, claims, otherFindings, problems, isShard }: AuditChecks): Decision {
  const isEmpty = !isShard && claims.length === 0 && problems.length === 0;
  const summary =
    claims.length > 0 ? 'Every claim withstood an attempt to refute it.' : 'This shard has no claim to check.';
  const decision = decide({
    suite,
    findings: eachOnce([...claims.flatMap(({ findings }) => findings), ...otherFindings]),
    notes: claims.flatMap(({ notes }) => notes),
    confirmation: { summary, evidence: [] },
    problems: [...claims.flatMap((claim) => claim.problems), ...(isEmpty ? [NO_CLAIMS] : problems)],
    scope: 'full',
  });
  if (suite.kind === 'broken') return { ...decision, summary: suite.summary };
  return { ...decision, summary: refutedClaim(decision, claims) ?? decision.summary };
}

/** A backtest is CONFIRMED when it tried every change, whatever it found. */
export function decideBacktest(problems: Problem[]): Decision {
  const confirmation = { summary: 'Every change was tried.', evidence: [] };
  return decide({ suite: { kind: 'off' }, findings: [], notes: [], confirmation, problems, scope: 'full' });
}

/** One probe may refute two claims, and is then listed once. */
function eachOnce(findings: Finding[]): Finding[] {
  const byId = new Map<string, Finding>();
  for (const finding of findings) {
    const kept = byId.get(finding.id);
    if (!kept || (isOpen(finding) && !isOpen(kept))) byId.set(finding.id, finding);
  }
  return [...byId.values()];
}

function refutedClaim({ findings }: Decision, claims: ClaimResult[]): string | undefined {
  const first = findings.find(isOpen);
  if (!first) return undefined;
  const { source } = claims.find((claim) => claim.findings.includes(first)) ?? {};
  return source
    ? `The claim at ${source.path}:${source.line} does not hold.`
    : 'A finding of an earlier audit is still open.';
}
