/** Results as they are read back from an output folder or an artifact, whichever release wrote them. */
import * as z from 'zod/v4';
import { migrated } from './migrate.ts';
import { auditResultSchema, backtestResultSchema, resultSchema } from './result.ts';

export const storedChange = resultSchema.transform(migrated);
export const storedBatch = z.discriminatedUnion('kind', [auditResultSchema, backtestResultSchema]).transform(migrated);
export type StoredBatch = z.infer<typeof storedBatch>;
