import { problemOf, UsageError } from '../core/errors.ts';
import { measuredBy } from '../core/result/coverage.ts';
import { blocks } from '../core/result/finding-state.ts';
import { noFacts } from '../core/result/no-facts.ts';
import type { Checks, Finding, Result } from '../core/result/result.ts';
import { readChange } from './change/change.ts';
import type { Description } from './change/claim.ts';
import { gateFiles, liesInSkipPaths } from './changed-paths.ts';
import { checkChange } from './checks.ts';
import { type History, NO_HISTORY, withSafeStore } from './findings/history.ts';
import { carriedOver, Ledger } from './findings/ledger.ts';
import { fingerprintOf, isFullySetUp, verdictToReuse } from './reuse.ts';
import { requireRoles } from './roles/verifiers.ts';
import { type Agents, loadAgents } from './run/agents.ts';
import type { Caller } from './run/caller.ts';
import { type Run, withRun } from './run/run.ts';
import type { Target } from './run/target.ts';
import { saveDiff } from './save-diff.ts';
import { awaitsRulingOnCode, decide, HISTORY_STEP, passes, problemsOf, skippedDecision } from './verdict.ts';

/** What is known of a change beside its commits. */
export interface Submission {
  /** Without one, the claim is the `claim` setting or the commit messages. */
  description?: Description;
  history?: History;
  isDraft?: boolean;
  scope?: Result['scope'];
}

/** What a run has learnt, before anything is decided. A change that was skipped has no checks. */
type Learnt = Pick<Result, 'findings'> &
  Partial<Pick<Result, 'claim' | 'gateFiles' | 'notes' | 'tests' | 'unreviewed' | 'fingerprint' | 'reused'>> &
  ({ checks: Checks; skipped?: undefined } | { skipped: keyof typeof WHY_SKIPPED });

const WHY_SKIPPED = {
  paths: 'Every changed file is in skip-paths, so nothing was verified.',
  draft: 'This pull request is a draft, and drafts is set to skip. Mark it ready for review to have it verified.',
};

/**
 * The main job: plan -> sides -> checks -> challengers -> decide. Throws `UsageError` for what the user must mend first.
 * Any other failure is an INCONCLUSIVE result.
 */
export function verifyChange(caller: Caller, target: Target, submission: Submission = {}): Promise<Result> {
  const { scope = 'full', history = NO_HISTORY } = submission;
  return withRun(caller, target, async (run) => {
    const { settings, revisions } = run;
    const agents = await loadAgents(run, caller.agentOptions);
    if (scope === 'full') requireRoles(agents.catalog, settings);

    const learnt = await examine(run, agents, submission).catch((error) => failed(error, carriedOver(history)));
    const { findings, notes = [] } = learnt;
    const decision = learnt.skipped
      ? skippedDecision(WHY_SKIPPED[learnt.skipped], findings)
      : decide({ ...learnt.checks, findings, notes, scope });

    return caller.secrets.redactData<Result>({
      schema: 1,
      kind: 'change',
      claim: '',
      tests: noFacts(null),
      gateFiles: [],
      unreviewed: [],
      ...learnt,
      ...(!learnt.skipped && measuredBy(learnt.checks)),
      ...decision,
      passed: learnt.skipped !== 'draft' && passes(decision, settings, caller.signal?.aborted),
      base: revisions.base,
      head: revisions.head,
      uncommitted: revisions.uncommitted,
      scope,
      ...agents.usage(),
    });
  });
}

/** Skips the change, reuses the last run's checks, or makes them. */
async function examine(
  run: Run,
  agents: Agents,
  { description, history = NO_HISTORY, isDraft, scope = 'full' }: Submission,
): Promise<Learnt> {
  const { settings, revisions, fork } = run;
  if (isDraft && settings.drafts === 'skip') return { skipped: 'draft', findings: carriedOver(history) };

  const change = await readChange(run, description);
  const { claim, files } = change;
  if (files.length === 0 && scope === 'full') {
    const sides = `${revisions.head.slice(0, 7)} has the same files as its base, ${revisions.base.slice(0, 7)}`;
    const remedy = 'Make a change, or choose another base (on the command line, --base HEAD~1).';
    throw new UsageError(`There is no change to verify: ${sides}. ${remedy}`);
  }
  const known = { claim, gateFiles: gateFiles(files, settings), findings: carriedOver(history) };
  if (liesInSkipPaths(files, settings) && !history.findings.some(needsReplay)) return { ...known, skipped: 'paths' };

  const fingerprint = await fingerprintOf(run, agents.catalog, { claim, scope, hasModel: agents.hasModel, fork });
  const last = verdictToReuse(history, fingerprint);
  // A refuted change was asked no more about its code, so the acceptance of its findings may leave that question open.
  if (last && !awaitsRulingOnCode({ ...last.checks, findings: known.findings, scope })) {
    run.progress('history', 'Nothing that the last verdict rests on has changed, so it is reused.');
    const { checks, notes, tests, startedAt, runUrl } = last;
    await saveDiff(run.out, files, checks, run.secrets);
    return { ...known, checks, notes, tests, fingerprint, reused: { startedAt, runUrl } };
  }

  const ledger = new Ledger(withSafeStore(history, run.secrets), claim);
  try {
    const checked = await checkChange(run, agents, ledger, change, scope);
    await saveDiff(run.out, files, checked.checks, run.secrets);
    const isWhole = scope === 'full' && problemsOf({ ...checked, ...checked.checks, scope }).length === 0;
    const isReusable = isWhole && (await isFullySetUp((await run.ready).sides));
    return { ...known, ...checked, fingerprint: isReusable ? fingerprint : undefined };
  } catch (error) {
    return { ...known, ...failed(error, ledger.findings) };
  }
}

/** A change with such a finding is never skipped, whatever files it has shrunk to. */
function needsReplay(finding: Finding): boolean {
  return blocks(finding) || finding.state === 'fixed';
}

/** The checks could not be made at all, as when the change is past a limit, or git failed. */
function failed(error: unknown, findings: Finding[]): Learnt {
  if (error instanceof UsageError) throw error;
  // The earlier findings then went unchecked too.
  const problem = { step: findings.length > 0 ? HISTORY_STEP : 'change', ...problemOf(error) };
  return { checks: { suite: { kind: 'unfinished', problem }, confirmation: null, problems: [problem] }, findings };
}
