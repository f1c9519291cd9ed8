/** Learns what has run the changed statements, and whether the tests would notice a fault in them. */
import pLimit from 'p-limit';
import { problemOf } from '../core/errors.ts';
import { groupBy } from '../core/group-by.ts';
import type { Checks, MeasuredLines, Mutant, Mutants, Problem } from '../core/result/result.ts';
import type { ChangedFile } from '../git/diff.ts';
import { changedCode } from '../suite/coverage/changed-code.ts';
import { type MeasuredProbe, measureProbe, measureTests } from '../suite/coverage/measure.ts';
import {
  type ChangedCode,
  type ChangedStatement,
  type Measurement,
  measurementOf,
  type TestMeasurement,
} from '../suite/coverage/measurement.ts';
import { tryMutants } from '../suite/mutants/try-mutants.ts';
import type { DetailedOutcome } from '../suite/run-suite.ts';
import type { SuiteSubject } from '../suite/subject.ts';
import { timeLeft } from '../suite/time-limits.ts';
import type { Run } from './run/run.ts';
import { type SuiteRun, suiteJobOf, suiteSubjectOf } from './suite-check.ts';

/** What a verifier that confirms should still aim at. */
export interface Unchecked {
  notRun: Pick<ChangedStatement, 'path' | 'line'>[];
  survived: Mutant[];
  /** As things stand, the change would not pass. */
  isUnexercised: boolean;
}

export const NOTHING_UNCHECKED: Unchecked = { notRun: [], survived: [], isUnexercised: false };

/** The tests' measurement, and all that is known once probes have been added to it. */
interface Measured {
  code: ChangedCode;
  subject: SuiteSubject;
  tests: TestMeasurement;
  all: Measurement;
}

type MeasuredRun = SuiteRun & Pick<Run, 'revisions'>;

interface CoverageRequest {
  files: ChangedFile[];
  suite: Promise<DetailedOutcome>;
  /** Aborts once a finding is open. */
  refuted: AbortSignal;
  plantsFaults: boolean;
}

/** The tests are measured after the suite, mutants follow, and a probe is measured only once someone asks. */
export class CoverageCheck {
  readonly #run: MeasuredRun;
  readonly #files: ChangedFile[];
  readonly #refuted: AbortSignal;
  readonly #problems: Problem[] = [];
  readonly #measuredProbes = new Set<string>();
  readonly #inTurn = pLimit(1);
  /** Null where the suite is broken or never began, or the measuring could not finish. */
  readonly #measured: Promise<Measured | null>;
  readonly #mutants: Promise<Mutants | undefined>;
  #probesEndAt: number | undefined;

  /** It goes to work by itself as soon as the suite has ended. */
  static start(run: MeasuredRun, request: CoverageRequest): CoverageCheck {
    return new CoverageCheck(run, request);
  }

