import { problemOf } from '../../core/errors.ts';
import type { ProjectSetting } from '../../core/settings/settings.ts';
import { truncate } from '../../core/truncate.ts';
import type { Project } from '../../ecosystems/plan/project.ts';
import type { SuiteOutcome } from '../../suite/facts.ts';
import { logExcerpt } from '../../verify/roles/test-runner.ts';
import type { Run } from '../../verify/run/run.ts';
import { runPlannedSuite } from '../../verify/suite-check.ts';

const OUTPUT_LINES = 15;
const LINE_CHARACTERS = 200;

/** A test or a test file that shows nothing about a change, since it fails or does not run without one. */
export interface IdleTest {
  /** Its entry in `known-failures`, or its name where it has one already. */
  entry: string;
  cause: string;
}

/** What the suite's own rule makes of one project at one commit. */
export interface Examination {
  project: Project;
  /** The test-runner's commands, where they took the place of the project's own. */
  proposal?: ProjectSetting;
  /** Null when the command did not run, or gave no report. */
  tests: number | null;
  passed: number;
  /** Why no change to the project could pass the gate, whatever `known-failures` lists. */
  obstacle?: string;
  /** What `known-failures` accepts already. */
  listed: IdleTest[];
  /** What it would have to accept before any change could pass. */
  unlisted: IdleTest[];
  flaky: IdleTest[];
  warnings: string[];
}

export function notExamined(project: Project, obstacle: string): Examination {
  return { project, tests: null, passed: 0, obstacle, listed: [], unlisted: [], flaky: [], warnings: [] };
}

/** A failure may cut a run short and so hide others. The suite runs again with those found, until nothing new shows. */
export async function examine(run: Run, project: Project, found: IdleTest[] = []): Promise<Examination> {
  const knownFailures = [...run.settings.knownFailures, ...found.map(({ entry }) => entry)];
  let outcome: SuiteOutcome;
  try {
    const plan = { ...(await run.ready).plan, projects: [project] };
    outcome = await runPlannedSuite(run, null, { plan, settings: { ...run.settings, knownFailures } });
  } catch (error) {
    return notExamined(project, problemOf(error).message);
  }
  const { total, failed, skipped, broken, notTested, preexisting, flaky } = outcome.facts;
  const idle = ({ name, message, accept }: { name: string; message?: string; accept?: string }): IdleTest => ({
    entry: accept ?? name,
    cause: truncate(message?.trim().split('\n')[0] || 'It fails.', LINE_CHARACTERS),
  });
  const passed = (total ?? 0) - (failed ?? 0) - (skipped ?? 0);
  const added = [...broken, ...notTested].map(idle).filter(({ entry }) => !knownFailures.includes(entry));
  if (added.length > 0 && passed > 0) return examine(run, project, [...found, ...added]);
  return {
    project,
    tests: total,
    passed,
    obstacle: await obstacleIn(outcome),
    listed: found.length > 0 ? [] : preexisting.map(idle),
    unlisted: found,
    flaky: flaky.map(idle),
    warnings: [],
  };
}

async function obstacleIn({ status, failureLog }: SuiteOutcome): Promise<string | undefined> {
  if (status.kind === 'intact' || status.kind === 'off') return undefined;
  const message = status.kind === 'broken' ? status.summary : status.problem.message;
  if (!failureLog) return message;
  const lines = (await logExcerpt(failureLog)).split('\n').filter((line) => line.trim());
  const ending = lines.slice(-OUTPUT_LINES).map((line) => truncate(line, LINE_CHARACTERS));
  return [`${message} The log ends with:`, ...ending].join('\n');
}
