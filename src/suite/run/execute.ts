import { readFile, stat } from 'node:fs/promises';
import { posix } from 'node:path';
import { MB } from '../../core/settings/limits.ts';
import { isTestFile } from '../../ecosystems/all.ts';
import type { FilesOfRun } from '../../ecosystems/runners.ts';
import type { CommandOptions, CommandResult, Layer, LayerOptions, Side } from '../../sandbox/checkout.ts';
import { causeIn, failureSummaryIn } from './cause.ts';
import { instrument, type Notes, readNotes } from './instrument.ts';
import { type Results, watchResults } from './results.ts';
import { type Origin, portablePaths, testCasesOf } from './test-cases.ts';
import type { TestRequest, TestRun } from './test-run.ts';

const LONGEST_STEP = 100;
const LARGEST_SOURCE = 10 * MB;

export interface ExecuteOptions extends Omit<CommandOptions, 'asTest'>, LayerOptions {
  /** A command that builds, to run first in the same layer. */
  before?: string;
  /** Reads its tests too. Without this the command runs just as it is, and only its exit status is known. */
  tests?: TestRequest;
}

export interface Execution extends CommandResult {
  run: TestRun;
}

/** Runs a test command or a probe, over a side plus edits, in a layer that is thrown away. */
export async function execute(side: Side, command: string, options: ExecuteOptions): Promise<Execution> {
  const { edits, files, copyTree, before, tests, ...how } = options;
  const layer = await side.layer({ edits, files, copyTree });
  try {
    const build = before ? await executeIn(side, layer, before, how) : null;
    if (build?.exitCode) return { ...build, run: { ...build.run, whyIncomplete: 'the build failed, so no test ran' } };
    return await executeIn(side, layer, command, { ...how, tests });
  } finally {
    await layer.dispose();
  }
}

/** As `execute`, in a layer of the side that the caller has prepared. Only one command of a layer may read its tests. */
export async function executeIn(
  side: Side,
  layer: Layer,
  command: string,
  { tests, ...options }: Omit<ExecuteOptions, keyof LayerOptions | 'before'>,
): Promise<Execution> {
  const how = { ...options, asTest: true };
  // Reports are redacted once they are parsed, since JSON and XML escape a secret in many ways.
  if (tests) return side.redact(await runAndRead(command, layer, treeOf(side, layer), tests, how));
  const result = await layer.run(command, how);
  return { ...result, run: byStatus(result) };
}

function byStatus({ exitCode, output, stopped, durationMs }: CommandResult): TestRun {
  const cause = exitCode === 0 ? undefined : causeIn(output);
  return {
    tests: null,
    commandFailed: exitCode !== 0,
    ...(cause && { cause }),
    ...(stopped && { stopped }),
    durationMs,
  };
}

async function runAndRead(
  command: string,
  layer: Layer,
  tree: FilesOfRun,
  tests: TestRequest,
  how: CommandOptions,
): Promise<Execution> {
  const folder = how.cwd ?? '';
  const script = await instrument(command, layer, tests);
  const watch = await watchResults(layer, tree, folder, tests);
  const onOutput: CommandOptions['onOutput'] = (text, stream) => {
    watch.onOutput(text, stream);
    how.onOutput?.(text, stream);
  };
  const result = await layer.run(script, { ...how, onOutput });
  const notes = await readNotes(layer);
  // A shell that leaves early, through `set -e` or `exit`, notes no step.
  if (result.exitCode !== 0) notes.failedStep ??= command.trim().replace(/\s+/g, ' ');
  const results = await watch.read(notes.failedStep !== undefined);
  const portable = portablePaths(layer.root, { '<refuter>': layer.sharedFolder, '~': notes.home });
  return { ...result, run: describeRun(result, results, notes, { folder, portable }) };
}

/** A step is whole only if it exits with 0. One that fails is a failure of its own, or else leaves the run incomplete. */
function describeRun(result: CommandResult, results: Results, notes: Notes, origin: Origin): TestRun {
  const { output, stopped, durationMs } = result;
  const { reports, mayExplainFailure } = results;
  const tests = testCasesOf(reports, origin, stopped !== null);
  const failedStep = stopped ? undefined : notes.failedStep?.trim().slice(0, LONGEST_STEP);
  // Beside a report, such a line may be what a test printed.
  const summary = reports.length === 0 ? failureSummaryIn(output) : undefined;
  const counted = reports.reduce((sum, { failureCount = 0 }) => sum + failureCount, 0);
  const hidesFailure =
    summary !== undefined || counted > tests.filter((test) => test.status === 'failed' || test.retried).length;
  const commandFailed = !stopped && (hidesFailure || (failedStep !== undefined && !mayExplainFailure));
  const unfinishedStep =
    failedStep && mayExplainFailure && `\`${failedStep}\` failed, and nothing shows that it ran to its end`;
  const whyIncomplete = reports.find((report) => report.whyIncomplete)?.whyIncomplete ?? unfinishedStep;
  const cause = commandFailed || whyIncomplete ? (summary ?? causeIn(output)) : undefined;
  const seen = new Set(notes.filesSeen.map((path) => origin.portable(posix.normalize(path))));
  const filesSeen = [...seen].filter((path) => !/^[/~<]/.test(path) && isTestFile(path));
  return {
    tests: tests.length > 0 || (reports.length > 0 && !whyIncomplete) ? tests : null,
    commandFailed,
    ...(whyIncomplete && { whyIncomplete: origin.portable(whyIncomplete) }),
    ...(filesSeen.length > 0 && { filesSeen }),
    ...(stopped && { stopped }),
    ...(cause && { cause: origin.portable(cause) }),
    durationMs,
  };
}

/** An overlay holds only what was written, so the other files come from the side. */
function treeOf(side: Side, layer: Layer): FilesOfRun {
  const read = async (path: string) =>
    (await textAt(layer.hostPath(path))) ?? textAt((await side.readOnly()).hostPath(path));
  return { root: layer.root, read };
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
