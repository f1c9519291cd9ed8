import type { InconclusiveReason } from '../settings/reasons.ts';
import type { SuiteStatus } from './facts.ts';
import type { Runs, Sorted } from './sort-tests.ts';
import { isGreen, silentFiles, type TestRun } from './test-run.ts';

export interface Circumstances {
  /** Why base is partly head, or null when it is really base. */
  stale: string | null;
  /** Whether the diff deletes or skips tests, or edits the test script. */
  weakens: boolean;
  /** The files that the change touches. */
  edited: Set<string>;
}

/** What the runs on both sides mean for the change. */
export function judgeChange(runs: Runs, sorted: Sorted, { stale, weakens, edited }: Circumstances): SuiteStatus {
  const { base } = runs;
  const head = runs.rerun ?? runs.head;
  if (sorted.broken.length > 0) {
    return broken(`${counted(sorted.broken.length)} failed twice in a row on head, and did not fail on base.`);
  }
  if (!sorted.excused && base && isGreen(base) && !isGreen(head) && !isGreen(runs.head)) {
    return broken('The test command passes on base and fails twice on head, though no single test is to blame.');
  }
  if (stale && base && (sorted.preexisting.length > 0 || (!sorted.excused && !isGreen(head)))) {
    const remedy = 'Set setup-command, so that each side installs and builds its own.';
    return unfinished('stale-base', `The tests fail on base too, but that excuses nothing: ${stale}. ${remedy}`);
  }
  if (sorted.preexisting.length > 0 && !weakens && (head.tests?.length ?? 0) < (base?.tests?.length ?? 0)) {
    return unreadable('Head fails as base does, but also runs fewer tests, so a crash may hide a new failure');
  }
  const silent = silentFiles(head);
  if (sorted.removed.some(({ scope }) => silent.has(scope) && !edited.has(scope))) {
    return unreadable('On head, a file exits before the tests that it runs on base');
  }
  if (!head.tests && !head.namesRunner && isGreen(head) && base?.tests?.length) {
    const remedy = 'If the change moves to a runner that Refuter cannot read, check it by hand and override the gate.';
    return unfinished('no-tests', `The test command runs tests on base, and reports none on head. ${remedy}`);
  }
  return judgeAlone(head, sorted, 'on both base and head');
}

/** What the runs mean for one commit, which has no base to excuse a failure. */
export function judgeCommit(runs: Runs, sorted: Sorted): SuiteStatus {
  const last = runs.rerun ?? runs.head;
  if (sorted.broken.length > 0) return broken(`The suite has ${counted(sorted.broken.length)} failing twice in a row.`);
  if (!sorted.excused && !isGreen(runs.head) && !isGreen(last) && last.tests?.length !== 0) {
    return broken('The test command fails twice in a row, though no single test is to blame.');
  }
  return judgeAlone(last, sorted, 'twice');
}

function judgeAlone(run: TestRun, { excused, flaky }: Sorted, where: string): SuiteStatus {
  if (run.gap && !excused) return unreadable(`The test results are incomplete: ${run.gap}`);
  if (run.tests && !run.tests.some(({ status }) => status === 'passed') && flaky.length === 0) {
    const finding = run.tests.length === 0 ? 'The test command ran no tests' : 'No test passes';
    return unfinished('no-tests', `${finding}. Check test-command, or set it to none if the project has no suite.`);
  }
  return excused
    ? { kind: 'intact' }
    : unreadable(`The test command fails ${where}, and its tests cannot be compared by name`);
}

function unreadable(finding: string): SuiteStatus {
  const remedy = 'See the logs. Mend the suite, or set test-command and test-reports to give a whole report.';
  return unfinished('tests-unreadable', `${finding}. ${remedy}`);
}

export function broken(summary: string): SuiteStatus {
  return { kind: 'broken', summary };
}

export function unfinished(reason: InconclusiveReason, message: string): SuiteStatus {
  return { kind: 'unfinished', problem: { reason, message } };
}

function counted(tests: number): string {
  return tests === 1 ? '1 test' : `${tests.toLocaleString('en-US')} tests`;
}