  private constructor(run: MeasuredRun, { files, suite, refuted, plantsFaults }: CoverageRequest) {
    this.#run = run;
    this.#files = files;
    this.#refuted = refuted;
    this.#measured = suite.then((outcome) => this.#measureTests(outcome)).catch((error) => this.#fail(error));
    this.#mutants = this.#measured.then(async (measured) => {
      if (!measured?.tests.ran.length || !plantsFaults || refuted.aborted) return undefined;
      const job = { ...suiteJobOf(run), signal: AbortSignal.any([run.signal, refuted]) };
      return tryMutants(measured.code, measured.tests, measured.subject, await suite, job);
    });
  }

  /** Counts these probes too, and gives what is then left in these files. Of a refuted change, nothing is asked. */
  async measureProbes(paths: string[], probes: MeasuredProbe[]): Promise<Unchecked> {
    if (this.#refuted.aborted) return NOTHING_UNCHECKED;
    const [all, mutants] = await Promise.all([this.#add(probes, () => this.#refuted.aborted), this.#mutants]);
    if (!all || this.#refuted.aborted) return NOTHING_UNCHECKED;
    const own = new Set(paths);
    const isOwn = ({ path }: { path: string }): boolean => own.has(path);
    const survived = mutants?.survived.filter(isOwn) ?? [];
    return { notRun: all.notRun.filter(isOwn), survived, isUnexercised: !isExercised(all) };
  }

  /** A refuted change needs its probes only until one has run its code, in case its findings are accepted later. */
  async finish(probes: MeasuredProbe[]): Promise<Pick<Checks, 'measurement' | 'mutants' | 'exercise' | 'problems'>> {
    await this.#add(probes, (all) => this.#refuted.aborted && isExercised(all));
    const [measured, mutants] = await Promise.all([this.#measured, this.#mutants]);
    const problems = this.#problems;
    if (!measured) return { problems };
    const { tests, all } = measured;
    const tested = { byTests: tests.ran.length, statements: tests.ran.length + tests.notRun.length };
    return {
      measurement: linesOf(tests.ran, all),
      mutants: this.#refuted.aborted ? undefined : mutants,
      exercise: { isExercised: isExercised(all), ...tested, minCoverage: this.#run.settings.minCoverage },
      problems,
    };
  }

  async #measureTests({ status, projects }: DetailedOutcome): Promise<Measured | null> {
    if (status.kind === 'broken' || (status.kind === 'unfinished' && projects.length === 0)) return null;
    const code = await changedCode(this.#run.repository, this.#run.revisions, this.#files);
    const subject = await suiteSubjectOf(this.#run, this.#files);
    const tests = await measureTests(code, subject, suiteJobOf(this.#run), projects);
    return { code, subject, tests, all: tests };
  }

  /** Measures each probe once, against what nothing has run yet. */
  #add(probes: MeasuredProbe[], isEnough: (all: Measurement) => boolean): Promise<Measurement | null> {
    return this.#inTurn(async () => {
      const measured = await this.#measured;
      if (!measured) return null;
      for (const probe of probes) {
        const { code, subject, all } = measured;
        const key = JSON.stringify([probe.files, probe.command]);
        if (all.notRun.length === 0 || isEnough(all) || this.#measuredProbes.has(key)) continue;
        this.#measuredProbes.add(key);
        measured.all = joined(all, await this.#measureProbe({ ...code, statements: all.notRun }, subject, probe));
      }
      return measured.all;
    }).catch((error) => this.#fail(error));
  }

  /** Each may need a build, so together they get only a share of the time, lest they cost the run its verdict. */
  async #measureProbe(code: ChangedCode, subject: SuiteSubject, probe: MeasuredProbe): Promise<Measurement> {
    const { signal, deadline } = this.#run;
    this.#probesEndAt ??= Date.now() + timeLeft(deadline) / 2;
    if (Date.now() < this.#probesEndAt) return measureProbe(code, subject, probe, signal);
    return measurementOf(code, [], new Map());
  }

  #fail(error: unknown): null {
    this.#problems.push({ step: 'coverage', ...problemOf(error) });
    return null;
  }
}

/** Loading a file runs its outermost statements, so those count only where the change has no others. */
export function isExercised({ ran, notRun }: Measurement): boolean {
  const inFunction = (statement: ChangedStatement): boolean => statement.inFunction;
  return ran.some(inFunction) || (!notRun.some(inFunction) && (ran.length > 0 || notRun.length === 0));
}

function joined(before: Measurement, { ran, notRun, unmeasured }: Measurement): Measurement {
  const added = unmeasured.filter(({ path }) => !before.unmeasured.some((file) => file.path === path));
  return { ran: [...before.ran, ...ran], notRun, unmeasured: [...before.unmeasured, ...added] };
}

/** The form that is stored. */
function linesOf(byTests: ChangedStatement[], { ran, notRun, unmeasured }: Measurement): MeasuredLines {
  const [tested, reached] = [new Set(byTests), new Set(ran)];
  const files = [...groupBy([...ran, ...notRun], ({ path }) => path)].map(([path, statements]) => {
    const lines = (counts: (statement: ChangedStatement) => boolean): number[] =>
      statements
        .filter(counts)
        .map(({ line }) => line)
        .sort((one, other) => one - other);
    return {
      path,
      byTests: lines((statement) => tested.has(statement)),
      byProbes: lines((statement) => reached.has(statement) && !tested.has(statement)),
      notRun: lines((statement) => !reached.has(statement)),
    };
  });
  return { files: files.sort((one, other) => (one.path < other.path ? -1 : 1)), unmeasured };
}
