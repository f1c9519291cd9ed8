/**
 * The schema of result.json, and the types that follow from it. The library's published types are written out from
 * this file, so it exports nothing else, and `fooSchema` always goes with the type `Foo`.
 */
import * as z from 'zod/v4';
import { INCONCLUSIVE_REASONS } from '../reasons.ts';

/** Fields that a later release adds survive reading, though the type does not admit them. */
function object<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.looseObject(shape) as unknown as z.ZodObject<Shape>;
}

/** Earlier releases wrote no such list. */
function laterList<Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> {
  return z.array(item).default([]);
}

const text = z.string();
const commit = text.regex(/^[\da-f]{40,64}$/);
const place = object({ path: text, line: z.int().positive() });

export type Verdict = z.infer<typeof verdictSchema>;
export const verdictSchema = z.enum(['CONFIRMED', 'REFUTED', 'INCONCLUSIVE']);

export type RefutationReason = z.infer<typeof refutationReasonSchema>;
export const refutationReasonSchema = z.enum(['regression', 'claim-unmet', 'contradicted']);

export type Reason = z.infer<typeof reasonSchema>;
export const reasonSchema = z.enum([
  'verified',
  'skipped',
  'tests-broken',
  ...refutationReasonSchema.options,
  ...INCONCLUSIVE_REASONS,
]);

export type Problem = z.infer<typeof problemSchema>;
export const problemSchema = object({
  reason: z.enum(INCONCLUSIVE_REASONS),
  message: text.describe('What went wrong, and what to do about it.'),
  step: text.optional().describe('The step of the run that met it.'),
}).describe('A needed step that did not finish.');

export type Override = z.infer<typeof overrideSchema>;
export const overrideSchema = object({ by: text, reason: text });

// Findings

export type NewFile = z.infer<typeof newFileSchema>;
export const newFileSchema = z.object({ path: text, content: text });

export type StandingClaim = z.infer<typeof standingClaimSchema>;
export const standingClaimSchema = object({
  claim: text.describe('Something that the team says is always true of its code.'),
  source: place.describe('Where the claim is written.'),
});

export type Evidence = z.infer<typeof evidenceSchema>;
export const evidenceSchema = place
  .extend({ quote: text, side: z.enum(['base', 'head']) })
  .describe('A quotation that code found in that file, at that line.');

export type ProbeRun = z.infer<typeof probeRunSchema>;
export const probeRunSchema = object({ exitCode: z.int(), output: text.describe('2,000 characters at most.') });

export type Counterexample = z.infer<typeof counterexampleSchema>;
export const counterexampleSchema = object({
  files: z.array(newFileSchema).describe('The files that the probe adds.'),
  command: text.describe("It runs at the repository's root."),
  timeoutMs: z.number().positive().optional().describe('A hang fails only at this deadline. Unset for the default.'),
  base: probeRunSchema.nullable().describe('Null in an audit, which has no base.'),
  head: probeRunSchema,
  failedTests: z
    .array(object({ name: text, file: text.optional() }))
    .optional()
    .describe('Its own tests that failed. It passes only once these are reported as passed.'),
  inputFiles: z.array(text).optional().describe('Its source files that the command only reads, and does not run.'),
  scriptsHash: text.optional().describe("A hash of the project's scripts that the command starts."),
  input: text.optional().describe("The failing case, in the verifier's words."),
  expected: text.optional().describe('What that input should give.'),
  actual: text.optional().describe('What it gives on head.'),
}).describe('A probe that failed on head each time it was replayed from a clean copy.');

export type Ruling = z.infer<typeof rulingSchema>;
export const rulingSchema = object({
  upheld: z.boolean(),
  reason: text,
  declaredBy: text.optional().describe("The author's words that declare the behaviour. Code found them in the claim."),
}).describe("A challenger's answer to a refutation.");

export type FindingState = z.infer<typeof findingStateSchema>;
export const findingStateSchema = z.enum(['open', 'unchallenged', 'fixed', 'intended', 'note']);

export type Finding = z.infer<typeof findingSchema>;
export const findingSchema = object({
  id: text.describe('The same in every run. `/refuter intended` takes it.'),
  state: findingStateSchema.describe(
    '`open` blocks, and so does `unchallenged`, whose proof replayed and awaits its ruling. `note` fails on base too.',
  ),
  previousState: findingStateSchema.optional().describe('Its state in the run before. Unset when it is new.'),
  reason: refutationReasonSchema,
  summary: text.describe('The fault, in plain sentences.'),
  evidence: z.array(evidenceSchema),
  promise: text.nullable().describe("The author's words that the code does not keep."),
  counterexample: counterexampleSchema.nullable(),
  ruling: rulingSchema.optional().describe("The challenger's last word on it."),
  tests: object({ key: text, names: z.array(text) })
    .optional()
    .describe('Set where the counterexample is tests that the change rewrote.'),
  standingClaim: standingClaimSchema.optional().describe('In an audit, the claim that it refutes.'),
  resolution: text.optional().describe('Why a finding of an earlier run is in its state.'),
  acceptedBy: overrideSchema.optional().describe('The writer who accepted it.'),
  wording: z.array(text).optional().describe("Fingerprints of the claim's sentences that a challenger has ruled on."),
  secondLook: object({ head: text, obsolete: z.boolean(), failure: probeRunSchema.optional() })
    .optional()
    .describe('When a model last looked at its changed proof: the commit, the outcome, and how the probe failed.'),
}).describe('One fault with its proof. It stays in force until its proof passes or someone accepts it.');

