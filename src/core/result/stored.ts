/**
 * Results as they are read back: from an output folder, an artifact, a comment or a cache. What an earlier release
 * wrote is brought up to date, and fields that a later one adds are kept.
 */
import * as z from 'zod/v4';
import type { TestFacts } from '../../suite/facts.ts';
import { INCONCLUSIVE_REASONS } from '../reasons.ts';
import { findingId } from './finding-id.ts';
import type { Decision, Finding, Note, Result } from './result.ts';

const text = z.string();
const texts = z.array(text);
const count = z.int().nullable();

export const storedCommit = text.regex(/^[\da-f]{40,64}$/);
export const storedPlace = z.looseObject({ path: text, line: z.int().positive() });
export const storedOverride = z.looseObject({ by: text, reason: text });
export const storedScope = z.enum(['full', 'tests-only']);

/** All that it takes to run a probe again. */
export const storedProbe = z.looseObject({
  files: z.array(z.object({ path: text, content: text })),
  command: text,
  timeoutMs: z.number().positive().optional(),
});

const probeRun = z.looseObject({ exitCode: z.int(), output: text });
const counterexample = storedProbe.extend({
  base: probeRun.nullable(),
  head: probeRun,
  input: text.optional(),
  expected: text.optional(),
  actual: text.optional(),
});
const evidence = z.array(storedPlace.extend({ quote: text, side: z.enum(['base', 'head']) }));
const state = z.enum(['open', 'fixed', 'intended', 'note']);
const refutationReason = z.enum(['regression', 'claim-unmet', 'contradicted']);
const reason = z.enum(['verified', 'skipped', 'tests-broken', ...refutationReason.options, ...INCONCLUSIVE_REASONS]);

export const storedFinding: z.ZodType<Finding> = z.looseObject({
  id: text,
  state,
  reason: refutationReason,
  summary: text,
  evidence,
  promise: text.nullable(),
  counterexample: counterexample.nullable(),
  ruling: z.looseObject({ upheld: z.boolean(), reason: text, declaredBy: text.optional() }).optional(),
  tests: z.looseObject({ key: text, names: texts }).optional(),
  resolution: text.optional(),
  acceptedBy: storedOverride.optional(),
  standingClaim: z.looseObject({ claim: text, source: storedPlace }).optional(),
  wording: texts.optional(),
  secondLook: z.looseObject({ head: text, obsolete: z.boolean(), failure: probeRun.optional() }).optional(),
  previousState: state.optional(),
});

const storedNote: z.ZodType<Note> = z.looseObject({
  summary: text,
  why: text.optional(),
  evidence,
  counterexample: counterexample.nullable(),
});

/** Extend it, and then transform the whole with `withFindings`. */
export const storedDecision = z.looseObject({
  verdict: z.enum(['CONFIRMED', 'REFUTED', 'INCONCLUSIVE']),
  reason,
  reasons: z.array(reason),
  summary: text,
  problems: z.array(z.looseObject({ reason: z.enum(INCONCLUSIVE_REASONS), message: text })),
  findings: z.array(storedFinding).optional(),
  notes: z.array(storedNote).default([]),
  evidence,
  promise: text.nullable(),
  counterexample: counterexample.nullable(),
});

type WithoutFindings = Omit<Decision, 'findings'> & { findings?: Finding[] };

/** The first release had no list of findings: the result itself showed its one refutation. */
export function withFindings<Stored extends WithoutFindings>(stored: Stored): Stored & { findings: Finding[] } {
  return { ...stored, findings: stored.findings ?? soleFinding(stored) };
}

function soleFinding({ verdict, reason, summary, evidence, promise, counterexample }: WithoutFindings): Finding[] {
  if (verdict !== 'REFUTED' || (!counterexample && !promise)) return [];
  const proof = { evidence, promise, counterexample };
  const probeReason = counterexample?.base?.exitCode === 0 ? 'regression' : 'claim-unmet';
  return [
    {
      id: findingId(proof),
      state: 'open',
      reason: counterexample ? probeReason : 'contradicted',
      // Beside broken tests, the refutation's summary followed the suite's one paragraph.
      summary: reason === 'tests-broken' ? summary.replace(/^.*?\n\n/s, '') : summary,
      ...proof,
    },
  ];
}

export const storedTestName = z.looseObject({
  name: text,
  message: text.optional(),
  file: text.optional(),
  scope: text.optional(),
  project: text.optional(),
  log: text.optional(),
});
const testNames = z.array(storedTestName);
const counts = { total: count, failed: count, skipped: count };
const commands = { setupCommand: text.nullable(), testCommand: text.nullable() };

export const storedTests: z.ZodType<TestFacts> = z.looseObject({
  command: text.nullable(),
  workingDirectory: text.optional(),
  ...counts,
  broken: testNames,
  preexisting: testNames,
  flaky: testNames,
  proving: testNames,
  removed: testNames,
  rewritten: z.array(storedTestName.extend({ ruling: text.optional() })).default([]),
  notTested: z.array(storedTestName.extend({ message: text, accept: text.optional() })).default([]),
  projects: z.array(z.looseObject({ name: text, path: text, ...commands, ...counts })).default([]),
  projectsLeftOut: z.int().default(0),
  unreached: texts.default([]),
  notices: texts.default([]),
  passWithoutChange: z.boolean(),
  editedScripts: texts,
  commonCause: text.optional(),
});

// A merge copies and reads these paths, so they must lead nowhere else.
const transcript = text.regex(/^(changes\/[\da-f]{40,64}\/)?transcripts\/[\w-]+\.jsonl$/);
const spent = { costUsd: z.number(), costEstimated: z.boolean(), startedAt: z.iso.datetime(), durationMs: z.number() };

const agent = z.looseObject({
  name: text,
  model: text,
  transcript,
  parent: transcript.optional(),
  turns: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  tokensBehindGate: z.number(),
  ...spent,
});

/** What a change's, an audit's and a backtest's result.json share. */
export const storedRun = storedDecision.extend({
  schema: z.literal(1),
  passed: z.boolean(),
  head: storedCommit,
  agents: z.array(agent),
  sandbox: z.enum(['bubblewrap', 'none']),
  ...spent,
});

export const storedChange: z.ZodType<Result> = storedRun
  .extend({
    kind: z.literal('change'),
    claim: text,
    base: storedCommit,
    uncommitted: z.boolean(),
    scope: storedScope,
    tests: storedTests,
    gateFiles: texts,
    unreviewed: texts,
    override: storedOverride.optional(),
  })
  .transform(withFindings);
