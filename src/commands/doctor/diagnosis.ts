import { groupBy } from '../../core/group-by.ts';
import type { LeftOutStep } from '../../ecosystems/plan/left-out-step.ts';
import { count, number } from '../../report/figures.ts';

/** What `refuter doctor` found. Each problem says what is wrong, and what to do. */
export interface Diagnosis {
  /** The sandbox works, and a sound change to any project could pass. */
  ready: boolean;
  sandbox: { works: boolean; problem?: string };
  /** Whether there is a key for the model. No request is made to try it. */
  key: { found: boolean; problem?: string };
  projects: ProjectDiagnosis[];
  /** What the workflows' test jobs have and Refuter does not run. */
  leftOut: LeftOutStep[];
  /** The settings file, if it was written. */
  written: string | null;
}

export interface ProjectDiagnosis {
  name: string;
  /** As the `projects` setting names it, so the root is a dot. */
  path: string;
  setupCommand: string | null;
  testCommand: string | null;
  /** Where each of the two came from: the settings, a workflow's job, or the manifests. */
  setupFrom: string;
  testsFrom: string;
  /** The names of the servers that run beside its tests. */
  services: string[];
  /** How many tests were reported. Null when the command did not run, or gave no report. */
  tests: number | null;
  canRun: boolean;
  /** How many tests and test files fail or never run, whether or not `known-failures` lists them. */
  guardNothing: number;
  problems: string[];
}

export function describeDiagnosis({ ready, sandbox, key, projects, leftOut, written }: Diagnosis): string {
  const paragraphs = projects.map(
    ({ name, setupCommand, testCommand, setupFrom, testsFrom, services, tests, problems }) =>
      [
        `Project ${name}`,
        row('setup', setupCommand ? `${setupCommand}\nfrom ${setupFrom}` : 'none'),
        row('command', testCommand ? `${testCommand}\nfrom ${testsFrom}` : 'none'),
        ...(services.length > 0 ? [row('services', services.join(', '))] : []),
        row('tests', tests === null ? 'not counted' : number(tests)),
        ...problems.map((problem) => row('problem', problem)),
      ].join('\n'),
  );
  return [
    `Sandbox  ${sandbox.problem ?? 'It works.'}\nKey      ${key.problem ?? 'There is one. It was not tried.'}`,
    ...(projects.length > 0 ? paragraphs : ['No tests were run, since the settings switch them off.']),
    ...[...groupBy(leftOut, ({ workflow, job }) => (job ? `${workflow}, job ${job}` : workflow))].map(
      ([place, steps]) =>
        [`Left out of ${place}`, ...new Set(steps.map(({ step, reason }) => `  ${step}\n    ${reason}`))].join('\n'),
    ),
    ...(written ? [`Wrote ${written}. Review it and merge it, since a pull request gets its settings from base.`] : []),
    conclusionOf(ready, projects),
  ].join('\n\n');
}

function row(label: string, text: string): string {
  return `  ${label.padEnd(9)}${text.replaceAll('\n', `\n${' '.repeat(11)}`)}`;
}

function conclusionOf(ready: boolean, projects: ProjectDiagnosis[]): string {
  const idle = projects.reduce((sum, { guardNothing }) => sum + guardNothing, 0);
  const outlook = ready
    ? `Refuter can run ${idle > 0 ? 'the rest' : 'here'}.`
    : 'Refuter cannot test everything here until the problems above are mended.';
  return idle === 0 ? outlook : `${count(idle, 'test')} ${idle === 1 ? 'guards' : 'guard'} nothing. ${outlook}`;
}
