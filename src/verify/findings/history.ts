import pLimit from 'p-limit';
import * as z from 'zod/v4';
import { checksSchema, type Finding, noteSchema, type Override, testFactsSchema } from '../../core/result/result.ts';
import type { Secrets } from '../../core/secrets.ts';

/** What earlier runs have proved, and where this one leaves its own proofs for the next. */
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

/** With the findings, all that it takes to decide again. */
export type FinishedVerdict = z.infer<typeof finishedVerdictSchema>;
export const finishedVerdictSchema = z.object({
  fingerprint: z.string(),
  startedAt: z.string(),
  runUrl: z.string().optional(),
  checks: checksSchema,
  notes: z.array(noteSchema),
  tests: testFactsSchema,
});

/** Its store gets one write at a time, and no secret. A write may fail, since the result holds the same findings. */
export function withSafeStore(history: History, secrets: Secrets): History {
  const inTurn = pLimit(1);
  return { ...history, keep: (findings) => inTurn(() => history.keep?.(secrets.redactData(findings))).catch(() => {}) };
}
