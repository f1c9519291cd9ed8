import { stripVTControlCharacters } from 'node:util';
import type { Counterexample, ProbeRun } from '../../core/result/result.ts';
import { excerpt } from '../../core/truncate.ts';
import type { TestCase } from '../../ecosystems/reports/report.ts';
import type { CommandOptions, CommandResult, Side } from '../../sandbox/checkout.ts';
import { asEdit, PathTaken } from '../../sandbox/new-files.ts';
import type { MeasuredProbe } from '../../suite/coverage/measure.ts';
import { type ExecuteOptions, type Execution, execute } from '../../suite/run/execute.ts';

export const PROBE_TIMEOUT_MS = 120_000;
const KEPT_CHARACTERS = 2000;

export type Probe = Pick<
  Counterexample,
  'files' | 'command' | 'timeoutMs' | 'failedTests' | 'inputFiles' | 'scriptsHash'
>;

export interface ProbeOptions extends Pick<CommandOptions, 'signal' | 'onOutput'> {
  /** A new probe may only add files. One that is proof writes over its own, which an author may have kept as a test. */
  isNew?: boolean;
  /** Uses an overlay, and no real copy. That is quicker, but no proof. */
  isTrial?: boolean;
}

/** Runs a probe once, exactly as it is written. The output ends with whatever may have kept it from working. */
export async function runProbe(side: Side, probe: Probe, options: ProbeOptions = {}): Promise<CommandResult> {
  const { timeoutMs = PROBE_TIMEOUT_MS } = probe;
  const { run: _, ...result } = await executeProbe(side, probe, options);
  const limit = result.stopped === 'timeout' ? `of ${timeoutMs} ms` : `on ${result.stopped}`;
  const remarks = [
    (await side.setUp()).length > 0 && '[setup failed on this side, so dependencies or build output may be missing]',
    result.stopped && `[stopped at the limit ${limit}]`,
  ].filter(Boolean);
  if (remarks.length > 0) options.onOutput?.(`\n${remarks.join('\n')}`, 'stderr');
  return { ...result, output: [result.output.trimEnd(), ...remarks].filter(Boolean).join('\n') };
}

/** Runs a probe as the suite is run, with hooks in its test runners, to learn which tests it runs. */
export async function testsRunBy(side: Side, probe: Probe): Promise<TestCase[]> {
  return (await executeProbe(side, probe, { tests: { isHooked: true, reports: [], skip: [] } })).run.tests ?? [];
}

function executeProbe(
  side: Side,
  { files, command, timeoutMs = PROBE_TIMEOUT_MS }: Probe,
  { isNew, isTrial, ...options }: ProbeOptions & Pick<ExecuteOptions, 'tests'>,
): Promise<Execution> {
  const how = { ...options, timeoutMs, copyTree: !isTrial };
  return execute(side, command, { ...how, files }).catch((error) => {
    if (isNew || !(error instanceof PathTaken)) throw error;
    return execute(side, command, { ...how, edits: files.map(asEdit) });
  });
}

/** A probe that ended with this status on head, as coverage takes it. */
export function measurable({ files, command, timeoutMs = PROBE_TIMEOUT_MS }: Probe, exitCode: number): MeasuredProbe {
  return { files, command, timeoutMs, exitCode };
}

/** As much of a run as a result keeps. */
export function probeRunOf({ exitCode, output }: CommandResult): ProbeRun {
  return { exitCode, output: excerpt(stripVTControlCharacters(output), KEPT_CHARACTERS) };
}
