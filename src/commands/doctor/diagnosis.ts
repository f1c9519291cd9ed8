import type { Examination, IdleTest } from './examine.ts';

const NAMED_TESTS = 10;

/** What `refuter doctor` found. Each problem says what is wrong, and what to do. */
export interface Diagnosis {
  /** The sandbox works, and every project's tests can run. */
  ready: boolean;
  sandbox: { works: boolean; problem?: string };
  /** Whether there is a key for the model. No request is made to try it. */
  key: { found: boolean; problem?: string };
  projects: ProjectDiagnosis[];
  /** The settings file, if it was written. */
  written: string | null;
}

export interface ProjectDiagnosis {
  name: string;
  /** As the `projects` setting names it, so the root is a dot. */
  path: string;
  setupCommand: string | null;
  testCommand: string | null;
  /** How many tests were reported. Null when the command did not run, or gave no report. */
  tests: number | null;
  canRun: boolean;
  problems: string[];
}

/** `isSaved` says that what was unlisted has just been written to `known-failures`. */
export function diagnosisOf(examination: Examination, isSaved: boolean): ProjectDiagnosis {
  const { project, tests, obstacle, listed, unlisted, flaky, warnings } = examination;
  const problems = [
    ...(obstacle ? [obstacle] : []),
    ...named(
      isSaved
        ? 'These guard nothing, and are now in known-failures. Remove each once it is mended:'
        : 'These fail or do not run, so no change would pass. Mend them, or run "refuter doctor --write" to list them in known-failures:',
      unlisted,
    ),
    ...named('These are in known-failures, and guard nothing. Remove each once it is mended:', listed),
    ...named('These tests fail only at times, which costs reruns. Make them steady:', flaky),
    ...warnings,
  ];
  const { name, path, setupCommand, testCommand } = project;
  const canRun = !obstacle && (isSaved || unlisted.length === 0);
  return { name, path: path || '.', setupCommand, testCommand, tests, canRun, problems };
}

/** One problem that names the tests, or none if there are none. */
function named(introduction: string, tests: IdleTest[]): string[] {
  const lines = tests.slice(0, NAMED_TESTS).map(({ entry, cause }) => `- ${entry} (${cause})`);
  if (tests.length > NAMED_TESTS) lines.push(`- and ${tests.length - NAMED_TESTS} more`);
  return tests.length > 0 ? [[introduction, ...lines].join('\n')] : [];
}

export function describeDiagnosis({ ready, sandbox, key, projects, written }: Diagnosis): string {
  const paragraphs = projects.map(({ name, setupCommand, testCommand, tests, problems }) =>
    [
      `Project ${name}`,
      `  setup    ${setupCommand ?? 'none'}`,
      `  command  ${testCommand ?? 'none'}`,
      `  tests    ${tests?.toLocaleString('en-US') ?? 'not counted'}`,
      ...problems.map((problem) => `  problem  ${problem.replaceAll('\n', '\n           ')}`),
    ].join('\n'),
  );
  return [
    `Sandbox  ${sandbox.problem ?? 'It works.'}\nKey      ${key.problem ?? 'There is one. It was not tried.'}`,
    ...(projects.length > 0 ? paragraphs : ['No tests were run, since the settings switch them off.']),
    ...(written
      ? [`Wrote ${written}. Review it and commit it, since a pull request gets its settings from base.`]
      : []),
    ready ? 'Refuter can run here.' : 'Refuter cannot test everything here until the problems above are mended.',
  ].join('\n\n');
}
