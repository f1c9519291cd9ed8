import * as z from 'zod/v4';

const ledgerSchema = z.object({
  /** When the run whose verdict the comment shows began, in epoch milliseconds. */
  startedAt: z.number(),
  /** The commit that it judged. */
  commit: z.string(),
  /** Newest first. */
  overrides: z.array(z.object({ commit: z.string(), by: z.string(), reason: z.string() })),
});

/** What one run leaves for the next, hidden in the second line of the verdict comment. */
export type Ledger = z.infer<typeof ledgerSchema>;

export type RecordedOverride = Ledger['overrides'][number];

export interface LedgerPage {
  ledger: Ledger;
  /** What a reader sees. */
  report: string;
}

export const EMPTY_PAGE: LedgerPage = { ledger: { startedAt: 0, commit: '', overrides: [] }, report: '' };

/** 16 KB, less room for the marker. */
const MOST_BYTES = 16_200;
// Anchored: a ledger that a report quotes further down is only text.
const LAYOUT = /^[^\n]*\n<!-- ([\w-]+) -->\r?\n\r?\n/;

/** What follows the marker. The oldest overrides give way when the comment is full. */
export function writePage({ ledger, report }: LedgerPage): string {
  const text = `<!-- ${Buffer.from(JSON.stringify(ledger)).toString('base64url')} -->\n\n${report}`;
  if (Buffer.byteLength(text) <= MOST_BYTES || ledger.overrides.length <= 1) return text;
  return writePage({ ledger: { ...ledger, overrides: ledger.overrides.slice(0, -1) }, report });
}

/** A comment that was edited out of shape counts as empty. */
export function readPage(body: string): LedgerPage {
  const [heading = '', encoded = ''] = body.match(LAYOUT) ?? [];
  try {
    const ledger = ledgerSchema.parse(JSON.parse(Buffer.from(encoded, 'base64url').toString()));
    return { ledger, report: body.slice(heading.length) };
  } catch {
    return EMPTY_PAGE;
  }
}

export function overrideOf({ overrides }: Ledger, commit: string): RecordedOverride | undefined {
  return overrides.find((override) => override.commit === commit);
}
