import type { Finding, Override, Result } from '../../core/result/result.ts';

/** What earlier runs on the same pull request have proved. */
export interface History {
  findings: Finding[];
  /** The writers who have accepted a finding, by its id. */
  accepted: Record<string, Override>;
  /** The last verdict on this very commit, if every step of it finished. */
  verdict?: FinishedVerdict;
  /** Stores faults that have just replayed, so that they outlast a run that is killed before it ends. */
  keep?(findings: Finding[]): Promise<void>;
}

export const NO_HISTORY: History = { findings: [], accepted: {} };

/** With the findings, all that it takes to give a verdict again. */
export interface FinishedVerdict
  extends Pick<Result, 'startedAt' | 'verdict' | 'reason' | 'summary' | 'evidence' | 'notes' | 'tests'> {
  fingerprint: string;
  runUrl?: string;
}
