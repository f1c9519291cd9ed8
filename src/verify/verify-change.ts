import { cacheKey } from '../core/cache.ts';
import { problemOf, UsageError } from '../core/errors.ts';
import { noFacts } from '../core/result/no-facts.ts';
import type { Decision, Finding, Problem, Result } from '../core/result/result.ts';
import { readChange } from './change/change.ts';
import type { Description } from './change/claim.ts';
import { gateFiles, liesInSkipPaths } from './changed-paths.ts';
import { checkChange } from './checks.ts';
import { type History, NO_HISTORY } from './findings/history.ts';
import { requireReviewers } from './roles/review-change.ts';
import { type Agents, loadAgents } from './run/agents.ts';
import type { Caller } from './run/caller.ts';
import { type Run, withRun } from './run/run.ts';
import type { Target } from './run/target.ts';
import { decide, decideAgain, inStep, passes, withAcceptance } from './verdict.ts';

/** What is known of a change beside its commits. */
export interface Submission {
  /** Without one, the claim is the `claim` setting or the commit messages. */
  description?: Description;
  history?: History;
  isDraft?: boolean;
  scope?: Result['scope'];
}

/** The part of a result that depends on how far the run went. */
type Answer = Decision &
  Partial<Pick<Result, 'claim' | 'tests' | 'gateFiles' | 'unreviewed' | 'skipped' | 'fingerprint' | 'reused'>>;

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
    if (scope === 'full') requireReviewers(agents, settings);

    const answer = await answerFor(run, agents, submission).catch((error) => {
      if (error instanceof UsageError) throw error;
      return unreadable(problemOf(error), history, scope);
    });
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
  const about = { claim, gateFiles: gateFiles(files, settings), fingerprint: await fingerprintOf(run, claim) };
  if (liesInSkipPaths(files, settings) && !history.findings.some(needsReplay))
    return { ...about, ...skipped('paths', history) };

  const last = reusedVerdict(history, about.fingerprint);
  if (last) {
    run.progress('history', 'The commits, the claim and the policy are those of the last verdict, so it is reused.');
    return { ...about, ...last };
  }
  const checks = await checkChange(run, agents, change, history, scope);
  return { ...about, ...decide(checks), tests: checks.tests, unreviewed: checks.unreviewed };
}

/** A change with such a finding is never skipped, whatever files it has shrunk to. */
function needsReplay({ state }: Finding): boolean {
  return state === 'open' || state === 'fixed';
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

/** It hashes head's tree and not its commit, since GitHub may remake the merge of the same two parents at any time. */
async function fingerprintOf({ repository, revisions, settings }: Target, claim: string): Promise<string | undefined> {
  if (!revisions.policy) return undefined;
  const policy = { ...settings, anthropicApiKey: undefined, githubToken: undefined, commit: revisions.policy };
  return cacheKey(revisions.base, await repository.treeId(revisions.head), claim, policy);
}

function reusedVerdict(history: History, fingerprint: string | undefined): Answer | null {
  const { verdict: last, accepted } = history;
  if (!last || last.fingerprint !== fingerprint) return null;
  // A writer has since accepted some broken tests. Only a new run of the suite can tell whether others are broken too.
  const isAcceptedTest = ({ id, tests, acceptedBy }: Finding): boolean => Boolean(tests && accepted[id] && !acceptedBy);
  if (last.reason === 'tests-broken' && history.findings.some(isAcceptedTest)) return null;
  const { startedAt, runUrl, tests } = last;
  return { ...decideAgain(last, carriedOver(history), []), tests, reused: { startedAt, runUrl } };
}

/** A change that cannot even be read: it is past a limit, or git failed. */
function unreadable(problem: Problem, history: History, scope: Result['scope']): Answer {
  const findings = carriedOver(history);
  const problems = inStep(findings.length > 0 ? 'history' : 'change', [problem]);
  return decide({ suite: { kind: 'intact' }, findings, notes: [], confirmation: null, problems, scope });
}

/** The earlier findings, for a run that replays none. */
function carriedOver({ findings, accepted }: History): Finding[] {
  return findings.map((finding) => withAcceptance({ ...finding, previousState: finding.state }, accepted));
}
