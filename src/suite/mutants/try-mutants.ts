import type { Mutants } from '../../core/result/result.ts';
import type { Project } from '../../ecosystems/plan/project.ts';
import type { SuiteJob } from '../project-runner.ts';
import type { Selection, TestRun } from '../run/test-run.ts';
import type { DetailedOutcome } from '../run-suite.ts';
import type { SuiteSubject } from '../subject.ts';

/** A run of head's tests, with the changed statements that it was the first to reach. */
export interface CoveringRun {
  project: Project;
  /** Unset for the whole command. */
  select?: Selection;
  run: TestRun;
  reached: { path: string; line: number }[];
}

/** Plants faults in the statements that tests ran, once the suite has ended. Unset when none was tried. It never throws. */
export async function tryMutants(
  _subject: SuiteSubject,
  _covering: CoveringRun[],
  _suite: DetailedOutcome,
  _job: SuiteJob,
): Promise<Mutants | undefined> {
  return undefined;
}