export type Note = z.infer<typeof noteSchema>;
export const noteSchema = object({
  ruling: rulingSchema.optional().describe('Set for a fault that replayed, but that the challenger did not uphold.'),
  summary: text,
  why: text.optional().describe('Why it does not block, where a challenger or code decided that.'),
  evidence: z.array(evidenceSchema),
  counterexample: counterexampleSchema.nullable(),
}).describe('A true observation that does not block.');

export type Decision = z.infer<typeof decisionSchema>;
export const decisionSchema = object({
  verdict: verdictSchema.describe('The answer.'),
  reason: reasonSchema.describe('Why, as one word.'),
  reasons: z.array(reasonSchema).describe('Every reason behind an INCONCLUSIVE; otherwise just `reason`.'),
  summary: text.describe('Why, in plain sentences.'),
  problems: z.array(problemSchema).describe('The steps that did not finish, under any verdict.'),
  findings: laterList(findingSchema).describe('The faults, in every state.'),
  notes: laterList(noteSchema).describe('Observations that do not block.'),
  evidence: z.array(evidenceSchema).describe("The first open finding's. Under CONFIRMED, what the verifier quoted."),
  promise: text.nullable().describe("The first open finding's."),
  counterexample: counterexampleSchema.nullable().describe("The first open finding's."),
}).describe('The answer about one claim.');

// Tests

export type TestName = z.infer<typeof testNameSchema>;
export const testNameSchema = object({
  name: text,
  message: text.optional().describe('How it failed.'),
  file: text.optional().describe('The file that holds it, where that is known.'),
  scope: text.optional().describe('Its class, package or file, where another has a test of the same name.'),
  project: text.optional().describe("The project's name, where the repository has several."),
  log: text.optional().describe('The log that shows it, as a path in the output folder.'),
  accept: text.optional().describe('The entry of `known-failures` that would accept it, if one would.'),
});

export type UntestedName = z.infer<typeof untestedNameSchema>;
export const untestedNameSchema = testNameSchema.extend({
  message: text.describe('Why it did not run, or why its failure shows nothing.'),
});

export type RewrittenName = z.infer<typeof rewrittenNameSchema>;
export const rewrittenNameSchema = testNameSchema.extend({
  ruling: text.optional().describe('Why it does not block, once a challenger has ruled so.'),
});

const testCounts = {
  total: z.int().nullable().describe('How many tests head has. Null when unknown.'),
  failed: z.int().nullable().describe('How many of them failed.'),
  skipped: z.int().nullable().describe('How many of them were skipped.'),
};

export type ProjectFacts = z.infer<typeof projectFactsSchema>;
export const projectFactsSchema = object({
  name: text,
  path: text,
  setupCommand: text.nullable(),
  testCommand: text.nullable(),
  ...testCounts,
});

export type TestFacts = z.infer<typeof testFactsSchema>;
export const testFactsSchema = object({
  command: text.nullable().describe("The first project's test command."),
  workingDirectory: text.optional().describe("Where it ran, unless at the repository's root."),
  ...testCounts,
  broken: z.array(testNameSchema).describe('They fail on head, and pass on base or are new.'),
  preexisting: z.array(testNameSchema).describe('They are accepted by `known-failures`, and so guard nothing.'),
  flaky: z.array(testNameSchema).describe('They both pass and fail, whatever the change does.'),
  proving: z.array(testNameSchema).describe("They fail on base's source and pass on head."),
  removed: z.array(testNameSchema).describe("They are gone or skipped on head, and base's version still passes."),
  rewritten: laterList(rewrittenNameSchema).describe("They are changed, gone or skipped, and base's version fails."),
  notTested: laterList(untestedNameSchema).describe('Tests and test files that did not run, or that fail on base too.'),
  projects: laterList(projectFactsSchema).describe('The projects that ran.'),
  projectsLeftOut: z.int().default(0).describe('How many projects did not run, since the change cannot affect them.'),
  notices: laterList(text).describe('Whole sentences on how the tests ran.'),
  passWithoutChange: z.boolean().describe("The change adds or edits tests, and all pass on base's source too."),
  editedScripts: z.array(text).describe('Files, such as package.json, in which the change edits how tests are run.'),
  commonCause: text.optional().describe("A model's reading of the failures."),
}).describe('What the suite showed, over all projects.');

