/** What every form of the report says about findings and claims, whatever its markup. */

import { isOpen } from '../core/result/finding-state.ts';
import type {
  AuditResult,
  ClaimResult,
  Counterexample,
  Decision,
  Finding,
  FindingState,
  ProbeRun,
  Result,
  Verdict,
} from '../core/result/result.ts';
import { count } from './figures.ts';

const VERDICT_ORDER: Verdict[] = ['REFUTED', 'INCONCLUSIVE', 'CONFIRMED'];
const STATE_ORDER: FindingState[] = ['open', 'fixed', 'intended', 'note'];

export function worstFirst(claims: ClaimResult[]): ClaimResult[] {
  return claims.toSorted((a, b) => VERDICT_ORDER.indexOf(a.verdict) - VERDICT_ORDER.indexOf(b.verdict));
}

export function openFirst(findings: Finding[]): Finding[] {
  return findings.toSorted((a, b) => STATE_ORDER.indexOf(a.state) - STATE_ORDER.indexOf(b.state));
}

export function openFindings(result: Result | AuditResult): Finding[] {
  return partsOf(result).flatMap(({ findings }) => findings.filter(isOpen));
}

/** The comment and the terminal mention a fix only in the run that finds it. */
export function isNews({ state, previousState }: Finding): boolean {
  return state !== 'fixed' || previousState !== 'fixed';
}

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
export function partsOf(result: Result | AuditResult): Decision[] {
  return result.kind === 'audit' ? [ownPart(result), ...result.claims] : [result];
}

/** A decision's summary, without the paragraphs that are shown with its findings. */
export function ownSummary({ summary, findings }: Decision): string {
  return findings
    .reduce((rest, finding) => rest.replace(`\n\n${finding.summary}\n\n`, '\n\n'), `\n\n${summary}\n\n`)
    .trim();
}

/** The quotes behind a decision, unless they are those of its first open finding. */
export function ownEvidence({ evidence, findings }: Decision): Decision['evidence'] {
  return findings.some(isOpen) ? [] : evidence;
}

/** Why an earlier run's finding is still open, or no longer is. Empty for a new finding. The text is untrusted. */
export function whyInState({ acceptedBy, resolution = '' }: Finding): string {
  return acceptedBy ? `\`${acceptedBy.by}\` accepted it: ${acceptedBy.reason}` : resolution;
}

export const WHO_MAY_ACCEPT = 'someone with write access';

/** The comment that accepts one of these findings. */
export function acceptCommand(findings: Finding[]): string {
  return `/refuter intended ${findings.length === 1 ? findings[0]?.id : 'ID'} reason`;
}

export function notesSentence(result: Result | AuditResult): string {
  const total = partsOf(result).flatMap(({ notes }) => notes).length;
  if (total === 0) return '';
  return `\`report.html\` also has ${count(total, 'note')}, which ${total === 1 ? 'does' : 'do'} not block.`;
}

/** The failing case, as far as the verifier gave it. Each value is code. */
export function caseValues({ input, expected, actual }: Counterexample): [label: string, code: string][] {
  return Object.entries({ Input: input, Expected: expected, Actual: actual }).flatMap(([label, value]) =>
    value?.trim() ? [[label, value.trim()]] : [],
  );
}

export function outcome({ exitCode }: ProbeRun): string {
  return exitCode === 0 ? 'passes' : `fails (exit ${exitCode})`;
}

/** Such as "passes on base, fails (exit 1) on head". */
export function outcomes({ base, head }: Counterexample): string {
  return base ? `${outcome(base)} on base, ${outcome(head)} on head` : outcome(head);
}
