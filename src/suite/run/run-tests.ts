import { readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isInside } from '../../core/paths.ts';
import { MB } from '../../core/settings/limits.ts';
import { ECOSYSTEMS } from '../../ecosystems/all.ts';
import { jvmRunners } from '../../ecosystems/jvm/runners.ts';
import { LineFeed } from '../../ecosystems/reports/lines.ts';
import type { Report, TestCase } from '../../ecosystems/reports/report.ts';
import type { CommandResult, Layer, Side, TreeEdit } from '../../sandbox/checkout.ts';
import { CauseReader } from './cause.ts';
import { instrument, readStepNotes, type StepNotes } from './instrument.ts';
import { findReports, readReportFile } from './report-files.ts';
import { type Results, watchNamedReports, watchRunners } from './results.ts';
import { type Origin, portablePaths, testCasesOf } from './test-cases.ts';
import type { Selection, TestRun } from './test-run.ts';

const FAMILIES = [...new Set(ECOSYSTEMS.flatMap(({ runners }) => runners ?? []))];
/** The other hooks replace a runner's reporters or its output, and with them the reports that `test-reports` names. */
const FAMILIES_UNDER_NAMED_REPORTS = [jvmRunners];
const LONGEST_STEP = 100;
const LARGEST_SOURCE = 10 * MB;
/** An overlay cannot rename a folder of the side. A command that fails on this is run again in a real copy. */
const CROSS_DEVICE = /\bEXDEV\b|cross-device link/i;

export interface TestTarget {
  /** The folder that the command runs in, from the repository's root. */
  path: string;
  testCommand: string;
  /** Globs of the reports that it writes, from `path`. Empty when they are detected. */
  testReports: string[];
}

export interface TestRunOptions {
  log: string;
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
  plain?: boolean;
  /** Runs it with no other test command beside it. */
  alone?: boolean;
}

/** Runs a test command once, in a layer that is thrown away. A run that is stopped at a limit keeps what it reported. */
export async function runTests(side: Side, target: TestTarget, options: TestRunOptions): Promise<TestRun> {
  const { run, needsCopy } = await runInLayer(side, target, options, false);
  return needsCopy ? (await runInLayer(side, target, options, true)).run : run;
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
  const inside = (top: string) => async (name: string) => {
    const real = await realpath(join(top, name));
    if (!isInside(await realpath(top), real)) throw new Error(`${name} is outside ${top}.`);
    return real;
  };
  const reports: Report[] = [];
  for (const file of await findReports(inside(folder), '', globs)) {
    reports.push(await readReportFile(file.hostPath, `the report ${file.path}`));
  }
  if (reports.length === 0) reports.push({ tests: [], gap: `no file matches ${globs.join(', ')}` });
  const origin = {
    portable: portablePaths(root),
    folder: path,
    readSource: (name: string) => textAt(inside(root)(name)),
  };
  const tests = await testCasesOf(reports, origin, false);
  const gap = reports.find((report) => report.gap)?.gap;
  return { tests: gap && tests.length === 0 ? null : tests, commandFailed: false, ...(gap && { gap }), durationMs: 0 };
}

async function runInLayer(
  side: Side,
  target: TestTarget,
  options: TestRunOptions,
  exact: boolean,
): Promise<{ run: TestRun; needsCopy: boolean }> {
  const { log, timeoutMs, laterLimitMs, signal, edits = [], before, plain, alone } = options;
  const layer = await side.layer({ edits, exact });
  try {
    const how = { cwd: target.path, logFile: log, timeoutMs, laterLimitMs, signal, asTest: true, alone };
    const build = before ? await layer.run(before, how) : null;
    if (build?.exitCode) return { run: failedBuild(build), needsCopy: CROSS_DEVICE.test(build.output) };

    const hasNamedReports = target.testReports.length > 0;
    const hooked = plain ? [] : hasNamedReports ? FAMILIES_UNDER_NAMED_REPORTS : FAMILIES;
    const select = plain || hasNamedReports ? undefined : options.select;
    const readSource = sourcesOf(side, layer, edits);
    const script = await instrument(target.testCommand, layer, hooked, select);
    const watch = hasNamedReports
      ? await watchNamedReports(layer, target.path, hooked, target.testReports)
      : await watchRunners(layer, target.path, FAMILIES, {
          isHooked: !plain,
          isSelected: select !== undefined,
          exists: async (path) => (await readSource(path)) !== null,
        });

    const result = await layer.run(script, { ...how, onOutput: watch.onOutput });
    const results = await watch.read(result.exitCode);
    const steps = await readStepNotes(layer);
    const portable = portablePaths(layer.root, { '<exchange>': layer.exchange, '~': steps.home });
    const run = await describeRun(result, results, steps, { folder: target.path, portable, readSource });
    return { run: select ? narrowedTo(select, run) : run, needsCopy: failsOnOverlay(run, result.output) };
  } finally {
    await layer.dispose();
  }
}

