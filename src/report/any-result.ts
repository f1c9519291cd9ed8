import type { AuditResult, BacktestResult } from '../commands/audit/result.ts';
import type { AgentResult, Decision, Result } from '../core/result/result.ts';
import { withFindings } from '../core/result/stored.ts';
import { noFacts } from '../suite/facts.ts';

export type AnyResult = Result | AgentResult | AuditResult | BacktestResult;

/** A stored result may be older than `findings`, `notes` and some lists of tests. This fills them in. */
export function withAllFields<Stored extends AnyResult>(result: Stored): Stored {
  if (result.kind === 'agent' || result.kind === 'backtest') return result;
  const tests = { ...noFacts(null), ...result.tests };
  if (result.kind === 'change') return { ...result, ...findingsAndNotes(result), tests };
  const { findings = [], notes = [] } = result;
  const claims = result.claims.map((claim) => ({ ...claim, ...findingsAndNotes(claim) }));
  return { ...result, findings, notes, tests, claims };
}

function findingsAndNotes(decision: Decision): Pick<Decision, 'findings' | 'notes'> {
  return { findings: withFindings(decision).findings, notes: decision.notes ?? [] };
}
