import { gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod/v4';
import { blocks } from '../core/result/finding-state.ts';
import type { Finding } from '../core/result/result.ts';
import { decisionSchema, findingSchema, overrideSchema, testFactsSchema } from '../core/result/result.ts';
import { finishedVerdictSchema } from '../verify/findings/history.ts';

const ids = z.array(z.string()).default([]);

export type CommitOverride = GateRecord['overrides'][number];

/** What one run leaves for the next, hidden in the second line of Refuter's comment or of an audit's issue. */
export type GateRecord = z.infer<typeof recordSchema>;
const recordSchema = z.object({
  /** When the latest run that wrote it began, in epoch milliseconds. */
  startedAt: z.number(),
  /** The commit that it judged. */
  commit: z.string(),
  /** Newest first. */
  overrides: z.array(overrideSchema.extend({ commit: z.string() })),
  findings: z.array(findingSchema).default([]),
  /** The writers who have accepted a finding, by its id. */
  accepted: z.record(z.string(), overrideSchema).default({}),
  /** The findings whose proof is gone. They block, since they cannot be replayed. */
  lost: ids,
  /** The lost findings that no longer block, because a writer overrode the gate. */
  waived: ids,
  /** The statuses of all earlier heads have been searched for lost findings. */
  searched: z.boolean().default(false),
  /** The verdict on `commit`, if every step finished. An earlier release's has another fingerprint, and so is dropped. */
  verdict: finishedVerdictSchema.optional().catch(undefined),
  /** What `refuter replay` needs to rerun the tests that failed on `commit`. */
  suite: z.object({ base: z.string(), reason: decisionSchema.shape.reason, tests: testFactsSchema }).optional(),
  /** In an audit, the suite fails, which keeps the issue open as a finding does. */
  failsSuite: z.boolean().optional(),
});

/** What Refuter's comment or an audit's issue holds below its marker. */
export interface PostContent {
  record: GateRecord;
  /** What a reader sees. */
  report: string;
}

export const EMPTY_RECORD = recordSchema.parse({ startedAt: 0, commit: '', overrides: [] });
export const EMPTY_CONTENT: PostContent = { record: EMPTY_RECORD, report: '' };

/** GitHub takes 65,536 characters, and a report has 15,000 at most. */
const RECORD_CHARACTERS = 48_000;
const POST_CHARACTERS = 65_000;
const OVERRIDES_ALWAYS_KEPT = 5;
// Anchored: a record that a report quotes further down is only text.
const LAYOUT = /^[^\n]*\n<!-- ([\w-]+) -->(?:\r?\n\r?\n|\s*$)/;
/** How `{"` begins in Base64. The first release stored its record without compression. */
const PLAIN_JSON = 'eyJ';

/** The name of the status, and of the marker on what Refuter posts. */
export function gateName(id: string | undefined): string {
  return id ? `refuter/${id}` : 'refuter';
}

/** The first line of a post, by which Refuter finds it again. */
export function markerOf(id: string | undefined, purpose?: string): string {
  return `<!-- ${gateName(id)}${purpose ? ` ${purpose}` : ''} -->`;
}

/** What follows the marker. */
export function formatPost({ record, report }: PostContent): string {
  return `<!-- ${encode(fitRecord(record))} -->\n\n${report}`.slice(0, POST_CHARACTERS);
}

/** Null when the post has no record, or one that was edited out of shape. */
export function parsePost(body: string): PostContent | null {
  const [heading = '', encoded = ''] = body.match(LAYOUT) ?? [];
  try {
    const bytes = Buffer.from(encoded, 'base64url');
    const json = encoded.startsWith(PLAIN_JSON) ? bytes : gunzipSync(bytes);
    return { record: recordSchema.parse(JSON.parse(json.toString())), report: body.slice(heading.length) };
  } catch {
    return null;
  }
}

/** The post had a record, which was edited or removed. The first release's issues have none, and name no finding. */
export function isDamaged(body: string): boolean {
  return /^[^\n]*\n<!--|\/refuter intended /.test(body) && parsePost(body) === null;
}

export function withParagraph(report: string, paragraph: string): string {
  return `${report.trimEnd()}\n\n${paragraph}\n`.trimStart();
}

export function overrideOf({ overrides }: GateRecord, commit: string): CommitOverride | undefined {
  return overrides.find((candidate) => candidate.commit === commit);
}

/** The findings that are lost: known by their id, but neither kept in the record nor accepted by a writer. */
export function lostOf({ findings, accepted, lost, waived }: GateRecord, named: string[]): string[] {
  const known = new Set([...findings.map(({ id }) => id), ...Object.keys(accepted), ...waived]);
  return [...new Set([...lost, ...named])].filter((id) => !known.has(id));
}

/** The record with faults that a run has just replayed. No earlier verdict may be reused beside them. */
export function withKept(record: GateRecord, kept: Finding[]): GateRecord {
  const standing = record.findings.filter(
    (finding) => blocks(finding) || finding.acceptedBy || !hasFinding(kept, finding.id),
  );
  const findings = [...kept.filter(({ id }) => !hasFinding(standing, id)), ...standing];
  return { ...record, findings, waived: record.waived.filter((id) => !hasFinding(kept, id)), verdict: undefined };
}

export function hasFinding(findings: Finding[], id: string): boolean {
  return findings.some((finding) => finding.id === id);
}

/** Two runs that each found no comment have each posted one. The later verdict stands, with both runs' findings. */
export function joinContents(one: PostContent, other: PostContent): PostContent {
  const [later, { record: earlier }] = other.record.startedAt > one.record.startedAt ? [other, one] : [one, other];
  const { record } = later;
  const unknown = earlier.findings.filter(({ id }) => !hasFinding(record.findings, id));
  return {
    report: later.report,
    record: {
      ...record,
      overrides: [...record.overrides, ...earlier.overrides.filter(({ commit }) => !overrideOf(record, commit))],
      findings: [...record.findings, ...unknown],
      accepted: { ...earlier.accepted, ...record.accepted },
      waived: [...new Set([...earlier.waived, ...record.waived])],
      verdict: unknown.length > 0 ? undefined : record.verdict,
    },
  };
}

/** Shrinks the record until it fits in a post. What only saves work goes first, and then findings, which become lost. */
export function fitRecord(record: GateRecord): GateRecord {
  const fits = (candidate: GateRecord): boolean => encode(candidate).length <= RECORD_CHARACTERS;
  if (fits(record)) return record;
  let smaller = { ...record, findings: record.findings.map(withoutSpareProbe) };
  if (fits(smaller)) return smaller;
  // A verdict holds a line's number for each changed statement, so that of a huge change may be all that does not fit.
  smaller = { ...smaller, verdict: undefined };
  if (fits(smaller)) return smaller;
  smaller = { ...smaller, overrides: record.overrides.slice(0, OVERRIDES_ALWAYS_KEPT), suite: undefined };

  const dropped: string[] = [];
  const withoutDropped = (): GateRecord => {
    const kept = { ...smaller, findings: smaller.findings.filter(({ id }) => !dropped.includes(id)) };
    return { ...kept, lost: lostOf(kept, dropped) };
  };
  for (const { id } of blockingFirst(smaller.findings).toReversed()) {
    if (fits(withoutDropped())) break;
    dropped.push(id);
  }
  return withoutDropped();
}

export function blockingFirst(findings: Finding[]): Finding[] {
  return findings.toSorted((one, other) => Number(blocks(other)) - Number(blocks(one)));
}

/** Two kinds of finding need no probe: one that the suite rechecks, and one that a writer has accepted. */
function withoutSpareProbe(finding: Finding): Finding {
  return finding.tests || finding.acceptedBy ? { ...finding, counterexample: null } : finding;
}

function encode(record: GateRecord): string {
  return gzipSync(JSON.stringify(record), { level: 9 }).toString('base64url');
}
