// What one project's rows mean for the change, and how they are put to the reader.

import { groupBy } from '../core/group-by.ts';
import type { Problem, TestFacts, TestName, UntestedName } from '../core/result/result.ts';
import type { Project } from '../ecosystems/plan/project.ts';
import type { TestCase } from '../ecosystems/reports/report.ts';
import type { TestQuestion } from './facts.ts';
import { EXAMPLES } from './inline-tests.ts';
import { type Observation, ranToItsEnd, type TestChange, wholeRuns } from './observation.ts';
import type { ProjectObservations } from './observe.ts';
import { questionsOf } from './questions.ts';
import { endsIn, type Row, type UntestedCause } from './rows.ts';
import { stoppedAt } from './setup.ts';
import { filesWithTests } from './tracked-tests.ts';
import { explainUntested, OVERRIDE, untested } from './untested.ts';

export const LISTS = ['broken', 'preexisting', 'flaky', 'proving', 'removed', 'rewritten', 'notTested'] as const;

const KEPT_FROM_RUNNING: UntestedCause[] = ['hidden', 'vanished', 'old-version-not-run'];

export interface ProjectOutcome
  extends Pick<TestFacts, (typeof LISTS)[number] | 'notices' | 'total' | 'failed' | 'skipped'> {
  project: Project;
  /** Some test passed on head, or a command that reports no tests did. */
  hasPassed: boolean;
  /** Null where the change writes no test. */
  passWithoutChange: boolean | null;
  /** Why the change is refuted: some of `broken`, or what this sentence says. */
  refutation?: 'tests' | { sentence: string };
  problem?: Problem;
  questions: TestQuestion[];
  /** The tests of head's first run. */
  reported: TestCase[];
  /** The change edits a fixture or a helper, on which any test may depend. */
  editsSharedFiles?: boolean;
  /** From the output folder. */
  failureLog?: string;
  /** Why its commands cannot run a single test on base. */
  unrunnable?: { cause: string; log?: string };
}

export function emptyOutcome(project: Project): ProjectOutcome {
  return {
    project,
    ...{ broken: [], preexisting: [], flaky: [], proving: [], removed: [], rewritten: [], notTested: [] },
    ...{ total: null, failed: null, skipped: null, hasPassed: false, passWithoutChange: null },
    ...{ notices: [], questions: [], reported: [] },
  };
}

interface Circumstances {
  project: Project;
  /** Tests then say which project they belong to. */
  isOneOfSeveral: boolean;
  staleBase: string | null;
  /** Files in Git LFS and submodules that the sides lack. */
  missingContent: string[];
}

export function outcomeOf(observed: ProjectObservations, circumstances: Circumstances): ProjectOutcome {
  const { comparison, change, oldTests } = observed;
  const { project, isOneOfSeveral, staleBase, missingContent } = circumstances;
  const { runs, command } = comparison;
  const sharedNames = namesInSeveralScopes(runs);
  const nameOf = ({ test, log, list }: Row): TestName => ({
    name: test.name,
    ...(list !== 'proving' && list !== 'removed' && messageOf(test)),
    ...(test.file && { file: test.file }),
    ...(test.scope && sharedNames.has(test.name) && { scope: test.scope }),
    ...(isOneOfSeveral && { project: project.name }),
    ...(log && { log }),
  });

  const isCommandBroken = command?.list === 'broken' && !command.onBase;
  const brokenTest = comparison.rows.find((row) => row.list === 'broken' && !row.onBase);
  const refutation = brokenTest ? 'tests' : isCommandBroken ? { sentence: commandBroken(command, change) } : undefined;
  // A broken test already blocks, so the tests that it may have kept from running are not listed.
  const rows = [...comparison.rows, ...editedInSource(observed), ...(command ? commandRows(command) : [])].filter(
    (row) => !(brokenTest && row.list === 'notTested' && KEPT_FROM_RUNNING.includes(row.cause)),
  );

  const outcome = { ...emptyOutcome(project), ...countsOf(runs), refutation } as ProjectOutcome;
  const reported = wholeRuns(runs, 'head')[0]?.tests ?? [];
  const explanations = explainUntested(rows, reported, missingContent);
  for (const row of rows) {
    const explanation = explanations.get(row);
    if (explanation) outcome.notTested.push({ ...nameOf(row), ...explanation });
    else if (row.list !== 'notTested') outcome[row.list].push(nameOf(row));
  }
  const base = wholeRuns(runs, 'base');
  const problem = problemOf(observed, outcome.notTested, staleBase);
  return {
    ...outcome,
    problem: refutation ? undefined : problem,
    questions: questionsOf(rows, project, { oldTests, inlineEdits: change.inlineEdits, nameOf }),
    reported,
    editsSharedFiles: !filesWithTests(change.oldFiles, base[0]?.tests ?? []),
    hasPassed: runs.some((run) => run.tree === 'head' && hasPassed(run, base)),
    passWithoutChange: change.newFiles.length > 0 ? comparison.passWithoutChange && !staleBase && !refutation : null,
    notices: [
      ...(comparison.isPlain ? [WITHOUT_REPORTERS] : []),
      ...(change.hasBase && !problem && !refutation && !base.some(ranToItsEnd) ? [BASE_UNFINISHED] : []),
    ],
    failureLog: (brokenTest ?? (command?.list === 'flaky' ? undefined : command))?.log,
    unrunnable: unrunnable(change.hasBase ? base : wholeRuns(runs, 'head')),
  };
}

const WITHOUT_REPORTERS =
  'The test command fails when Refuter adds its reporters, so it ran without them, and its exit status decided.';
