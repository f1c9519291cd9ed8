import type { AuditResult, Decision, Result } from '../core/result/result.ts';

/** An audit's decision without the findings and notes that are shown under its claims. */
export function ownPart(audit: AuditResult): Decision {
  const ids = new Set(audit.claims.flatMap(({ findings }) => findings.map(({ id }) => id)));
  const notes = new Set(audit.claims.flatMap(({ notes }) => notes.map(({ summary }) => summary)));
  return {
    ...audit,
    summary: ownSummary(audit),
    evidence: [],
    findings: audit.findings.filter(({ id }) => !ids.has(id)),
    notes: audit.notes.filter(({ summary }) => !notes.has(summary)),
  };
}

/** The decisions in a result. No two of them share a finding or a note. */
export function decisionsIn(result: Result | AuditResult): Decision[] {
  return result.kind === 'audit' ? [ownPart(result), ...result.claims] : [result];
}

/** A decision's summary, without the paragraphs that are shown with its findings. */
export function ownSummary({ summary, findings }: Decision): string {
  return findings
    .reduce((rest, finding) => rest.replace(`\n\n${finding.summary}\n\n`, '\n\n'), `\n\n${summary}\n\n`)
    .trim();
}
