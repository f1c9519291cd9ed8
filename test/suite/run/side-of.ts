import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFailed, TestRunner, vi } from 'vitest';
import { runTests } from '../../../src/suite/run/run-tests.ts';
import { makeRepository } from '../../support/repository.ts';
import { sidesOf } from '../../support/sides.ts';

/** A test that loops writes this file first, so that it is stopped then, however slow the machine is. */
export const LOOPING = '/tmp/looping';
/** The last pause lets the runner pass on what it has buffered. */
const ANNOUNCE_LOOP = `(until [ -e ${LOOPING} ]; do sleep 0.2; done; sleep 3; echo "loop" "reached" >&2) &`;

/**
 * Commits the files, and gives a function that runs a test command over them in the real sandbox.
 * With `loops`, the command gets its time limit once `LOOPING` exists.
 */
export async function runnerOver(files, sandbox = {}) {
  const { head, out } = await sidesOf(makeRepository(files), sandbox);
  const failures = await head.setUp();
  if (failures.length > 0) throw new Error(failures[0].result.output);
  let runs = 0;
  return async (command, { testReports = [], loops = false, ...options } = {}) => {
    const log = join(out, `tests-${++runs}.log`);
    const testCommand = loops ? `${ANNOUNCE_LOOP}\n${command}` : command;
    const laterLimitMs = loops ? whenLogSays(log, 'loop reached').then(() => 0) : undefined;
    const run = await runTests(
      head,
      { path: '', testCommand, testReports },
      { log, timeoutMs: 600_000, laterLimitMs, ...options },
    );
    // The log is removed before the test is known to have failed.
    const output = readFileSync(log, 'utf8').slice(-3000);
    if (TestRunner.getCurrentTest()) onTestFailed(() => console.log(output));
    return run;
  };
}

function whenLogSays(log, text) {
  return vi.waitUntil(() => existsSync(log) && readFileSync(log, 'utf8').includes(text), { timeout: 600_000 });
}

export const outcomes = (run) => run.tests?.map(({ name, status, hung }) => `${hung ? 'hung' : status} ${name}`).sort();
export const named = (run, name) => run.tests.find((test) => test.name === name);
export const only = (run, ...names) => ({ select: { tests: names.map((name) => named(run, name)), files: [] } });
