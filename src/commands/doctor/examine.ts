import { join } from 'node:path';
import type { TestName } from '../../core/result/result.ts';
import type { ProjectSetting } from '../../core/settings/settings.ts';
import { truncate } from '../../core/truncate.ts';
import type { Project } from '../../ecosystems/plan/project.ts';
import type { ProjectOutcome } from '../../suite/project-outcome.ts';
import { logExcerpt } from '../../verify/roles/test-runner.ts';
import type { Run } from '../../verify/run/run.ts';
import { runPlannedSuite } from '../../verify/suite-check.ts';

/** A runner that stops at its first failure shows one more in each round. */
const MOST_ROUNDS = 20;
const OUTPUT_LINES = 15;
const LINE_CHARACTERS = 200;
/** Doctor keeps no logs. It shows the end of the one that matters. */
const SEE_LOGS = / See (?:the logs|logs\/\S+)\./g;
const NO_REPORT =
  'The command reports no tests, so only its exit status counts. Set test-reports to the reports that it writes.';
const NONE_PASSES = 'No test passes. Give the project a setup-command and a test-command in .github/refuter.yml';

/** A test that fails, or a test file that never runs. */
export interface FailingTest {
  /** The entry of `known-failures` that would accept it, or else its name. */
  entry: string;
  cause: string;
}

/** What the suite's own rule makes of one project at one commit. */
export interface Examination {
  project: Project;
  /** Commands that took the place of the project's own. */
  proposal?: ProjectSetting;
  /** A sentence on what the proposal mends, where it is no agent's. */
  remedy?: string;
  /** Null when the command did not run, or gave no report. */
  tests: number | null;
  isSetUp: boolean;
  hasPassed: boolean;
  /** Why no change to the project could pass the gate, whatever `known-failures` lists. */
  obstacle?: string;
  /** What `known-failures` accepts already. */
  listed: FailingTest[];
  /** What it would have to accept before any change could pass. */
  unlisted: FailingTest[];
  flaky: FailingTest[];
  warnings: string[];
}

export function notExamined(project: Project, obstacle: string): Examination {
  return {
    project,
    tests: null,
    isSetUp: false,
    hasPassed: false,
    obstacle,
    listed: [],
    unlisted: [],
    flaky: [],
    warnings: [],
  };
}

/** A failure may cut a run short and so hide others. The suite runs again with those found, until nothing new shows. */
export async function examine(run: Run): Promise<Examination[]> {
  const knownFailures = new Set(run.settings.knownFailures);
  const rounds: ProjectOutcome[][] = [];
  for (let known = -1; known < knownFailures.size && rounds.length < MOST_ROUNDS; ) {
    known = knownFailures.size;
    const { projects } = await runPlannedSuite(run, null, { ...run.settings, knownFailures: [...knownFailures] });
    rounds.push(projects);
    for (const { entry } of projects.flatMap(acceptable)) knownFailures.add(entry);
  }
  const ofProject = (at: number): ProjectOutcome[] => rounds.flatMap((outcomes) => outcomes[at] ?? []);
  return Promise.all((rounds.at(-1) ?? []).map((last, at) => examinationOf(last, ofProject(at), run.out)));
}

async function examinationOf(last: ProjectOutcome, rounds: ProjectOutcome[], out: string): Promise<Examination> {
  const { project, total, hasPassed, preexisting, notices } = last;
  const unlisted = rounds.flatMap(acceptable);
  const found = new Set(rounds.flatMap(({ broken, notTested }) => [...broken, ...notTested]).map(identity));
  return {
    project,
    tests: total,
    isSetUp: last.problem?.reason !== 'setup-failed',
    hasPassed,
    obstacle: await obstacleIn(last, unlisted, out),
    listed: preexisting.filter((test) => !found.has(identity(test))).map(failing),
    // Where nothing passes, the commands are at fault and not the tests.
    unlisted: hasPassed ? unlisted : [],
    flaky: rounds.flatMap(({ flaky }) => flaky).map(failing),
    warnings: hasPassed && total === null ? [NO_REPORT] : notices,
  };
}

function acceptable({ broken, notTested }: ProjectOutcome): FailingTest[] {
  return [...broken, ...notTested].filter(({ accept }) => accept).map(failing);
}

const identity = ({ name, file }: TestName): string => `${file}::${name}`;

function failing({ name, message, accept }: TestName): FailingTest {
  const cause = message?.replace(/\s+/g, ' ').trim() || 'It fails.';
  return { entry: accept ?? name, cause: truncate(cause, LINE_CHARACTERS) };
}

async function obstacleIn(outcome: ProjectOutcome, found: FailingTest[], out: string): Promise<string | undefined> {
  const { problem, refutation, broken, notTested, hasPassed, failureLog } = outcome;
  const [left] = [...broken, ...notTested].map(failing);
  const message =
    problem?.message.replace(SEE_LOGS, '') ??
    (typeof refutation === 'object' ? refutation.sentence : undefined) ??
    (left && `${left.entry} does not pass, though all that failed before it was accepted (${left.cause}). Mend it.`) ??
    (hasPassed ? undefined : `${NONE_PASSES}${found[0] ? ` (${found[0].cause})` : ''}.`);
  if (!message || !failureLog) return message;
  const lines = (await logExcerpt(join(out, failureLog))).split('\n').filter((line) => line.trim());
  const ending = lines.slice(-OUTPUT_LINES).map((line) => truncate(line, LINE_CHARACTERS));
  return [`${message} The log ends with:`, ...ending].join('\n');
}
