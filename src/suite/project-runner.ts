import { join } from 'node:path';
import type { Project } from '../ecosystems/plan/project.ts';
import type { TestCase } from '../ecosystems/reports/report.ts';
import { knownFailureMatcher } from './known-failures.ts';
import type { Observation, PlannedRun } from './observation.ts';
import type { RunTests, TestRunOptions } from './run/run-tests.ts';
import type { Selection } from './run/test-run.ts';
import type { SuiteSubject } from './subject.ts';

/** When a suite must end, and where it tells of its work. */
export interface SuiteJob {
  signal: AbortSignal;
  /** In milliseconds since the epoch. */
  deadline: number;
  /** The output folder. */
  out: string;
  onProgress(text: string): void;
}

export type RunOptions = Omit<TestRunOptions, 'log' | 'signal' | 'select'>;

const DOING: Record<string, string> = {
  head: "Running head's tests",
  base: "Running base's tests",
  'new-tests': "Running head's tests over base's source",
};

/** Runs one project's test command on any tree, and gives each run a log of its own. */
export class ProjectRunner {
  readonly isKnownFailure: (test: TestCase) => boolean;
  readonly #runsOfTree = new Map<string, number>();
  readonly #logPrefix: string;

  /** `within` stands in for the whole suite, where the rest is known to pass. */
  constructor(
    readonly project: Project,
    readonly subject: SuiteSubject,
    readonly job: SuiteJob,
    readonly runTests: RunTests,
    readonly within?: Selection,
  ) {
    this.isKnownFailure = knownFailureMatcher(subject.settings.knownFailures, project.path);
    const { projects } = subject.plan;
    const own = `${projects.indexOf(project) + 1}-${project.name.replace(/\W+/g, '-').slice(0, 80)}-`;
    this.#logPrefix = `logs/tests-${projects.length > 1 ? own : ''}`.replace(/-+/g, '-');
  }

  async run(planned: PlannedRun, options: RunOptions): Promise<Observation> {
    const { tree, select = this.within } = planned;
    const isOnBase = tree === 'base' || tree === 'new-tests';
    const { path, testCommand, testReports } = { ...this.project, ...(isOnBase && this.project.onBase) };
    const { out, signal, onProgress } = this.job;
    const ordinal = (this.#runsOfTree.get(tree) ?? 0) + 1;
    this.#runsOfTree.set(tree, ordinal);

    const what = select ? [...select.files, ...select.tests.map(({ name }) => name)].join(', ') : testCommand;
    const doing = DOING[tree] ?? "Running base's tests over head's source";
    onProgress(`${doing}${ordinal > 1 ? ` (run ${ordinal})` : ''}: ${what}`);
    const log = `${this.#logPrefix}${tree}${ordinal > 1 ? `-${ordinal}` : ''}.log`;
    const side = this.subject.sides[isOnBase ? 'base' : 'head'];
    const target = { name: this.project.name, path, testCommand: testCommand ?? '', testReports };
    const run = await this.runTests(side, target, { ...options, log: join(out, log), signal, select });
    return { ...run, ...planned, log };
  }
}