export type SuiteStatus = z.infer<typeof suiteStatusSchema>;
export const suiteStatusSchema = z.discriminatedUnion('kind', [
  object({ kind: z.literal('intact').describe('Tests ran, and the change broke none.') }),
  object({ kind: z.literal('off').describe('`test-command: none`.') }),
  object({
    kind: z.literal('broken'),
    summary: text.describe('Plain sentences, with nothing from the log.'),
    others: z.array(problemSchema).optional().describe('Those of the projects that did not finish.'),
  }),
  object({
    kind: z.literal('unfinished'),
    problem: problemSchema,
    others: z.array(problemSchema).optional().describe('Those of further projects.'),
  }),
]);

// Coverage and mutants

const lines = z.array(z.int().positive());
const unmeasured = z
  .array(object({ path: text, why: text }))
  .describe('Changed files whose statements could not be counted. They never block.');

export type FileCoverage = z.infer<typeof fileCoverageSchema>;
export const fileCoverageSchema = object({ path: text, byTests: lines, byProbes: lines, notRun: lines }).describe(
  "The first line of each of a file's changed statements, by what ran it.",
);

export type MeasuredLines = z.infer<typeof measuredLinesSchema>;
export const measuredLinesSchema = object({ files: z.array(fileCoverageSchema), unmeasured }).describe(
  'What `coverage` was counted from.',
);

export type Coverage = z.infer<typeof coverageSchema>;
export const coverageSchema = object({
  statements: z.int().describe('How many changed statements were measured.'),
  byTests: z.int().describe('How many of them tests ran.'),
  byProbes: z.int().describe('How many of them only probes ran.'),
  notRun: z.array(place).describe('Those that nothing ran.'),
  unmeasured,
}).describe('What ran the changed statements. `byProbes` counts those that only probes ran.');

export type Mutant = z.infer<typeof mutantSchema>;
export const mutantSchema = place.extend({
  from: text.describe('The code on that line.'),
  to: text.describe('What took its place.'),
});

export type Mutants = z.infer<typeof mutantsSchema>;
export const mutantsSchema = object({
  tried: z.int().describe('How many were caught or survived. Seven at most.'),
  survived: z.array(mutantSchema).describe('Those that no test noticed. They never block.'),
}).describe('Faults planted in the changed code.');

export type Checks = z.infer<typeof checksSchema>;
export const checksSchema = object({
  suite: suiteStatusSchema,
  confirmation: object({ summary: text, evidence: z.array(evidenceSchema) })
    .nullable()
    .describe("The verifier's."),
  problems: z.array(problemSchema).describe('What did not finish, apart from the suite.'),
  dismissed: z.array(text).optional().describe('The ids of faults that were recorded, and then overturned or merged.'),
  measurement: measuredLinesSchema.optional(),
  mutants: mutantsSchema.optional(),
  exercise: object({
    isExercised: z.boolean().describe('A test or a probe ran the changed code, or none of it could be measured.'),
    statements: z.int().describe('How many changed statements were measured under the tests.'),
    byTests: z.int(),
    minCoverage: z.number().describe('The setting, as it was for this run.'),
    ruling: rulingSchema.optional().describe('Overturned where a challenger agreed that the code cannot run here.'),
  }).optional(),
}).describe('What the verdict was decided from, beside the findings.');

// Agents

// A merge copies and reads these paths, so they must lead nowhere else.
const transcript = text.regex(/^(changes\/[\da-f]{40,64}\/)?transcripts\/[\w-]+\.jsonl$/);
const changeFolder = text.regex(/^changes\/[\da-f]{40,64}$/);

const costUsd = z.number().describe('What the models cost, in US dollars.');
const spending = {
  costUsd,
  costEstimated: z.boolean().describe('A model has no known price, and was counted at the highest.'),
  startedAt: z.iso.datetime().describe('ISO 8601.'),
  durationMs: z.number().describe('Wall time.'),
};

export type AgentUsage = z.infer<typeof agentUsageSchema>;
export const agentUsageSchema = object({
  name: text,
  model: text,
  turns: z.number(),
  inputTokens: z.number().describe('Cached tokens included.'),
  outputTokens: z.number(),
  ...spending,
  transcript: transcript.describe('A path in the output folder. It also identifies the agent.'),
  parent: transcript.optional().describe('The transcript of the agent that delegated to it.'),
  tokensBehindGate: z.number().describe('The tokens that it read and wrote, but kept out of its report.'),
}).describe("One agent's share of the run.");

