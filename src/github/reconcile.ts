import { blocks } from '../core/result/finding-state.ts';
import { noFacts } from '../core/result/no-facts.ts';
import type { Finding, Problem, Result, TestName } from '../core/result/result.ts';
import type { Settings } from '../core/settings/settings.ts';
import { withAcceptance } from '../verify/findings/table.ts';
import { finishedVerdictOf } from '../verify/reuse.ts';
import { checksOf, decide, HISTORY_STEP, passes } from '../verify/verdict.ts';
import type { JobOutcome } from './opened-job.ts';
import {
  blockingFirst,
  type CommitOverride,
  fitRecord,
  type GateRecord,
  hasFinding,
  lostOf,
  overrideOf,
} from './record.ts';
import { overriddenStatus, type Status, statusOf, withOpenFindings } from './statuses.ts';

/** What one run on a pull request has to say. */
export interface FinishedRun {
  commit: string;
  /** The branch that the commit was merged into for this run. */
  baseBranch: string;
  /** In epoch milliseconds, counted from its pending status. */
  startedAt: number;
  runUrl?: string;
  outcome: JobOutcome<Result>;
  /** The faults that it recorded before they were challenged. They stand even if it gave no result. */
  kept: Finding[];
  gate: Pick<Settings, 'failOn' | 'tolerate'>;
  /** Set when the earlier statuses could not be searched. */
  searchProblem?: Problem;
}

/** The pull request as it is once the run has ended. Other runs and commands may have changed it meanwhile. */
export interface PullState {
  number: number;
  head: string;
  baseBranch: string;
  record: GateRecord;
  /** The findings that its statuses name. */
  named: string[];
}

export interface Reconciliation {
  /** The run's outcome, with the findings, acceptances and override that the pull request holds now. */
  outcome: JobOutcome<Result>;
  passed: boolean;
  override?: CommitOverride;
  /** Null when there is nothing to write. */
  record: GateRecord | null;
  /** Set when a newer run owns the comment: the open findings that this run adds to it all the same. */
  lateFindings?: Finding[];
  /** The status to set on each commit. */
  statuses: Map<string, Status>;
}

const TESTS_KEPT = 50;
const ASK_A_WRITER =
  'Someone with write access, other than the author, must check the change and comment "/refuter override FULL_SHA reason".';
const NOT_REPLAYED = 'A run on an earlier commit found it, and it has not been replayed on this one.';

/** Decides which record and statuses to write. Once they are written, it gives the same answer again. */
export function reconcile(run: FinishedRun, pull: PullState): Reconciliation {
  const { own, record } = settleKept(run, pull.record);
  const unrecorded = own.filter(({ id }) => !hasFinding(record.findings, id));
  const isSuperseded = record.startedAt > run.startedAt;
  // A new finding is shown even if a later run has judged the same commit, since that run missed it.
  const ownsComment = pull.head === run.commit && (!isSuperseded || unrecorded.some(blocks));

  const findings = joinFindings(own, record, isSuperseded && ownsComment);
  const next = fitRecord(nextRecord(run, { ...pull, record }, findings));
  const override = overrideOf(record, run.commit);
  const outcome = withOverride(unlessRetargeted(withRecord(run, findings, next), run, pull), override);
  const blocking = [...findings.filter(blocks).map(({ id }) => id), ...next.lost];
  const status = withOpenFindings(override ? overriddenStatus(override) : statusOf(outcome), pull.number, blocking);
  const shared = { outcome, override, passed: status.state === 'success' };
  const statuses = new Map([[run.commit, status]]);
  if (ownsComment) return { ...shared, record: next, statuses };

  if (isSuperseded && record.commit === run.commit) statuses.clear();
  const lateFindings = unrecorded.filter(blocks).map((finding) => ({ ...finding, resolution: NOT_REPLAYED }));
  const settled = unrecorded.filter((one) => !blocks(one) && hasFinding(run.kept, one.id));
  const joined = { ...record, findings: [...lateFindings, ...record.findings, ...settled], verdict: undefined };
  const waiting = joined.findings.filter((one) => one.resolution === NOT_REPLAYED && blocks(one)).map(({ id }) => id);
  // A run that is still under way on the new head will see these findings. If it has ended, its status ignores them.
  const headWasJudged = record.commit === pull.head && pull.head !== run.commit && !overrideOf(record, pull.head);
  if (waiting.length > 0 && headWasJudged && run.gate.failOn !== 'never') {
    const description = 'A run on an earlier commit found a fault. Run the job again to replay it.';
    statuses.set(pull.head, withOpenFindings({ state: 'error', description }, pull.number, waiting));
  }
  const hasChanged = lateFindings.length > 0 || record.findings.length < pull.record.findings.length;
  return { ...shared, record: hasChanged ? fitRecord(joined) : null, lateFindings, statuses };
}

/**
 * The run's findings as it left them, and the record without the copies that it kept along the way. A kept fault that
 * the result neither holds nor dismisses stays as it was kept.
 */
