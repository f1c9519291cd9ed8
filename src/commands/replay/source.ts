/** What there is to replay, and how it is read from an output folder, a result.json or an artifact's zip. */
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import * as z from 'zod/v4';
import { messageOf, UsageError } from '../../core/errors.ts';
import { ifMissing } from '../../core/paths.ts';
import { counterexampleSchema, testNameSchema } from '../../core/result/result.ts';
import { MB } from '../../core/settings/limits.ts';
import { SETTINGS } from '../../core/settings/schema.ts';

const LARGEST_FILE = 256 * MB;
const LARGEST_RESULT = 64 * MB;
/** At the top, as in an artifact, or in one folder, as when someone zips the output themselves. */
const RESULT_IN_ZIP = /^([^/\\]+[/\\])?result\.json$/;

// Only what a replay needs is required, so that a result of any release will do.
const probe = counterexampleSchema.omit({ base: true, head: true });

export type ReplayFinding = z.infer<typeof finding>;
const finding = z.object({
  /** The id and the summary are unset in a result of the first release. */
  id: z.string().optional(),
  state: z.string().default('open'),
  summary: z.string().optional(),
  counterexample: probe.nullish(),
});

export type BrokenTests = z.infer<typeof tests>;
const tests = z.object({
  command: z.string().nullable(),
  workingDirectory: SETTINGS.workingDirectory.schema.optional(),
  broken: z.array(testNameSchema).default([]),
  projects: z.array(z.object({ name: z.string(), testCommand: z.string().nullable() })).default([]),
});

const decision = z.object({ reason: z.string(), counterexample: probe.nullish() });

const result = decision.extend({
  schema: z.literal(1),
  head: z.string().optional(),
  base: z.string().optional(),
  findings: z.array(finding).default([]),
  tests: tests.optional(),
  claims: z.array(decision).default([]),
});

export interface ReplaySource {
  /** For messages: the path, or OWNER/NAME#12 for a pull request. */
  name: string;
  findings: ReplayFinding[];
  /** The commits that the probes ran on, head first. This clone may lack them. */
  commits: string[];
  /** Set when the change broke the suite. */
  brokenTests?: BrokenTests;
  workingDirectory?: string;
}

export async function readOutput(path: string): Promise<ReplaySource> {
  const file = (await stat(path).catch(() => null))?.isDirectory() ? join(path, 'result.json') : path;
  try {
    const stored = result.parse(JSON.parse(new TextDecoder().decode(await resultBytes(file))));
    // The first release had no list of findings, and its audits had one counterexample for each claim.
    const findings =
      stored.findings.length > 0
        ? stored.findings
        : [stored, ...stored.claims].map(({ counterexample }) => ({ state: 'open', counterexample }));
    const brokenTests = stored.reason === 'tests-broken' ? stored.tests : undefined;
    const commits = [stored.head, stored.base].flatMap((commit) => commit?.match(/^[\da-f]{40,64}$/)?.[0] ?? []);
    return { name: path, findings, commits, brokenTests, workingDirectory: stored.tests?.workingDirectory };
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const cause = issue
      ? `it is not a result of verify or audit (${issue.path.join('.') || 'the file'}: ${issue.message})`
      : messageOf(error).replace(/\s+/g, ' ');
    const remedy = "Give Refuter's output folder, its artifact as downloaded, or a pull request's number or URL.";
    throw new UsageError(`${file} cannot be read: ${cause}. ${remedy}`);
  }
}

async function resultBytes(file: string): Promise<Uint8Array> {
  const stats = await stat(file).catch(ifMissing);
  if (!stats) throw new Error('it does not exist');
  if (stats.size > LARGEST_FILE) {
    throw new Error(`it is larger than ${LARGEST_FILE / MB} MB, so unzip it first if it is a zip`);
  }
  const bytes = await readFile(file);
  return bytes.toString('latin1', 0, 2) === 'PK' ? resultInZip(bytes) : bytes;
}

/** Nothing else is unpacked, and nothing is written to disk. */
function resultInZip(zip: Uint8Array): Uint8Array {
  const sizes = new Map<string, number>();
  unzipSync(zip, {
    filter: ({ name, size, originalSize }) => {
      if (RESULT_IN_ZIP.test(name)) sizes.set(name, Math.max(size, originalSize, sizes.get(name) ?? 0));
      return false;
    },
  });
  const [wanted, ...others] = sizes.has('result.json') ? ['result.json'] : sizes.keys();
  if (!wanted) throw new Error('the zip holds no result.json');
  if (others.length > 0) throw new Error('the zip holds several results, so unzip it and choose one');
  if ((sizes.get(wanted) ?? 0) > LARGEST_RESULT) {
    throw new Error(`its result.json is larger than ${LARGEST_RESULT / MB} MB`);
  }
  return unzipSync(zip, { filter: ({ name }) => name === wanted })[wanted] ?? new Uint8Array();
}