export type FinalMessage = z.infer<typeof finalMessageSchema>;
export const finalMessageSchema = object({
  text: text.describe('Cut to a limit.'),
  partial: z.boolean().describe('It was cut off by `maxTurns` or by the output limit.'),
  patch: text.optional().describe('What it changed under `isolation: worktree`, as a path in the output folder.'),
}).describe("An agent's last message.");

export type RunUsage = z.infer<typeof runUsageSchema>;
export const runUsageSchema = object({
  agents: z.array(agentUsageSchema).describe("Each agent's share."),
  ...spending,
  sandbox: z.enum(['bubblewrap', 'none']).describe('What confined the code.'),
}).describe('What a run used.');

// The four kinds of result

const run = {
  schema: z.literal(1).describe('Always 1. Fields may be added under the same number.'),
  passed: z.boolean().describe('Whether the gate passes, after `fail-on`, `tolerate` and any override.'),
  head: commit.describe("The commit. On `pull_request` it is GitHub's merge commit."),
  ...runUsageSchema.shape,
};
const uncommitted = z.boolean().describe('Head is a snapshot of the working tree.');
const scope = z.enum(['full', 'tests-only']).describe('`tests-only` where no verifier is meant to run.');
const shard = object({ index: z.int().min(1), count: z.int().min(1).max(256) })
  .optional()
  .describe('Set in one part of a split run.');

export type Result = z.infer<typeof resultSchema>;
export const resultSchema = decisionSchema
  .extend({
    kind: z.literal('change'),
    ...run,
    claim: text.describe('What the change claims.'),
    base: commit.describe('The commit that head is compared with.'),
    uncommitted,
    scope,
    tests: testFactsSchema,
    coverage: coverageSchema.optional(),
    mutants: mutantsSchema.optional(),
    checks: checksSchema.optional(),
    gateFiles: z.array(text).describe("The gate's own files that the change touches."),
    unreviewed: z.array(text).describe('Changed files that a verifier did not finish with.'),
    override: overrideSchema.optional().describe('Who passed this commit with `/refuter override`, and why.'),
    skipped: z.enum(['paths', 'draft']).optional().describe('Why nothing was checked.'),
    fingerprint: text.optional().describe('A hash of all that can change the verdict.'),
    reused: object({ startedAt: text, runUrl: text.optional() })
      .optional()
      .describe('The earlier run whose verdict this is.'),
  })
  .describe('result.json, for a change.');

export type ClaimResult = z.infer<typeof claimResultSchema>;
export const claimResultSchema = decisionSchema.extend({ ...standingClaimSchema.shape, costUsd });

export type AuditResult = z.infer<typeof auditResultSchema>;
export const auditResultSchema = decisionSchema
  .extend({
    kind: z.literal('audit'),
    ...run,
    uncommitted,
    tests: testFactsSchema,
    checks: checksSchema.optional(),
    claims: z.array(claimResultSchema).describe('A decision on each claim.'),
    shard,
  })
  .describe("result.json, for an audit. Its own decision is the worst of the suite's and the claims'.");

export type BacktestRow = z.infer<typeof backtestRowSchema>;
export const backtestRowSchema = decisionSchema.pick({ verdict: true, reason: true, reasons: true }).extend({
  commit,
  subject: text,
  blocked: z.boolean().describe('The gate would have stopped this change.'),
  costUsd,
  durationMs: z.number(),
  folder: changeFolder.describe("That change's own output folder, inside this one."),
});

export type BacktestResult = z.infer<typeof backtestResultSchema>;
export const backtestResultSchema = decisionSchema
  .extend({
    kind: z.literal('backtest'),
    ...run,
    scope,
    changes: z.array(backtestRowSchema).describe('Newest first.'),
    figures: object({
      blockedShare: z.number(),
      inconclusiveShare: z.partialRecord(reasonSchema, z.number()),
      medianCostUsd: z.number(),
      medianDurationMs: z.number(),
    }).describe('Shares run from 0 to 1.'),
    shard,
  })
  .describe('result.json, for a backtest. It is CONFIRMED when every change was tried, whatever their verdicts.');

export type AgentResult = z.infer<typeof agentResultSchema>;
export const agentResultSchema = object({
  kind: z.literal('agent'),
  ...run,
  agent: text.describe("The agent's name."),
  task: text.describe('What it was asked.'),
  report: finalMessageSchema.nullable().describe('Null when the agent did not finish; `problems` then says why.'),
  problems: decisionSchema.shape.problems,
}).describe('result.json, for one agent given one task.');

export type AnyResult = z.infer<typeof anyResultSchema>;
export const anyResultSchema = z.discriminatedUnion('kind', [
  resultSchema,
  auditResultSchema,
  backtestResultSchema,
  agentResultSchema,
]);
