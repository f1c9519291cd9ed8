/** result.json, for one agent given one task. */
export type AgentResult = {
  kind: "agent";
  /** Always 1. Fields may be added under the same number. */
  schema: 1;
  /** Whether the gate passes, after `fail-on`, `tolerate` and any override. */
  passed: boolean;
  /** The commit. On `pull_request` it is GitHub's merge commit. */
  head: string;
  /** Each agent's share. */
  agents: Array<AgentUsage>;
  /** What the models cost, in US dollars. */
  costUsd: number;
  /** A model has no known price, and was counted at the highest. */
  costEstimated: boolean;
  /** ISO 8601. */
  startedAt: string;
  /** Wall time. */
  durationMs: number;
  /** What confined the code. */
  sandbox: "bubblewrap" | "none";
  /** The agent's name. */
  agent: string;
  /** What it was asked. */
  task: string;
  /** Null when the agent did not finish; `problems` then says why. */
  report: FinalMessage | null;
  /** The steps that did not finish, under any verdict. */
  problems: Array<Problem>;
};
/** One agent's share of the run. */
export type AgentUsage = {
  name: string;
  model: string;
  turns: number;
  /** Cached tokens included. */
  inputTokens: number;
  outputTokens: number;
  /** What the models cost, in US dollars. */
  costUsd: number;
  /** A model has no known price, and was counted at the highest. */
  costEstimated: boolean;
  /** ISO 8601. */
  startedAt: string;
  /** Wall time. */
  durationMs: number;
  /** A path in the output folder. It also identifies the agent. */
  transcript: string;
  /** The transcript of the agent that delegated to it. */
  parent?: string;
  /** The tokens that it read and wrote, but kept out of its report. */
  tokensBehindGate: number;
};
export type AnyResult = Result | AuditResult | BacktestResult | AgentResult;
/** result.json, for an audit. Its own decision is the worst of the suite's and the claims'. */
export type AuditResult = {
  /** The answer. */
  verdict: Verdict;
  /** Why, as one word. */
  reason: Reason;
  /** Every reason behind an INCONCLUSIVE; otherwise just `reason`. */
  reasons: Array<Reason>;
  /** Why, in plain sentences. */
  summary: string;
  /** The steps that did not finish, under any verdict. */
  problems: Array<Problem>;
  /** The faults, in every state. */
  findings: Array<Finding>;
  /** Observations that do not block. */
  notes: Array<Note>;
  /** The first open finding's. Under CONFIRMED, what the verifier quoted. */
  evidence: Array<Evidence>;
  /** The first open finding's. */
  promise: string | null;
  /** The first open finding's. */
  counterexample: Counterexample | null;
  kind: "audit";
  /** Always 1. Fields may be added under the same number. */
  schema: 1;
  /** Whether the gate passes, after `fail-on`, `tolerate` and any override. */
  passed: boolean;
  /** The commit. On `pull_request` it is GitHub's merge commit. */
  head: string;
  /** Each agent's share. */
  agents: Array<AgentUsage>;
  /** What the models cost, in US dollars. */
  costUsd: number;
  /** A model has no known price, and was counted at the highest. */
  costEstimated: boolean;
  /** ISO 8601. */
  startedAt: string;
  /** Wall time. */
  durationMs: number;
  /** What confined the code. */
  sandbox: "bubblewrap" | "none";
  /** Head is a snapshot of the working tree. */
  uncommitted: boolean;
  /** What the suite showed, over all projects. */
  tests: TestFacts;
  checks?: Checks;
  /** A decision on each claim. */
  claims: Array<ClaimResult>;
  /** Set in one part of a split run. */
  shard?: {
    index: number;
    count: number;
  };
};
/** result.json, for a backtest. It is CONFIRMED when every change was tried, whatever their verdicts. */
export type BacktestResult = {
  /** The answer. */
  verdict: Verdict;
  /** Why, as one word. */
  reason: Reason;
  /** Every reason behind an INCONCLUSIVE; otherwise just `reason`. */
  reasons: Array<Reason>;
  /** Why, in plain sentences. */
  summary: string;
  /** The steps that did not finish, under any verdict. */
  problems: Array<Problem>;
  /** The faults, in every state. */
  findings: Array<Finding>;
  /** Observations that do not block. */
  notes: Array<Note>;
  /** The first open finding's. Under CONFIRMED, what the verifier quoted. */
  evidence: Array<Evidence>;
  /** The first open finding's. */
  promise: string | null;
  /** The first open finding's. */
  counterexample: Counterexample | null;
  kind: "backtest";
  /** Always 1. Fields may be added under the same number. */
  schema: 1;
  /** Whether the gate passes, after `fail-on`, `tolerate` and any override. */
  passed: boolean;
  /** The commit. On `pull_request` it is GitHub's merge commit. */
  head: string;
  /** Each agent's share. */
  agents: Array<AgentUsage>;
  /** What the models cost, in US dollars. */
  costUsd: number;
  /** A model has no known price, and was counted at the highest. */
  costEstimated: boolean;
  /** ISO 8601. */
  startedAt: string;
  /** Wall time. */
  durationMs: number;
  /** What confined the code. */
  sandbox: "bubblewrap" | "none";
  /** `tests-only` where no verifier is meant to run. */
  scope: "full" | "tests-only";
  /** Newest first. */
  changes: Array<BacktestRow>;
  /** Shares run from 0 to 1. */
  figures: {
    blockedShare: number;
    inconclusiveShare: Partial<Record<Reason, number>>;
    medianCostUsd: number;
    medianDurationMs: number;
  };
  /** Set in one part of a split run. */
  shard?: {
    index: number;
    count: number;
  };
};
export type BacktestRow = {
  /** The answer. */
  verdict: Verdict;
  /** Why, as one word. */
  reason: Reason;
  /** Every reason behind an INCONCLUSIVE; otherwise just `reason`. */
  reasons: Array<Reason>;
  commit: string;
  subject: string;
  /** The gate would have stopped this change. */
  blocked: boolean;
  /** What the models cost, in US dollars. */
  costUsd: number;
  durationMs: number;
  /** That change's own output folder, inside this one. */
  folder: string;
};
/** What the verdict was decided from, beside the findings. */
export type Checks = {
  suite: SuiteStatus;
  /** The verifier's. */
  confirmation: {
    summary: string;
    evidence: Array<Evidence>;
  } | null;
  /** What did not finish, apart from the suite. */
  problems: Array<Problem>;
  /** The ids of faults that were recorded, and then overturned or merged. */
  dismissed?: Array<string>;
  measurement?: MeasuredLines;
  mutants?: Mutants;
  exercise?: {
    /** A test or a probe ran the changed code, or none of it could be measured. */
    isExercised: boolean;
    /** How many changed statements were measured under the tests. */
    statements: number;
    byTests: number;
    /** The setting, as it was for this run. */
    minCoverage: number;
    /** Overturned where a challenger agreed that the code cannot run here. */
    ruling?: Ruling;
  };
};
export type ClaimResult = {
  /** The answer. */
  verdict: Verdict;
  /** Why, as one word. */
  reason: Reason;
  /** Every reason behind an INCONCLUSIVE; otherwise just `reason`. */
  reasons: Array<Reason>;
  /** Why, in plain sentences. */
  summary: string;
  /** The steps that did not finish, under any verdict. */
  problems: Array<Problem>;
  /** The faults, in every state. */
  findings: Array<Finding>;
  /** Observations that do not block. */
  notes: Array<Note>;
  /** The first open finding's. Under CONFIRMED, what the verifier quoted. */
  evidence: Array<Evidence>;
  /** The first open finding's. */
  promise: string | null;
  /** The first open finding's. */
  counterexample: Counterexample | null;
  /** Something that the team says is always true of its code. */
  claim: string;
  /** Where the claim is written. */
  source: {
    path: string;
    line: number;
  };
  /** What the models cost, in US dollars. */
  costUsd: number;
};
/** A probe that failed on head each time it was replayed from a clean copy. */
export type Counterexample = {
  /** The files that the probe adds. */
  files: Array<NewFile>;
  /** It runs at the repository's root. */
  command: string;
  /** A hang fails only at this deadline. Unset for the default. */
  timeoutMs?: number;
  /** Null in an audit, which has no base. */
  base: ProbeRun | null;
  head: ProbeRun;
  /** Its own tests that failed. It passes only once these are reported as passed. */
  failedTests?: Array<{
    name: string;
    file?: string;
  }>;
  /** Its source files that the command only reads, and does not run. */
  inputFiles?: Array<string>;
  /** A hash of the project's scripts that the command starts. */
  scriptsHash?: string;
  /** The failing case, in the verifier's words. */
  input?: string;
  /** What that input should give. */
  expected?: string;
  /** What it gives on head. */
  actual?: string;
};
/** What ran the changed statements. `byProbes` counts those that only probes ran. */
export type Coverage = {
  /** How many changed statements were measured. */
  statements: number;
  /** How many of them tests ran. */
  byTests: number;
  /** How many of them only probes ran. */
  byProbes: number;
  /** Those that nothing ran. */
  notRun: Array<{
    path: string;
    line: number;
  }>;
  /** Changed files whose statements could not be counted. They never block. */
  unmeasured: Array<{
    path: string;
    why: string;
  }>;
};
/** The answer about one claim. */
export type Decision = {
  /** The answer. */
  verdict: Verdict;
  /** Why, as one word. */
  reason: Reason;
  /** Every reason behind an INCONCLUSIVE; otherwise just `reason`. */
  reasons: Array<Reason>;
  /** Why, in plain sentences. */
  summary: string;
  /** The steps that did not finish, under any verdict. */
  problems: Array<Problem>;
  /** The faults, in every state. */
  findings: Array<Finding>;
  /** Observations that do not block. */
  notes: Array<Note>;
  /** The first open finding's. Under CONFIRMED, what the verifier quoted. */
  evidence: Array<Evidence>;
  /** The first open finding's. */
  promise: string | null;
  /** The first open finding's. */
  counterexample: Counterexample | null;
};
/** A quotation that code found in that file, at that line. */
export type Evidence = {
  path: string;
  line: number;
  quote: string;
  side: "base" | "head";
};
/** The first line of each of a file's changed statements, by what ran it. */
export type FileCoverage = {
  path: string;
  byTests: Array<number>;
  byProbes: Array<number>;
  notRun: Array<number>;
};
/** An agent's last message. */
export type FinalMessage = {
  /** Cut to a limit. */
  text: string;
  /** It was cut off by `maxTurns` or by the output limit. */
  partial: boolean;
  /** What it changed under `isolation: worktree`, as a path in the output folder. */
  patch?: string;
};
/** One fault with its proof. It stays in force until its proof passes or someone accepts it. */
export type Finding = {
  /** The same in every run. `/refuter intended` takes it. */
  id: string;
  /** `open` blocks, and so does `unchallenged`, whose proof replayed and awaits its ruling. `note` fails on base too. */
  state: FindingState;
  /** Its state in the run before. Unset when it is new. */
  previousState?: FindingState;
  reason: RefutationReason;
  /** The fault, in plain sentences. */
  summary: string;
  evidence: Array<Evidence>;
  /** The author's words that the code does not keep. */
  promise: string | null;
  counterexample: Counterexample | null;
  /** The challenger's last word on it. */
  ruling?: Ruling;
  /** Set where the counterexample is tests that the change rewrote. */
  tests?: {
    key: string;
    names: Array<string>;
  };
  /** In an audit, the claim that it refutes. */
  standingClaim?: StandingClaim;
  /** Why a finding of an earlier run is in its state. */
  resolution?: string;
  /** The writer who accepted it. */
  acceptedBy?: Override;
  /** Fingerprints of the claim's sentences that a challenger has ruled on. */
  wording?: Array<string>;
  /** When a model last looked at its changed proof: the commit, the outcome, and how the probe failed. */
  secondLook?: {
    head: string;
    obsolete: boolean;
    failure?: ProbeRun;
  };
};
export type FindingState = "open" | "unchallenged" | "fixed" | "intended" | "note";
/** What `coverage` was counted from. */
export type MeasuredLines = {
  files: Array<FileCoverage>;
  /** Changed files whose statements could not be counted. They never block. */
  unmeasured: Array<{
    path: string;
    why: string;
  }>;
};
export type Mutant = {
  path: string;
  line: number;
  /** The code on that line. */
  from: string;
  /** What took its place. */
  to: string;
};
/** Faults planted in the changed code. */
export type Mutants = {
  /** How many were caught or survived. Seven at most. */
  tried: number;
  /** Those that no test noticed. They never block. */
  survived: Array<Mutant>;
};
export type NewFile = {
  path: string;
  content: string;
};
/** A true observation that does not block. */
export type Note = {
  /** Set for a fault that replayed, but that the challenger did not uphold. */
  ruling?: Ruling;
  summary: string;
  /** Why it does not block, where a challenger or code decided that. */
  why?: string;
  evidence: Array<Evidence>;
  counterexample: Counterexample | null;
};
export type Override = {
  by: string;
  reason: string;
};
export type ProbeRun = {
  exitCode: number;
  /** 2,000 characters at most. */
  output: string;
};
/** A needed step that did not finish. */
export type Problem = {
  reason: "no-model" | "model-error" | "budget" | "timeout" | "no-verdict" | "bad-evidence" | "disputed" | "unverifiable" | "no-sandbox" | "setup-failed" | "no-tests" | "not-tested" | "not-exercised" | "tests-unreadable" | "stale-base" | "too-large" | "error";
  /** What went wrong, and what to do about it. */
  message: string;
  /** The step of the run that met it. */
  step?: string;
};
export type ProjectFacts = {
  name: string;
  path: string;
  setupCommand: string | null;
  testCommand: string | null;
  /** How many tests head has. Null when unknown. */
  total: number | null;
  /** How many of them failed. */
  failed: number | null;
  /** How many of them were skipped. */
  skipped: number | null;
};
export type Reason = "verified" | "skipped" | "tests-broken" | "regression" | "claim-unmet" | "contradicted" | "no-model" | "model-error" | "budget" | "timeout" | "no-verdict" | "bad-evidence" | "disputed" | "unverifiable" | "no-sandbox" | "setup-failed" | "no-tests" | "not-tested" | "not-exercised" | "tests-unreadable" | "stale-base" | "too-large" | "error";
export type RefutationReason = "regression" | "claim-unmet" | "contradicted";
/** result.json, for a change. */
export type Result = {
  /** The answer. */
  verdict: Verdict;
  /** Why, as one word. */
  reason: Reason;
  /** Every reason behind an INCONCLUSIVE; otherwise just `reason`. */
  reasons: Array<Reason>;
  /** Why, in plain sentences. */
  summary: string;
  /** The steps that did not finish, under any verdict. */
  problems: Array<Problem>;
  /** The faults, in every state. */
  findings: Array<Finding>;
  /** Observations that do not block. */
  notes: Array<Note>;
  /** The first open finding's. Under CONFIRMED, what the verifier quoted. */
  evidence: Array<Evidence>;
  /** The first open finding's. */
  promise: string | null;
  /** The first open finding's. */
  counterexample: Counterexample | null;
  kind: "change";
  /** Always 1. Fields may be added under the same number. */
  schema: 1;
  /** Whether the gate passes, after `fail-on`, `tolerate` and any override. */
  passed: boolean;
  /** The commit. On `pull_request` it is GitHub's merge commit. */
  head: string;
  /** Each agent's share. */
  agents: Array<AgentUsage>;
  /** What the models cost, in US dollars. */
  costUsd: number;
  /** A model has no known price, and was counted at the highest. */
  costEstimated: boolean;
  /** ISO 8601. */
  startedAt: string;
  /** Wall time. */
  durationMs: number;
  /** What confined the code. */
  sandbox: "bubblewrap" | "none";
  /** What the change claims. */
  claim: string;
  /** The commit that head is compared with. */
  base: string;
  /** Head is a snapshot of the working tree. */
  uncommitted: boolean;
  /** `tests-only` where no verifier is meant to run. */
  scope: "full" | "tests-only";
  /** What the suite showed, over all projects. */
  tests: TestFacts;
  coverage?: Coverage;
  mutants?: Mutants;
  checks?: Checks;
  /** The gate's own files that the change touches. */
  gateFiles: Array<string>;
  /** Changed files that a verifier did not finish with. */
  unreviewed: Array<string>;
  /** Who passed this commit with `/refuter override`, and why. */
  override?: Override;
  /** Why nothing was checked. */
  skipped?: "paths" | "draft";
  /** A hash of all that can change the verdict. */
  fingerprint?: string;
  /** The earlier run whose verdict this is. */
  reused?: {
    startedAt: string;
    runUrl?: string;
  };
};
export type RewrittenName = {
  name: string;
  /** How it failed. */
  message?: string;
  /** The file that holds it, where that is known. */
  file?: string;
  /** Its class, package or file, where another has a test of the same name. */
  scope?: string;
  /** The project's name, where the repository has several. */
  project?: string;
  /** The log that shows it, as a path in the output folder. */
  log?: string;
  /** The entry of `known-failures` that would accept it, if one would. */
  accept?: string;
  /** Why it does not block, once a challenger has ruled so. */
  ruling?: string;
};
/** A challenger's answer to a refutation. */
export type Ruling = {
  upheld: boolean;
  reason: string;
  /** The author's words that declare the behaviour. Code found them in the claim. */
  declaredBy?: string;
};
/** What a run used. */
export type RunUsage = {
  /** Each agent's share. */
  agents: Array<AgentUsage>;
  /** What the models cost, in US dollars. */
  costUsd: number;
  /** A model has no known price, and was counted at the highest. */
  costEstimated: boolean;
  /** ISO 8601. */
  startedAt: string;
  /** Wall time. */
  durationMs: number;
  /** What confined the code. */
  sandbox: "bubblewrap" | "none";
};
export type StandingClaim = {
  /** Something that the team says is always true of its code. */
  claim: string;
  /** Where the claim is written. */
  source: {
    path: string;
    line: number;
  };
};
export type SuiteStatus = {
  /** Tests ran, and the change broke none. */
  kind: "intact";
} | {
  /** `test-command: none`. */
  kind: "off";
} | {
  kind: "broken";
  /** Plain sentences, with nothing from the log. */
  summary: string;
  /** Those of the projects that did not finish. */
  others?: Array<Problem>;
} | {
  kind: "unfinished";
  /** A needed step that did not finish. */
  problem: Problem;
  /** Those of further projects. */
  others?: Array<Problem>;
};
/** What the suite showed, over all projects. */
export type TestFacts = {
  /** The first project's test command. */
  command: string | null;
  /** Where it ran, unless at the repository's root. */
  workingDirectory?: string;
  /** How many tests head has. Null when unknown. */
  total: number | null;
  /** How many of them failed. */
  failed: number | null;
  /** How many of them were skipped. */
  skipped: number | null;
  /** They fail on head, and pass on base or are new. */
  broken: Array<TestName>;
  /** They are accepted by `known-failures`, and so guard nothing. */
  preexisting: Array<TestName>;
  /** They both pass and fail, whatever the change does. */
  flaky: Array<TestName>;
  /** They fail on base's source and pass on head. */
  proving: Array<TestName>;
  /** They are gone or skipped on head, and base's version still passes. */
  removed: Array<TestName>;
  /** They are changed, gone or skipped, and base's version fails. */
  rewritten: Array<RewrittenName>;
  /** Tests and test files that did not run, or that fail on base too. */
  notTested: Array<UntestedName>;
  /** The projects that ran. */
  projects: Array<ProjectFacts>;
  /** How many projects did not run, since the change cannot affect them. */
  projectsLeftOut: number;
  /** Whole sentences on how the tests ran. */
  notices: Array<string>;
  /** The change adds or edits tests, and all pass on base's source too. */
  passWithoutChange: boolean;
  /** Files, such as package.json, in which the change edits how tests are run. */
  editedScripts: Array<string>;
  /** A model's reading of the failures. */
  commonCause?: string;
};
export type TestName = {
  name: string;
  /** How it failed. */
  message?: string;
  /** The file that holds it, where that is known. */
  file?: string;
  /** Its class, package or file, where another has a test of the same name. */
  scope?: string;
  /** The project's name, where the repository has several. */
  project?: string;
  /** The log that shows it, as a path in the output folder. */
  log?: string;
  /** The entry of `known-failures` that would accept it, if one would. */
  accept?: string;
};
export type UntestedName = {
  name: string;
  /** Why it did not run, or why its failure shows nothing. */
  message: string;
  /** The file that holds it, where that is known. */
  file?: string;
  /** Its class, package or file, where another has a test of the same name. */
  scope?: string;
  /** The project's name, where the repository has several. */
  project?: string;
  /** The log that shows it, as a path in the output folder. */
  log?: string;
  /** The entry of `known-failures` that would accept it, if one would. */
  accept?: string;
};
export type Verdict = "CONFIRMED" | "REFUTED" | "INCONCLUSIVE";
