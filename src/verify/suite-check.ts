import { messageOf, problemOf } from '../core/errors.ts';
import type { ChangedFile } from '../git/diff.ts';
import { baseCache } from '../suite/base-cache.ts';
import { notRun } from '../suite/facts.ts';
import type { SuiteJob } from '../suite/project-runner.ts';
import { type DetailedOutcome, runSuite } from '../suite/run-suite.ts';
import type { SuiteSubject } from '../suite/subject.ts';
import { condense } from './roles/test-runner.ts';
import type { Agents } from './run/agents.ts';
import type { Run } from './run/run.ts';

/** What it takes to run tests. */
export type SuiteRun = Pick<Run, 'repository' | 'settings' | 'ready' | 'out' | 'signal' | 'deadline' | 'progress'>;
type CachingRun = SuiteRun & Pick<Run, 'cache' | 'env'>;

/** Runs the suite, and has the test-runner explain its failures. With no `files`, only head runs. It never throws. */
export async function checkSuite(
  run: CachingRun,
  agents: Agents,
  files: ChangedFile[] | null,
): Promise<DetailedOutcome> {
  try {
    const outcome = await runPlannedSuite(run, files);
    if (!outcome.failureLog || outcome.status.kind === 'intact' || !agents.hasModel) return outcome;

    // The facts stand without the test-runner's wording, so its failure changes nothing.
    const facts = await condense(agents, outcome.facts, outcome.failureLog).catch((error) => {
      run.progress('suite', `The test-runner did not finish, so failures keep their own messages. ${messageOf(error)}`);
      return outcome.facts;
    });
    return { ...outcome, facts };
  } catch (error) {
    return { ...notRun({ kind: 'unfinished', problem: problemOf(error) }), projects: [] };
  }
}

/** With no `files`, only head runs. */
export async function runPlannedSuite(
  run: CachingRun,
  files: ChangedFile[] | null,
  settings = run.settings,
): Promise<DetailedOutcome> {
  const subject = { ...(await suiteSubjectOf(run, files)), settings };
  return runSuite(subject, suiteJobOf(run), baseCache(run.cache, subject, run.env));
}

export async function suiteSubjectOf(
  { repository, settings, ready }: SuiteRun,
  files: ChangedFile[] | null,
): Promise<SuiteSubject> {
  const { plan, sides } = await ready;
  return { repository, settings, plan, sides, files };
}

export function suiteJobOf({ out, signal, deadline, progress }: SuiteRun): SuiteJob {
  return { out, signal, deadline, onProgress: (text) => progress('suite', text) };
}
