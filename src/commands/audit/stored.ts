/** An audit's or a backtest's results as they are read back from disk: by a backtest that resumes, and by a merge. */
import { readFile } from 'node:fs/promises';
import type * as z from 'zod/v4';

/** Null when the file is missing, cut short, or something else. */
export function readStored<Value>(file: string, schema: z.ZodType<Value>): Promise<Value | null> {
  return readFile(file)
    .then((bytes) => schema.parse(JSON.parse(new TextDecoder().decode(bytes))))
    .catch(() => null);
}