function settleKept(
  { outcome: { result }, kept }: FinishedRun,
  record: GateRecord,
): { own: Finding[]; record: GateRecord } {
  const ended = result?.findings ?? [];
  const dismissed = result?.checks?.dismissed ?? [];
  const unsettled = kept.filter(({ id }) => !hasFinding(ended, id) && !dismissed.includes(id));
  const isKeptCopy = ({ id, state, resolution }: Finding): boolean =>
    state === 'unchallenged' && resolution !== NOT_REPLAYED && hasFinding(kept, id);
  const findings = record.findings.filter((finding) => !isKeptCopy(finding));
  // The status of a run that ended meanwhile may name a dismissed fault, which must not then count as lost.
  const gone = record.findings.filter((one) => isKeptCopy(one) && dismissed.includes(one.id)).map(({ id }) => id);
  return { own: [...ended, ...unsettled], record: { ...record, findings, waived: [...record.waived, ...gone] } };
}

/** The run's findings and the record's. Where both have the same one, the later run's state counts. */
function joinFindings(own: Finding[], record: GateRecord, recordIsLater: boolean): Finding[] {
  const [later, earlier] = recordIsLater ? [record.findings, own] : [own, record.findings];
  const joined = [...later, ...earlier.filter(({ id }) => !hasFinding(later, id))];
  return blockingFirst(joined.map((finding) => withAcceptance(finding, record.accepted)));
}

function nextRecord(run: FinishedRun, { record, named }: PullState, findings: Finding[]): GateRecord {
  const { commit, outcome, searchProblem } = run;
  const { result } = outcome;
  const startedAt = Math.max(run.startedAt, record.startedAt);
  const next = { ...record, commit, startedAt, findings, searched: record.searched || !searchProblem };
  next.lost = lostOf(next, named);
  if (!result) return record.commit === commit ? next : { ...next, verdict: undefined, suite: undefined };
  // A verdict is reused together with the record's findings, so those must all be as this run left them.
  const isOwn = startedAt === run.startedAt && findings.length === result.findings.length;
  return { ...next, verdict: isOwn ? finishedVerdictOf(result, run.runUrl) : undefined, suite: suiteOf(result) };
}

function suiteOf({ base, reason, tests }: Result): GateRecord['suite'] {
  if (reason !== 'tests-broken' && tests.rewritten.length === 0) return undefined;
  const { command, workingDirectory, total, projects } = tests;
  const names = (list: TestName[]): TestName[] =>
    list.slice(0, TESTS_KEPT).map(({ name, file, project }) => ({ name, file, project }));
  const lists = { broken: names(tests.broken), rewritten: names(tests.rewritten) };
  return { base, reason, tests: { ...noFacts(command), workingDirectory, total, projects, ...lists } };
}

/** Adds to the run's checks what the record and the statuses know, and has the verdict decided from them. */
function withRecord(run: FinishedRun, findings: Finding[], next: GateRecord): JobOutcome<Result> {
  const { result } = run.outcome;
  if (!result) return run.outcome;
  const problems = historyProblems(result, findings, next.lost).concat(run.searchProblem ?? []);
  if (problems.length === 0 && findings.every((finding) => result.findings.includes(finding))) return { result };

  if (result.skipped && problems.length === 0) return { result: { ...result, findings } };
  const checks = { ...checksOf(result), problems: [...problems, ...checksOf(result).problems] };
  const decision = decide({ ...checks, findings, notes: result.notes, scope: result.scope });
  // An unfinished run that did not pass may have been cancelled, and must not pass now.
  const passed = passes(decision, run.gate, result.verdict === 'INCONCLUSIVE' && !result.passed);
  return { result: { ...result, ...decision, checks, passed, skipped: undefined } };
}

/** A pass holds only for the base branch that gave the run its tests and its settings. */
function unlessRetargeted(outcome: JobOutcome<Result>, run: FinishedRun, pull: PullState): JobOutcome<Result> {
  if (run.baseBranch === pull.baseBranch || !outcome.result?.passed) return outcome;
  return { failure: `The base branch changed to ${pull.baseBranch} during this run. Run the job again.` };
}

/** One problem for each way in which a finding of the pull request has escaped this run's replay. */
function historyProblems(result: Result, findings: Finding[], lost: string[]): Problem[] {
  const gone = lost.filter((id) => !hasFinding(findings, id));
  const unkept = lost.filter((id) => hasFinding(findings, id));
  const unreplayed = findings.flatMap(({ id, acceptedBy }) =>
    acceptedBy || hasFinding(result.findings, id) ? [] : id,
  );
  const named = (ids: string[]): string => `${ids.length > 1 ? 'the findings' : 'the finding'} ${ids.join(', ')}`;
  const messages = [
    gone.length > 0 &&
      `Refuter no longer has the proof of ${named(gone)}, because its comment was deleted, damaged or full. ${ASK_A_WRITER}`,
    unkept.length > 0 &&
      `The record in this comment is too large to fit ${named(unkept)}, which later runs therefore cannot replay. ${ASK_A_WRITER}`,
    unreplayed.length > 0 &&
      `Another run recorded ${named(unreplayed)}, which this run has not replayed. Run the job again.`,
  ];
  return messages.flatMap((message) => (message ? { reason: 'error', step: HISTORY_STEP, message } : []));
}

function withOverride(outcome: JobOutcome<Result>, override: CommitOverride | undefined): JobOutcome<Result> {
  if (!override || !outcome.result) return outcome;
  return { result: { ...outcome.result, passed: true, override: { by: override.by, reason: override.reason } } };
}