const BASE_UNFINISHED = "Base's run of the tests did not finish, so head was compared only with the part that did.";

function namesInSeveralScopes(runs: Observation[]): Set<string> {
  const firstRuns = (['head', 'base'] as const).map((tree) => wholeRuns(runs, tree)[0]?.tests ?? []);
  const namesakes = firstRuns.flatMap((tests) => [...groupBy(tests, ({ name }) => name)]);
  return new Set(
    namesakes.flatMap(([name, tests]) => (tests.some(({ scope }) => scope !== tests[0]?.scope) ? name : [])),
  );
}

function messageOf({ message, hung }: TestCase): { message?: string } {
  return hung ? { message: 'It was still running at the time limit.' } : message ? { message } : {};
}

function commandBroken({ test }: Row, { hasBase }: TestChange): string {
  const fails = test.hung ? 'runs past its time limit' : 'fails';
  const where = hasBase ? `passes on base and ${fails} on head` : fails;
  return `The test command ${where} at every try, though no single test is to blame.`;
}

/** The command is listed among the tests only where no sentence speaks for it. */
function commandRows(command: Row): Row[] {
  return command.list === 'flaky' || command.list === 'rewritten' ? [command] : [];
}

/** The edited tests within source files that still pass, so that no run tells of them. */
function editedInSource({ comparison: { rows, runs }, change }: ProjectObservations): Row[] {
  const onBase = wholeRuns(runs, 'base')[0]?.tests ?? [];
  return change.inlineEdits.flatMap(({ name, file }) => {
    if (rows.some((row) => row.list !== 'proving' && endsIn(row.test, name))) return [];
    const known = name === EXAMPLES ? undefined : onBase.find((test) => endsIn(test, name));
    const test: TestCase = { name: known?.name ?? `${name} in ${file}`, scope: file, file, status: 'passed' };
    return [{ test, list: 'rewritten', inSource: true }];
  });
}

function countsOf(runs: Observation[]): Pick<TestFacts, 'total' | 'failed' | 'skipped'> {
  const whole = wholeRuns(runs, 'head');
  const tests = (whole.findLast(ranToItsEnd) ?? whole[0])?.tests;
  const count = (status: TestCase['status']): number | null =>
    tests?.filter((test) => test.status === status).length ?? null;
  return { total: tests?.length ?? null, failed: count('failed'), skipped: count('skipped') };
}

/** A command that reports nothing counts by its exit status, unless it reports tests on base. */
function hasPassed({ tests, commandFailed }: Observation, base: Observation[]): boolean {
  return tests
    ? tests.some(({ status }) => status === 'passed')
    : !commandFailed && !base.some((run) => run.tests?.length);
}

function unrunnable(runs: Observation[]): ProjectOutcome['unrunnable'] {
  const [first] = runs;
  if (!first || first.stopped || runs.some((run) => hasPassed(run, []))) return undefined;
  const cause = first.tests?.find(({ message }) => message)?.message ?? first.cause ?? first.gap ?? 'It ran no test.';
  return { cause, log: first.log };
}

/** The first thing that keeps the project from passing, short of a refutation. */
function problemOf(
  observed: ProjectObservations,
  notTested: UntestedName[],
  staleBase: string | null,
): Problem | undefined {
  const { comparison, change, interruption } = observed;
  const { runs, command, needs, reliesOnBase } = comparison;
  const [head, base] = [wholeRuns(runs, 'head'), wholeRuns(runs, 'base')];
  const plain = ({ reason, message }: Problem): Problem => ({ reason, message });

  const isUnsettled = command?.list === 'notTested' || notTested.length > 0;
  if (interruption && needs.length > 0 && (isUnsettled || !head.some(ranToItsEnd))) return plain(interruption);
  const stopped = head.every((run) => run.stopped) && head[0]?.stopped;
  if (stopped) return plain(stoppedAt(stopped, 'The test command on head'));
  if (staleBase && reliesOnBase) {
    const doubt = `Some tests also fail on base, but Refuter cannot tell whether the failures are new: ${staleBase}.`;
    return {
      reason: 'stale-base',
      message: `${doubt} Set setup-command, so that each side installs and builds its own.`,
    };
  }
  if (command && command.list !== 'flaky' && command.list !== 'rewritten' && command.list !== 'removed') {
    const where =
      command.list === 'notTested' && command.cause !== 'fails-on-both' ? 'on head' : 'on both base and head';
    return unreadable(`The test command fails ${where}, and no test is named as the cause`, command.test.message);
  }
  if (!head.some(ranToItsEnd)) return unreadable(`The test results are incomplete: ${head[0]?.gap}`);
  if (change.hasBase && change.oldFiles.length > 0 && !base.some(ranToItsEnd)) {
    if (base[0]?.stopped) return plain(stoppedAt(base[0].stopped, 'The change edits the tests, and their run on base'));
    if (!wholeRuns(runs, 'old-tests').some(ranToItsEnd)) {
      const unknown = "The change edits the tests, and base's version of them runs to its end on neither side";
      return { reason: 'not-tested', message: `${unknown}. See the logs. ${OVERRIDE}` };
    }
  }
  return notTested.length > 0 ? untested(notTested) : undefined;
}

function unreadable(finding: string, cause?: string): Problem {
  const remedy = 'See the logs. Mend the suite, or set test-command and test-reports to give a whole report.';
  return { reason: 'tests-unreadable', message: `${finding}${cause ? ` (${cause})` : ''}. ${remedy}` };
}
