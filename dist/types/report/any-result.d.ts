import type { AuditResult, BacktestResult } from '../audit/result.ts';
import type { AgentResult, Result } from '../verify/result.ts';
export type AnyResult = Result | AgentResult | AuditResult | BacktestResult;
