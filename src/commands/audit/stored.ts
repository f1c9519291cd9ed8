/** An audit's or a backtest's results as they are read back from disk: by a backtest that resumes, and by a merge. */
import { readFile } from 'node:fs/promises';
import * as z from 'zod/v4';
import {
  storedCommit,
  storedDecision,
  storedPlace,
  storedRun,
  storedScope,
  storedTests,
  withFindings,
} from '../../core/result/stored.ts';
import type { AuditResult, BacktestResult } from './result.ts';

const batch = storedRun.extend({
  shard: z.object({ index: z.int().min(1), count: z.int().min(1).max(256) }).optional(),
});

const claim = storedDecision
  .extend({ claim: z.string(), source: storedPlace, costUsd: z.number() })
  .transform(withFindings)
  .transform((stored) => {
    const standingClaim = { claim: stored.claim, source: stored.source };
    return { ...stored, findings: stored.findings.map((finding) => ({ ...finding, standingClaim })) };
  });

const audit = batch
  .extend({ kind: z.literal('audit'), uncommitted: z.boolean(), tests: storedTests, claims: z.array(claim) })
  .transform((stored) => ({
    ...stored,
    findings: stored.findings ?? stored.claims.flatMap(({ findings }) => findings),
  }));

const row = storedDecision.pick({ verdict: true, reason: true, reasons: true }).extend({
  commit: storedCommit,
  subject: z.string(),
  blocked: z.boolean(),
  costUsd: z.number(),
  durationMs: z.number(),
  // A merge copies this folder, so it must lead nowhere else.
  folder: z.string().regex(/^changes\/[\da-f]{40,64}$/),
});

const backtest = batch
  .extend({ kind: z.literal('backtest'), scope: storedScope, changes: z.array(row) })
  .transform(withFindings);

/** A backtest's figures are worked out afresh from its rows. */
export type StoredBatch = AuditResult | Omit<BacktestResult, 'figures'>;

export const storedBatch: z.ZodType<StoredBatch> = z.union([audit, backtest]);

/** Null when the file is missing, cut short, or something else. */
export function readStored<Value>(file: string, schema: z.ZodType<Value>): Promise<Value | null> {
  return readFile(file)
    .then((bytes) => schema.parse(JSON.parse(new TextDecoder().decode(bytes))))
    .catch(() => null);
}
