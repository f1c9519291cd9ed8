import * as z from 'zod/v4';
import { type Cache, cacheKey } from '../../core/cache.ts';
import { findingSchema } from '../../core/result/result.ts';
import type { Workspace } from '../../git/workspace.ts';

/** The last verification in this working tree. */
const lastStop = z.object({
  session: z.string(),
  branch: z.string().nullish(),
  base: z.string(),
  policy: z.string().optional(),
  /** The id of the tree that was judged. Null if another try might judge it otherwise. */
  tree: z.string().nullable(),
  isRefuted: z.boolean(),
  isVerified: z.boolean().default(false),
  warning: z.string().nullable(),
  /** What the agent has said of its work. */
  words: z.string(),
  findings: z.array(findingSchema),
});

/** The last stop on the default branch, where git alone cannot say how far back the agent's work goes. */
const checkpoint = z.object({
  session: z.string(),
  base: z.string(),
  policy: z.string(),
  tip: z.string(),
  verifiedTree: z.string().nullable(),
  isRefuted: z.boolean(),
});

export type LastStop = z.infer<typeof lastStop>;
export type Checkpoint = z.infer<typeof checkpoint>;
export type Memory = ReturnType<typeof memoryOf>;

/** What the hook knows from one stop to the next. It lies outside the working tree, which the agent edits and cleans. */
export function memoryOf(cache: Cache, { root, commonFolder }: Workspace, session: string) {
  const slot = <Value>(schema: z.ZodType<Value>, key: string) => ({
    read: (): Promise<Value | null> =>
      cache
        .read(key)
        .then((text) => schema.parse(JSON.parse(text ?? '')))
        .catch(() => null),
    write: (value: Value): Promise<void> => cache.write(key, JSON.stringify(value)),
  });
  return {
    lastStop: slot(lastStop, cacheKey('hook', root)),
    checkpoint: slot(checkpoint, cacheKey('hook checkpoint', commonFolder)),
    /** How many times in a row this session's agent has been held. */
    holds: slot(z.number(), cacheKey('hook holds', root, session)),
  };
}
