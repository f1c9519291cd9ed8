import { problemOf, UsageError } from '../core/errors.ts';
import { blocks } from '../core/result/finding-state.ts';
import { noFacts } from '../core/result/no-facts.ts';
import type { Checks, Decision, Finding, Result } from '../core/result/result.ts';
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
import { decide, inStep, passes } from './verdict.ts';

/** What is known of a change beside its commits. */
export interface Submission {
  /** Without one, the claim is the `claim` setting or the commit messages. */
  description?: Description;
  history?: History;
  isDraft?: boolean;
  scope?: Result['scope'];
}

/** The part of a result that depends on how far the run went. */
type Answer = Decision & Partial<Result>;

const WHY_SKIPPED = {
  paths: 'Every changed file is in skip-paths, so nothing was verified.',
  draft: 'This pull request is a draft, and drafts is set to skip. Mark it ready for review to have it verified.',
};

/** The main job. Throws `UsageError` for what the user must mend first; any other failure is an INCONCLUSIVE result. */
export function verifyChange(caller: Caller, target: Target, submission: Submission = {}): Promise<Result> {
  const { secrets, signal } = caller;
  const { scope = 'full', history = NO_HISTORY } = submission;
  return withRun(caller, target, async (run) => {
    const { settings, revisions } = run;
    const agents = await loadAgents(run, caller.agentOptions);
    if (scope === 'full') requireRoles(agents.catalog, settings);

    const answer = await answerFor(run, agents, submission).catch((error) =>
      failed(error, carriedOver(history), scope),
    );
    return secrets.redactData<Result>({
      schema: 1,
      kind: 'change',
      claim: '',
      tests: noFacts(null),
      gateFiles: [],
      unreviewed: [],
      ...answer,
      passed: answer.skipped !== 'draft' && passes(answer, settings, signal?.aborted),
      base: revisions.base,
      head: revisions.head,
      uncommitted: revisions.uncommitted,
      scope,
      ...agents.usage(),
    });
  });
}

/** Skips the change, reuses the last verdict, or runs the checks and decides. */
async function answerFor(
  run: Run,
  agents: Agents,
  { description, history = NO_HISTORY, isDraft, scope = 'full' }: Submission,
): Promise<Answer> {
  const { settings, revisions } = run;
  if (isDraft && settings.drafts === 'skip') return skipped('draft', history);

  const change = await readChange(run, description);
  const { claim, files } = change;
  if (files.length === 0 && scope === 'full') {
    const sides = `${revisions.head.slice(0, 7)} has the same files as its base, ${revisions.base.slice(0, 7)}`;
    const remedy = 'Make a change, or choose another base (on the command line, --base HEAD~1).';
    throw new UsageError(`There is no change to verify: ${sides}. ${remedy}`);
  }
  const about = { claim, gateFiles: gateFiles(files, settings) };
  if (liesInSkipPaths(files, settings) && !history.findings.some(needsReplay)) {
    return { ...about, ...skipped('paths', history) };
  }

  const fingerprint = await fingerprintOf(run, agents.catalog, {
    claim,
    scope,
    hasModel: agents.hasModel,
    fork: run.fork,
  });
  const last = verdictToReuse(history, fingerprint);
  if (last) {
    run.progress('history', 'Nothing that the last verdict rests on has changed, so it is reused.');
    const { checks, notes, tests, startedAt, runUrl } = last;
    const decision = decide({ ...checks, notes, scope, findings: carriedOver(history) });
    return { ...about, ...decision, checks, tests, fingerprint, reused: { startedAt, runUrl } };
  }

  const ledger = new Ledger(withSafeStore(history, run.secrets), claim);
  try {
    const { checks, notes, ...facts } = await checkChange(run, agents, ledger, change, scope);
    const decision = decide({ ...checks, notes, scope, findings: ledger.findings });
    const isWhole = scope === 'full' && decision.problems.length === 0 && (await isFullySetUp((await run.ready).sides));
    return { ...about, ...decision, ...facts, checks, fingerprint: isWhole ? fingerprint : undefined };
  } catch (error) {
    return { ...about, ...failed(error, ledger.findings, scope) };
  }
}

/** A change with such a finding is never skipped, whatever files it has shrunk to. */
function needsReplay(finding: Finding): boolean {
  return blocks(finding) || finding.state === 'fixed';
}

function skipped(why: keyof typeof WHY_SKIPPED, history: History): Answer {
  return {
    verdict: 'INCONCLUSIVE',
    reason: 'skipped',
    reasons: ['skipped'],
    skipped: why,
    summary: WHY_SKIPPED[why],
    problems: [],
    findings: carriedOver(history),
    notes: [],
    evidence: [],
    promise: null,
    counterexample: null,
  };
}

/** The checks could not be made at all, as when the change is past a limit, or git failed. */
function failed(error: unknown, findings: Finding[], scope: Result['scope']): Answer {
  if (error instanceof UsageError) throw error;
  const problems = inStep(findings.length > 0 ? 'history' : 'change', [problemOf(error)]);
  const checks: Checks = { suite: { kind: 'intact' }, confirmation: null, problems };
  return { ...decide({ ...checks, findings, notes: [], scope }), checks };
}
