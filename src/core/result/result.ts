import type { AgentUsage, FinalMessage } from '../../agents/public-types.ts';
import type { NewFile } from '../../sandbox/new-files.ts';
import type { TestFacts } from '../../suite/facts.ts';
import type { InconclusiveReason, Problem } from '../reasons.ts';

export type Verdict = 'CONFIRMED' | 'REFUTED' | 'INCONCLUSIVE';
export type RefutationReason = 'regression' | 'claim-unmet' | 'contradicted';
export type Reason = 'verified' | 'skipped' | 'tests-broken' | RefutationReason | InconclusiveReason;

/** Something that the team says is always true of its code. */
export interface StandingClaim {
  claim: string;
  /** Where the claim is written. */
  source: { path: string; line: number };
}

/** A quotation that code found in that file, at that line. */
export interface Evidence {
  path: string;
  line: number;
  quote: string;
  side: 'base' | 'head';
}

export interface ProbeRun {
  exitCode: number;
  /** 2,000 characters at most. */
  output: string;
}

/** A probe that failed on head each time it was replayed from a clean copy. */
export interface Counterexample {
  files: NewFile[];
  /** It runs at the repository's root. */
  command: string;
  /** A hang fails only at this deadline. Absent when it is the default. */
  timeoutMs?: number;
  /** Null in an audit, which has no base. */
  base: ProbeRun | null;
  head: ProbeRun;
  /** The verifier's short account of the failing case. */
  input?: string;
  expected?: string;
  actual?: string;
}

/** A challenger's answer to a refutation. */
export interface Ruling {
  upheld: boolean;
  reason: string;
  /** The author's words that declare the behaviour. Code has found them in the claim. */
  declaredBy?: string;
}

/** Only an open finding blocks. `note` is a regression whose probe has come to fail on base too. */
export type FindingState = 'open' | 'fixed' | 'intended' | 'note';

/** One fault with its proof. It stays in force from run to run, until its probe passes or someone accepts it. */
export interface Finding {
  /** The same in every run, and short enough to type in `/refuter intended`. */
  id: string;
  state: FindingState;
  reason: RefutationReason;
  summary: string;
  evidence: Evidence[];
  promise: string | null;
  counterexample: Counterexample | null;
  /** The challenger's last ruling on it. */
  ruling?: Ruling;
  /** Set when the suite found it: the question's key, and the names of the tests that are the counterexample. */
  tests?: { key: string; names: string[] };
  /** In an audit, the claim that it refutes. */
  standingClaim?: StandingClaim;
  /** Why it is in this state, where an earlier run found it. */
  resolution?: string;
  /** The writer who accepted it. */
  acceptedBy?: Override;
  /** Fingerprints of the claim's sentences that a challenger has ruled on for this finding. */
  wording?: string[];
  /** The last time that a model looked at its changed proof: the commit, the outcome, and how the probe failed then. */
  secondLook?: { head: string; obsolete: boolean; failure?: ProbeRun };
  /** Its state in the run before. Unset when it is new. */
  previousState?: FindingState;
}

/** A true observation that does not block. The comment only counts them. */
export interface Note {
  summary: string;
  /** Why it does not block, where a challenger or code decided that. */
  why?: string;
  evidence: Evidence[];
  counterexample: Counterexample | null;
}

/** The answer about one claim. */
export interface Decision {
  verdict: Verdict;
  reason: Reason;
  /** Every reason behind an INCONCLUSIVE; otherwise just `reason`. */
  reasons: Reason[];
  summary: string;
  /** The steps that did not finish, under any verdict, each with what to do. */
  problems: Problem[];
  findings: Finding[];
  notes: Note[];
  /** This and the next two show the first open finding. */
  evidence: Evidence[];
  /** The author's words that head does not keep. */
  promise: string | null;
  counterexample: Counterexample | null;
}

/** What a run used. */
export interface RunUsage {
  agents: AgentUsage[];
  costUsd: number;
  costEstimated: boolean;
  /** ISO 8601. */
  startedAt: string;
  durationMs: number;
  sandbox: 'bubblewrap' | 'none';
}

export interface Override {
  by: string;
  reason: string;
}

/** result.json, for a change. */
export interface Result extends Decision, RunUsage {
  schema: 1;
  kind: 'change';
  passed: boolean;
  claim: string;
  base: string;
  head: string;
  /** Head is a snapshot of uncommitted work, and no commit of the repository. */
  uncommitted: boolean;
  /** `tests-only` in a merge queue or on a push, where no verifier is meant to run. */
  scope: 'full' | 'tests-only';
  tests: TestFacts;
  /** The gate's own files that the change touches. */
  gateFiles: string[];
  /** Changed files that a verifier did not finish with. */
  unreviewed: string[];
  override?: Override;
  /** Nothing was verified, for this reason. The verdict is then INCONCLUSIVE, with the reason `skipped`. */
  skipped?: 'paths' | 'draft';
  /** A hash of the commits, the claim and the policy. Runs that share it ask the same question. */
  fingerprint?: string;
  /** The verdict is that of an earlier run on the same commits, claim and policy. */
  reused?: { startedAt: string; runUrl?: string };
}

/** result.json, for one agent given one task. */
export interface AgentResult extends RunUsage {
  schema: 1;
  kind: 'agent';
  passed: boolean;
  agent: string;
  task: string;
  head: string;
  /** Null when the agent did not finish; `problems` then says why. */
  report: FinalMessage | null;
  problems: Problem[];
}

/** Claude Code gives `reason` to the agent, and shows `systemMessage` to the user. With neither, the agent stops. */
export interface HookAnswer {
  decision?: 'block';
  reason?: string;
  systemMessage?: string;
}

/** One line of progress. `source` is `suite`, `sandbox` or an agent's name. The text may hold others' words. */
export interface Progress {
  source: string;
  text: string;
}
