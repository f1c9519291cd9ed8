// What one project's rows mean for the change, and how they are put to the reader.
import { problemOf } from '../core/errors.ts';
import { groupBy } from '../core/group-by.ts';
import type { Problem, TestFacts, TestName } from '../core/result/result.ts';
import type { Project } from '../ecosystems/plan/project.ts';
import type { TestCase } from '../ecosystems/reports/report.ts';
import type { TestQuestion } from './facts.ts';
import { entriesFor } from './known-failures.ts';
import { failuresIn, type Observation, ranToItsEnd, type TestChange, wholeRuns } from './observation.ts';
import type { ProjectObservations } from './observe.ts';
import { questionsOf } from './questions.ts';
import { filesOf } from './reported-files.ts';
import type { Row, UntestedCause } from './rows.ts';
import { stoppedAt } from './setup.ts';

export const LISTS = ['broken', 'preexisting', 'flaky', 'proving', 'removed', 'rewritten', 'notTested'] as const;

export interface ProjectOutcome
  extends Pick<TestFacts, (typeof LISTS)[number] | 'notices' | 'total' | 'failed' | 'skipped'> {
  project: Project;
  /** Some test passed on head, or a command that reports no tests did. */
  hasPassed: boolean;
  /** Null where the change writes no test. */
  passWithoutChange: boolean | null;
  /** Why the change is refuted: some of `broken`, or what this sentence says. */
  refutation?: 'tests' | { sentence: string };
  /** What keeps it from passing, apart from `notTested`. */
  problem?: Problem;
  questions: TestQuestion[];
  /** The tests of head's first run. */
  reported: TestCase[];
  /** How long that run took. */
  durationMs: number;
  /** The test files that its runs account for. Null where the results name none. */
  filesRun: string[] | null;
  /** From the output folder. */
  failureLog?: string;
}

const WHY_UNTESTED: Record<UntestedCause, string> = {
  'fails-on-both': 'It fails on both sides, so it guards nothing',
  'no-base-result': 'It could not run on base, and it fails on head',
  hidden: 'It runs on base, but on head another failure kept it from running',
  unsettled: 'It failed, and could not be run again often enough to rule out chance',
};
const WITHOUT_HOOKS =
  'The test command fails when Refuter adds its reporters, so it ran without them, and its exit status decided.';
const BASE_UNFINISHED = "Base's run of the tests did not finish, so head was compared only with the part that did.";

export function emptyOutcome(project: Project): ProjectOutcome {
  return {
    project,
    ...{ broken: [], preexisting: [], flaky: [], proving: [], removed: [], rewritten: [], notTested: [] },
    ...{ total: null, failed: null, skipped: null, hasPassed: false, passWithoutChange: null },
    ...{ notices: [], questions: [], reported: [], durationMs: 0, filesRun: null },
  };
}

export function outcomeOf(observed: ProjectObservations, project: Project): ProjectOutcome {
  const { comparison, change, skip } = observed;
  const { runs, command } = comparison;
  const [head, base] = [wholeRuns(runs, 'head'), wholeRuns(runs, 'base')];
  const reported = head[0]?.tests ?? [];
  const brokenTest = comparison.rows.find(({ list }) => list === 'broken');
  const refutation = brokenTest ? 'tests' : command?.list === 'broken' ? commandBroken(command, change) : undefined;

  const rows = [
    // A broken test already blocks, so the tests that it may have kept from running are not listed.
    ...comparison.rows.filter((row) => !(brokenTest && row.list === 'notTested' && row.cause === 'hidden')),
    ...(command?.list === 'flaky' || command?.list === 'rewritten' ? [command] : []),
    ...skip.filter((test) => !comparison.rows.some((row) => row.test.name === test.name)).map(acceptedRow),
  ];
  const nameOf = namer(rows, change, project.path, [reported, base[0]?.tests ?? []]);
  const lists = groupBy(rows, ({ list }) => list);
  const problem = refutation ? undefined : commandProblem(observed);
  const isBaseUnfinished = change.base === 'other' && !problem && !refutation && !base.some(ranToItsEnd);
  return {
    ...emptyOutcome(project),
    ...Object.fromEntries([...lists].map(([list, some]) => [list, some.map(nameOf)])),
    ...countsOf((head.findLast(ranToItsEnd) ?? head[0])?.tests),
    refutation,
    problem,
    questions: questionsOf(rows, project, change, nameOf),
    reported,
    durationMs: head[0]?.durationMs ?? 0,
    filesRun: filesRun(observed, project),
    hasPassed: head.some((run) => hasPassed(run, base)),
    passWithoutChange: change.newFiles.length > 0 ? comparison.passWithoutChange && !refutation : null,
    notices: [...(observed.isUnhooked ? [WITHOUT_HOOKS] : []), ...(isBaseUnfinished ? [BASE_UNFINISHED] : [])],
    failureLog: (brokenTest ?? (command?.list === 'flaky' ? undefined : command))?.log,
  };
}

