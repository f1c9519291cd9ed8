/** The lines that report.html marks. They lie beside result.json, so that a result stays small enough to be reused. */
import * as z from 'zod/v4';

export const DIFF_EXCERPT = 'marked-diff.json';

const line = z.object({ sign: z.enum([' ', '+', '-']), text: z.string(), line: z.int() });

export type DiffExcerpt = z.infer<typeof diffExcerptSchema>;
export const diffExcerptSchema = z.object({
  /** A passage is a run of lines with no gap in it. */
  files: z.array(z.object({ path: z.string(), passages: z.array(z.array(line)) })),
  linesLeftOut: z.int(),
});
