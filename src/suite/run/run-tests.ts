import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import type { TestCase } from '../../ecosystems/reports/report.ts';
import type { Side, TreeEdit } from '../../sandbox/checkout.ts';
import { execute } from './execute.ts';
import { findReports, readNamedReports } from './report-files.ts';
import { portablePaths, testCasesOf } from './test-cases.ts';
import type { Selection, TestRun } from './test-run.ts';

/** An overlay cannot rename a folder of the side. A command that fails on this is run again in a real copy. */
const CROSS_DEVICE = /\bEXDEV\b|cross-device link/i;

export interface TestTarget {
  /** The project's name, which chooses its services. */
  name?: string;
  /** The folder that the command runs in, from the repository's root. */
  path: string;
  testCommand: string;
  /** Globs of the reports that it writes, from `path`. Empty when they are detected. */
  testReports: string[];
}

export interface TestRunOptions {
  log?: string;
  timeoutMs: number;
  /** A second time limit, for one that is known only later. */
  laterLimitMs?: Promise<number>;
  signal?: AbortSignal;
  select?: Selection;
  /** Tests to leave out, as an earlier run reported them. A runner that cannot leave one out runs it. */
  skip?: TestCase[];
  edits?: TreeEdit[];
  /** A command that builds, to run first in the same layer. */
  before?: string;
  /** Adds no hook. The results are then the exit status, and whatever the command prints or writes by itself. */
  isUnhooked?: boolean;
  /** Runs it with no other test command beside it. */
  alone?: boolean;
}

export type RunTests = typeof runTests;

/** Runs a test command once, in a layer that is thrown away. A run that is stopped at a limit keeps what it reported. */
export async function runTests(side: Side, target: TestTarget, options: TestRunOptions): Promise<TestRun> {
  const { log, isUnhooked, select, skip = [], ...rest } = options;
  const reports = target.testReports;
  // Tests are selected through the names that the hooks gave them.
  const tests =
    isUnhooked || reports.length > 0
      ? { isHooked: !isUnhooked, reports, skip: [] }
      : { isHooked: true, reports, select, skip };
  const how = { ...rest, cwd: target.path, projects: target.name ? [target.name] : [], logFile: log, tests };
  const first = await execute(side, target.testCommand, how);
  const { run } = failsOnOverlay(first.run, first.output)
    ? await execute(side, target.testCommand, { ...how, copyTree: true })
    : first;
  return tests.select ? narrowedTo(tests.select, run) : run;
}

/** Whether the command that gave this whole run can run the selection apart from the rest. */
export function canSelect({ tests }: TestRun, selection: Selection): boolean {
  if (!tests?.some((test) => test.selector)) return false;
  const inFiles = tests.filter(({ file }) => file !== undefined && selection.files.includes(file));
  return [...selection.tests, ...inFiles].every((test) => test.selector);
}

/**
 * Reads the reports that a run outside Refuter left in a folder of this machine. `root` is where that run had the
 * repository, and `path` the project's folder in it.
 */
export async function readGivenReports(
  folder: string,
  globs: string[],
  { root, path = '' }: { root: string; path?: string },
): Promise<TestRun> {
  const inside = async (name: string): Promise<string> => {
    const real = await realpath(join(folder, name));
    if (!isWithin(await realpath(folder), real)) throw new Error(`${name} is outside ${folder}.`);
    return real;
  };
  const reports = await readNamedReports(await findReports(inside, '', globs), `no file matches ${globs.join(', ')}`);
  const tests = testCasesOf(reports, { portable: portablePaths(root), folder: path }, false);
  const whyIncomplete = reports.find((report) => report.whyIncomplete)?.whyIncomplete;
  return {
    tests: whyIncomplete && tests.length === 0 ? null : tests,
    commandFailed: false,
    ...(whyIncomplete && { whyIncomplete }),
    durationMs: 0,
  };
}

function failsOnOverlay({ tests, commandFailed, stopped }: TestRun, output: string): boolean {
  const messages = tests?.filter((test) => test.status === 'failed').map((test) => test.message ?? '') ?? [];
  if (stopped || (!commandFailed && messages.length === 0)) return false;
  return [output, ...messages].some((text) => CROSS_DEVICE.test(text));
}

/** Drops the tests that the selection left out, which runners report as skipped. */
function narrowedTo(selection: Selection, run: TestRun): TestRun {
  // A runner that had nothing to run may have written no report.
  if (!run.tests) return { ...run, tests: run.commandFailed ? null : [] };
  const keyOf = ({ scope, name }: TestCase) => `${scope}\0${name}`;
  const named = new Set(selection.tests.map(keyOf));
  const wholes = selection.tests.filter((test) => test.wholeScope);
  const scopes = new Set(wholes.map((test) => test.scope));
  const files = new Set<string | undefined>([...selection.files, ...wholes.flatMap((test) => test.file ?? [])]);
  const isSelected = (test: TestCase) => named.has(keyOf(test)) || scopes.has(test.scope) || files.has(test.file);
  return { ...run, tests: run.tests.filter((test) => test.status !== 'skipped' || isSelected(test)) };
}