function failsOnOverlay({ tests, commandFailed, stopped }: TestRun, output: string): boolean {
  const messages = tests?.filter((test) => test.status === 'failed').map((test) => test.message ?? '') ?? [];
  if (stopped || (!commandFailed && messages.length === 0)) return false;
  return [output, ...messages].some((text) => CROSS_DEVICE.test(text));
}

function failedBuild({ output, stopped, durationMs }: CommandResult): TestRun {
  const reader = new CauseReader();
  const feed = new LineFeed([reader]);
  feed.write(output);
  feed.finish();
  const gap = 'the build failed, so no test ran';
  return { tests: null, commandFailed: true, gap, cause: reader.cause, ...(stopped && { stopped }), durationMs };
}

async function describeRun(
  result: CommandResult,
  results: Results,
  steps: StepNotes,
  origin: Origin,
): Promise<TestRun> {
  const { stopped, durationMs } = result;
  const { reports, explainsExitStatus, hasUnreportedFailure } = results;
  const tests = await testCasesOf(reports, origin, stopped !== null);
  const failed = !stopped && (result.exitCode !== 0 || steps.failed > 0 || hasUnreportedFailure);
  const gap = reports.find((report) => report.gap)?.gap ?? (failed ? gapInSteps(steps, explainsExitStatus) : undefined);
  const cause = failed || gap ? results.cause : undefined;
  return {
    tests: tests.length > 0 || (reports.length > 0 && !gap) ? tests : null,
    commandFailed: failed && !explainsExitStatus,
    ...(gap && { gap: origin.portable(gap) }),
    ...(stopped && { stopped }),
    ...(cause && { cause: origin.portable(cause) }),
    durationMs,
  };
}

function gapInSteps({ failed, skippedAfter, stoppedEarly }: StepNotes, haveTestsFailed: boolean): string | undefined {
  const quoted = (step: string): string => `\`${step.slice(0, LONGEST_STEP)}\``;
  if (skippedAfter) return `${quoted(skippedAfter)} failed, so the steps after it did not run`;
  // With no failed test to take the blame, the command itself has failed, and nothing is hidden.
  if (!haveTestsFailed) return undefined;
  if (stoppedEarly) return `${quoted(stoppedEarly)} failed, and may have stopped at its first failure`;
  if (failed > 1) return 'several lines of the command failed, and the failed tests may not account for all of them';
  return undefined;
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

/** Reads source files as the command saw them. An overlay holds only what was written, so the rest come from the side. */
function sourcesOf(side: Side, layer: Layer, edits: TreeEdit[]): Origin['readSource'] {
  const sources = new Map<string, Promise<string | null>>();
  const read = async (path: string): Promise<string | null> => {
    if (edits.some((edit) => edit.path === path)) return textAt(layer.hostPath(path));
    return (await textAt(layer.hostPath(path))) ?? textAt((await side.readOnly()).hostPath(path));
  };
  return (path) => {
    const source = sources.get(path) ?? read(path);
    sources.set(path, source);
    return source;
  };
}

/** A report may name any path, so one that is missing, too large or outside the tree has no text. */
async function textAt(hostPath: Promise<string>): Promise<string | null> {
  try {
    const stats = await stat(await hostPath);
    return stats.isFile() && stats.size <= LARGEST_SOURCE ? await readFile(await hostPath, 'utf8') : null;
  } catch {
    return null;
  }
}
