import { stripVTControlCharacters } from 'node:util';
import type { Counterexample, ProbeRun } from '../../core/result/result.ts';
import { excerpt } from '../../core/truncate.ts';
import type { TestCase } from '../../ecosystems/reports/report.ts';
import type { CommandOptions, CommandResult, Side } from '../../sandbox/checkout.ts';
import { asEdit, PathTaken } from '../../sandbox/new-files.ts';
import { execute } from '../../suite/run/execute.ts';
import { runTests } from '../../suite/run/run-tests.ts';

export const PROBE_TIMEOUT_MS = 120_000;
const KEPT_CHARACTERS = 2000;

export type Probe = Pick<Counterexample, 'files' | 'command' | 'timeoutMs' | 'failedTests' | 'scriptsHash'>;

export interface ProbeOptions extends Pick<CommandOptions, 'signal' | 'onOutput'> {
  /** A new probe may only add files. One that is proof writes over its own, which an author may have kept as a test. */
  isNew?: boolean;
  /** Uses an overlay, and no real copy. That is quicker, but no proof. */
  isTrial?: boolean;
}

/** Runs a probe once, exactly as it is written. The output ends with whatever may have kept it from working. */
export async function runProbe(side: Side, probe: Probe, options: ProbeOptions = {}): Promise<CommandResult> {
  const { files, command, timeoutMs = PROBE_TIMEOUT_MS } = probe;
  const { isNew, isTrial, signal, onOutput } = options;
  const how = { timeoutMs, signal, onOutput, copyTree: !isTrial };
  const { run: _, ...result } = await execute(side, command, { ...how, files }).catch((error) => {
    if (isNew || !(error instanceof PathTaken)) throw error;
    return execute(side, command, { ...how, edits: files.map(asEdit) });
  });
  const limit = result.stopped === 'timeout' ? `of ${timeoutMs} ms` : `on ${result.stopped}`;
  const remarks = [
    (await side.setUp()).length > 0 && '[setup failed on this side, so dependencies may be missing]',
    result.stopped && `[stopped at the limit ${limit}]`,
  ].filter(Boolean);
  if (remarks.length > 0) onOutput?.(`\n${remarks.join('\n')}`, 'stderr');
  return { ...result, output: [result.output.trimEnd(), ...remarks].filter(Boolean).join('\n') };
}

/** Runs a probe as the suite is run, with hooks in its test runners, to learn which tests it runs. */
export async function testsRunBy(side: Side, probe: Probe): Promise<TestCase[]> {
  const { files, command, timeoutMs = PROBE_TIMEOUT_MS } = probe;
  const target = { path: '', testCommand: command, testReports: [] };
  return (await runTests(side, target, { log: '/dev/null', timeoutMs, edits: files.map(asEdit) })).tests ?? [];
}

/** As much of a run as a result keeps. */
export function probeRunOf({ exitCode, output }: CommandResult): ProbeRun {
  return { exitCode, output: excerpt(stripVTControlCharacters(output), KEPT_CHARACTERS) };
}
