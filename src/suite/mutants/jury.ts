/** The tests that judge a mutant, and what their run says of it. */
import type { Side, TreeEdit } from '../../sandbox/checkout.ts';
import type { CoveringTests } from '../coverage/measurement.ts';
import type { ProjectOutcome } from '../project-outcome.ts';
import { runTests } from '../run/run-tests.ts';
import type { TestRun } from '../run/test-run.ts';
import { fullName } from '../tries.ts';

/** `unknown` counts for nothing: the mutant did not build or load, or its tests did not all run. */
export type Fate = 'killed' | 'survived' | 'unknown';

/** How the tests run with no mutant. */
interface Control {
  /** Full names. */
  passed: Set<string>;
  durationMs: number;
}

const SLOWDOWN = 3;
const SLACK_MS = 3000;

/** When the mutants' time is up, in milliseconds since the epoch, and the signal that then stops their runs. */
export interface TimeAllowed {
  endsAt: number;
  signal: AbortSignal;
}

/** Some of a project's tests. Only those that passed steadily in the suite, and pass by themselves too, have a say. */
export class Jury {
  #control?: Promise<Control>;

  constructor(
    readonly tests: CoveringTests,
    readonly suite: ProjectOutcome,
    readonly head: Side,
    readonly time: TimeAllowed,
  ) {}

  /** The suite's own run serves, unless only a part is run, or a build comes first. */
  control(): Promise<Control> {
    const { files, rebuild } = this.tests;
    this.#control ??=
      files || rebuild
        ? this.#runControl()
        : Promise.resolve({ passed: steadyTests(this.suite), durationMs: this.suite.durationMs });
    return this.#control;
  }

  async judge(mutant: TreeEdit): Promise<Fate> {
    if (!this.tests.files && Date.now() + this.suite.durationMs > this.time.endsAt) return 'unknown';
    // A named test that is still running at this limit has failed. The end of the time allowed says nothing of a test.
    const hangLimit = this.control().then(({ durationMs }) => SLOWDOWN * durationMs + SLACK_MS);
    const run = await this.#run([mutant], hangLimit);
    return run ? fateOf(run, (await this.control()).passed) : 'unknown';
  }

  async #runControl(): Promise<Control> {
    const startedAt = Date.now();
    const run = await this.#run([]);
    const steady = steadyTests(this.suite);
    const passed = [...passingIn(run?.tests ?? [])].filter((name) => steady.has(name));
    return { passed: new Set(passed), durationMs: Date.now() - startedAt };
  }

  /** Null when it could not be made, or the time ran out. */
  async #run(edits: TreeEdit[], laterLimitMs?: Promise<number>): Promise<TestRun | null> {
    const { project, files, rebuild } = this.tests;
    const { signal, endsAt } = this.time;
    if (signal.aborted || !project.testCommand) return null;
    const select = files ? { files, tests: [] } : undefined;
    // The signal comes before this limit.
    const timeoutMs = endsAt - Date.now() + SLACK_MS;
    const options = { edits, select, before: rebuild ?? undefined, signal, timeoutMs, laterLimitMs };
    return runTests(this.head, { ...project, testCommand: project.testCommand }, options).catch(() => null);
  }
}

export function fateOf({ tests, stopped }: TestRun, passed: Set<string>): Fate {
  const jurors = tests?.filter((test) => passed.has(fullName(test)) && !test.wholeScope) ?? [];
  if (jurors.some(({ status }) => status === 'failed')) return 'killed';
  return !stopped && passed.size > 0 && passingIn(jurors).size === passed.size ? 'survived' : 'unknown';
}

export function steadyTests({ reported, flaky }: Pick<ProjectOutcome, 'reported' | 'flaky'>): Set<string> {
  const flakyNames = new Set(flaky.map(({ name }) => name));
  return passingIn(reported.filter(({ name }) => !flakyNames.has(name)));
}

/** Tests may share a name, so a name passes only if no test of that name fails. */
function passingIn(tests: NonNullable<TestRun['tests']>): Set<string> {
  const failing = new Set(tests.filter(({ status, retried }) => status === 'failed' || retried).map(fullName));
  const passed = tests.filter(({ status, wholeScope }) => status === 'passed' && !wholeScope).map(fullName);
  return new Set(passed.filter((name) => !failing.has(name)));
}
