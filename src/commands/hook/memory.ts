import * as z from 'zod/v4';
import { type Cache, cacheKey } from '../../core/cache.ts';
import { findingSchema } from '../../core/result/result.ts';

const lastStop = z.object({
  session: z.string(),
  base: z.string(),
  /** The id of the tree that was verified. */
  tree: z.string().nullable(),
  isRefuted: z.boolean(),
  warning: z.string().nullable(),
  /** What the agent has said of its work. */
  words: z.string(),
  findings: z.array(findingSchema),
});

export type LastStop = z.infer<typeof lastStop>;

/** What the hook knows from one stop to the next. It lies outside the working tree, which the agent edits and cleans. */
export class StopMemory {
  readonly #cache: Cache;
  readonly #stopKey: string;
  readonly #holdsKey: string;

  constructor(cache: Cache, root: string, session: string) {
    this.#cache = cache;
    this.#stopKey = cacheKey('hook', root);
    this.#holdsKey = cacheKey('hook holds', root, session);
  }

  async lastStop(): Promise<LastStop | null> {
    const text = await this.#cache.read(this.#stopKey);
    try {
      return lastStop.parse(JSON.parse(text ?? ''));
    } catch {
      return null;
    }
  }

  keep(stop: LastStop): Promise<void> {
    return this.#cache.write(this.#stopKey, JSON.stringify(stop));
  }

  async resetHolds(): Promise<void> {
    if (Number(await this.#cache.read(this.#holdsKey))) await this.#cache.write(this.#holdsKey, '0');
  }

  /** How many times in a row the agent has now been held, or null when the count cannot be stored. */
  async countHold(): Promise<number | null> {
    const holds = String((Number(await this.#cache.read(this.#holdsKey)) || 0) + 1);
    await this.#cache.write(this.#holdsKey, holds);
    return (await this.#cache.read(this.#holdsKey)) === holds ? Number(holds) : null;
  }
}