export function countsOf(tests?: TestCase[] | null): Pick<TestFacts, 'total' | 'failed' | 'skipped'> {
  const count = (status: TestCase['status']): number | null =>
    tests?.filter((test) => test.status === status).length ?? null;
  return { total: tests?.length ?? null, failed: count('failed'), skipped: count('skipped') };
}

function acceptedRow(test: TestCase): Row {
  return { test, list: 'preexisting' };
}

/** Gives a function that says of a row what result.json does. `sides` are the tests of each side's first run. */
function namer(
  rows: Row[],
  change: TestChange,
  folder: string,
  sides: [head: TestCase[], base: TestCase[]],
): (row: Row) => TestName {
  const namesakes = sides.flatMap((tests) => [...groupBy(tests, ({ name }) => name)]);
  const sharedNames = new Set(
    namesakes.flatMap(([name, tests]) => (tests.some(({ scope }) => scope !== tests[0]?.scope) ? name : [])),
  );
  const isAcceptable = (row: Row): boolean =>
    row.list === 'notTested'
      ? row.cause === 'fails-on-both' || row.cause === 'no-base-result'
      : row.list === 'broken' && change.base === 'same';
  const entryFor = entriesFor(
    rows.filter(isAcceptable).map(({ test }) => test),
    sides[0],
    folder,
  );
  return (row) => {
    const { test, log } = row;
    const message = messageOf(row);
    return {
      name: test.name,
      ...(message && { message }),
      ...(test.file && { file: test.file }),
      ...(test.scope && sharedNames.has(test.name) && { scope: test.scope }),
      ...(log && { log }),
      ...(isAcceptable(row) && { accept: entryFor(test) }),
    };
  };
}

function messageOf(row: Row): string | undefined {
  if (row.list === 'proving' || row.list === 'removed') return undefined;
  const failure = row.test.hung ? 'It was still running at the time limit.' : row.test.message;
  return row.list === 'notTested' ? WHY_UNTESTED[row.cause] + (failure ? `: ${failure}` : '.') : failure;
}

function commandBroken({ test }: Row, { base }: TestChange): { sentence: string } {
  const fails = test.hung ? 'runs past its time limit' : 'fails';
  const where = base === 'other' ? `passes on base and ${fails} on head` : fails;
  return { sentence: `The test command ${where}, though no single test is to blame.` };
}

/** A command that reports nothing counts by its exit status, unless it reports tests on base. */
function hasPassed({ tests, commandFailed }: Observation, base: Observation[]): boolean {
  return tests
    ? tests.some(({ status }) => status === 'passed')
    : !commandFailed && !base.some((run) => run.tests?.length);
}

/** A file that only base runs counts too, unless the change has written in it: its tests have their rows. */
function filesRun({ comparison, change, skip }: ProjectObservations, { testFiles }: Project): string[] | null {
  const [onHead, onBase] = (['head', 'base'] as const).map((side) => {
    const runs = wholeRuns(comparison.runs, side);
    const seen = runs.flatMap(({ filesSeen }) => filesSeen ?? []);
    const named = filesOf([...runs.flatMap(({ tests }) => tests ?? []), ...skip], testFiles[side]);
    return named || seen.length > 0 ? [...seen, ...(named ?? [])] : null;
  });
  const written = new Set(change.newFiles);
  return onHead ? [...onHead, ...(onBase ?? []).filter((path) => !written.has(path))] : null;
}

/** The first thing that keeps the command itself from passing, short of a refutation. */
function commandProblem({
  comparison: { runs, command, needs },
  interruption,
}: ProjectObservations): Problem | undefined {
  const head = wholeRuns(runs, 'head');
  const [first] = head as [Observation];
  const stop =
    first.stopped && head.every(({ stopped }) => stopped) && stoppedAt(first.stopped, 'The test command on head');
  const unfinished = (needs.length > 0 && interruption) || stop;
  if (unfinished) return problemOf(unfinished);

  if (command?.list === 'notTested') {
    const where = command.cause === 'fails-on-both' ? 'on both base and head' : 'on head';
    const cause = command.test.message ? ` (${command.test.message})` : '';
    const finding = `The test command fails ${where}, and no test is named as the cause${cause}`;
    if (!first.tests?.length) return unreadable(finding);
    const remedy = 'See the logs. Give that step what it needs, or set test-command to the steps that can run.';
    return { reason: 'not-tested', message: `${finding}. ${remedy}` };
  }
  if (head.some(ranToItsEnd)) return undefined;
  if (failuresIn(first).length === 0) return unreadable(`The test results are incomplete: ${first.whyIncomplete}`);
  const remedy = 'Mend the failing tests, or leave them out in the test command itself.';
  return { reason: 'not-tested', message: `The run was not seen to reach its end: ${first.whyIncomplete}. ${remedy}` };
}

function unreadable(finding: string): Problem {
  const remedy = 'See the logs. Mend the suite, or set test-command and test-reports to give a whole report.';
  return { reason: 'tests-unreadable', message: `${finding}. ${remedy}` };
}
