import { Unfinished } from '../../core/errors.ts';
import { truncate } from '../../core/truncate.ts';
import type { TestCase } from '../../ecosystems/reports/report.ts';
import { wantOf } from '../../suite/failures.ts';
import type { Observation } from '../../suite/observation.ts';
import { type BaseRequest, runBase } from '../../suite/observe-base.ts';
import { setupFailureOf, stoppedAt } from '../../suite/setup.ts';
import { knownFailureMatcher } from '../../suite/test-change.ts';

const NAMED_TESTS = 10;
const OUTPUT_LINES = 15;
const LINE_CHARACTERS = 200;
const NO_REPORT =
  'The command reports no tests, so only its exit status counts. Set test-reports to the reports that it writes.';
const SET_COMMANDS = 'Give the project a setup-command and a test-command under "projects" in .github/refuter.yml';

/** What a run of one project's tests showed. */
export interface Examination {
  tests: number | null;
  /** Why no change to the project could pass the gate, whatever `known-failures` lists. */
  obstacle?: string;
  /** No test passes, so other commands may be the remedy. */
  isUnrunnable: boolean;
  /** Problems that keep nothing from running. */
  warnings: string[];
  /** Tests that failed twice, and that `known-failures` does not list. */
  failures: FailingTest[];
}

interface FailingTest {
  /** The entry of `known-failures` that would accept it. */
  entry: string;
  message?: string;
  /** It cannot load, or lacks something. It then shows nothing about a change, and the gate does not pass. */
  cannotRun: boolean;
}

export function blockedBy(obstacle: string, tests: number | null = null): Examination {
  return { tests, obstacle, isUnrunnable: false, warnings: [], failures: [] };
}

function unrunnable(obstacle: string, tests: number | null = null): Examination {
  return { ...blockedBy(obstacle, tests), isUnrunnable: true };
}

/** Sets a project up and runs its tests, twice if any fails. */
export async function examine(request: BaseRequest): Promise<Examination> {
  const { project, side } = request;
  if (!project.testCommand) {
    return unrunnable(`No test command was found. ${SET_COMMANDS}, or "test-command: none" if it has no tests.`);
  }
  try {
    const failure = await setupFailureOf(side, project);
    if (!failure) return await examineTests(request);
    const { step, result } = failure;
    if (result.stopped) return blockedBy(stoppedAt(result.stopped, 'The setup command').message);
    const ending = `Its output ends with:\n${lastLines(result.output)}`;
    if (!step.optional) return unrunnable(`Setup fails. Install what it lacks, or set setup-command. ${ending}`);

    const examination = await examineTests(request);
    const warning = `The tests ran without "${step.command}", which fails. If they need it, set setup-command. ${ending}`;
    return { ...examination, warnings: [warning, ...examination.warnings] };
  } catch (error) {
    if (error instanceof Unfinished) return blockedBy(error.message);
    throw error;
  }
}

async function examineTests(request: BaseRequest): Promise<Examination> {
  const run = await runBase(request);
  const reported = run.tests ?? [];
  const tests = run.tests?.filter(({ wholeScope }) => !wholeScope).length ?? null;
  if (run.stopped) return blockedBy(stoppedAt(run.stopped, 'The test command').message, tests);
  if (run.tests ? !reported.some(hasPassed) : run.commandFailed) {
    const cause = reported.find(({ message }) => message)?.message ?? run.cause ?? run.gap;
    return unrunnable(`No test ${tests ? 'passes' : 'runs'}${bracketed(cause)}. ${SET_COMMANDS}.`, tests);
  }

  const isKnown = knownFailureMatcher(request.settings.knownFailures, request.project.path);
  const failed = reported.filter((test) => test.status === 'failed' && !isKnown(test));
  const again = failed.length > 0 ? ((await runBase(request)).tests ?? []) : [];
  const isFlaky = ({ name, scope }: TestCase): boolean => {
    const namesakes = again.filter((other) => other.name === name && other.scope === scope);
    return namesakes.length > 0 && namesakes.every(hasPassed);
  };
  const passingNames = new Set(reported.filter(hasPassed).map(({ name }) => name));
  const asFailure = (test: TestCase): FailingTest => failureOf(test, passingNames);
  const flaky = failed.filter(isFlaky).map(asFailure);
  const warnings = [
    ...(run.tests ? [] : [NO_REPORT]),
    ...listed('These tests fail only at times, which costs reruns. Make them steady:', flaky),
  ];
  const failures = failed.filter((test) => !isFlaky(test)).map(asFailure);
  return { tests, obstacle: obstacleIn(run), isUnrunnable: false, warnings, failures };
}

function hasPassed({ status }: TestCase): boolean {
  return status === 'passed';
}

function failureOf(test: TestCase, passingNames: Set<string>): FailingTest {
  const { name, scope, file, wholeScope, message } = test;
  // Its name alone would accept a passing test of the same name too.
  const place = passingNames.has(name) && (file ?? scope);
  const entry = (wholeScope && file) || (place ? `${place}::${name}` : name);
  return { entry, message, cannotRun: Boolean(wholeScope || wantOf(test)) };
}

function obstacleIn({ gap, commandFailed, cause }: Observation): string | undefined {
  const remedy = 'Mend that, or set a test-command that runs every test and nothing else.';
  if (gap) return `The test results are incomplete: ${gap}. ${remedy}`;
  return commandFailed ? `The command fails, and no test is to blame${bracketed(cause)}. ${remedy}` : undefined;
}

/** `areSaved` says that they have just been written to `known-failures`. */
export function describeFailures(failures: FailingTest[], areSaved: boolean): string[] {
  if (areSaved)
    return listed('These tests fail, and are now in known-failures. Remove each once it is mended:', failures);
  const accept = 'or run "refuter doctor --write" to list them in known-failures:';
  return [
    ...listed(
      `These tests cannot run, so no change would pass. Give them what they need, ${accept}`,
      failures.filter(({ cannotRun }) => cannotRun),
    ),
    ...listed(
      `These tests fail already. Mend them, ${accept}`,
      failures.filter(({ cannotRun }) => !cannotRun),
    ),
  ];
}

/** One problem that names the tests, or none if there are none. */
function listed(introduction: string, failures: FailingTest[]): string[] {
  const lines = failures.slice(0, NAMED_TESTS).map(({ entry, message }) => `- ${entry}${bracketed(message)}`);
  if (failures.length > NAMED_TESTS) lines.push(`- and ${failures.length - NAMED_TESTS} more`);
  return failures.length > 0 ? [[introduction, ...lines].join('\n')] : [];
}

function bracketed(cause: string | undefined): string {
  return cause ? ` (${truncate(cause.split('\n')[0] ?? '', LINE_CHARACTERS)})` : '';
}

function lastLines(output: string): string {
  return output
    .split('\n')
    .filter((line) => line.trim())
    .slice(-OUTPUT_LINES)
    .map((line) => truncate(line, LINE_CHARACTERS))
    .join('\n');
}
