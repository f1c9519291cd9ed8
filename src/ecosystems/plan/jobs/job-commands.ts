// The setup steps, the test command, the variables and the services that the running jobs give.
import { posix } from 'node:path';
import type { Settings } from '../../../core/settings/settings.ts';
import type { PlannedService, SetupStep } from '../../../sandbox/checkout.ts';
import type { JobCommand } from '../../workflows/commands.ts';
import { nameOfJob } from '../../workflows/job.ts';
import { type Surroundings, shellTextOf, WRITE_GITHUB_FILES } from '../../workflows/shell-text.ts';
import type { JobPlan } from './job-plan.ts';

/** The plain variables that the sandbox gives to every command. Each job's commands undo those that are not its own. */
export interface SharedVariables {
  setup: Record<string, string>;
  /** For tests, probes and agents, which start the application as the tests do. */
  run: Record<string, string>;
  /** The names that the settings give. */
  granted: string[];
}

/** Where two jobs differ, the first one's value holds. */
export function sharedVariables(plans: JobPlan[], granted: string[]): SharedVariables {
  const merged = (envOf: (plan: JobPlan) => Record<string, string> | undefined): Record<string, string> => {
    const { PATH: _, ...all } = Object.assign(
      {},
      ...plans.toReversed().map((plan) => ({ ...envOf(plan), ...plan.prepared })),
    );
    return all;
  };
  return { setup: merged(({ job }) => job.env), run: merged(({ job }) => variablesOfTests(job)), granted };
}

/** Where no step is known to test, any may be the one. */
function variablesOfTests({ tests, steps }: JobPlan['job']): Record<string, string> {
  return tests[0]?.step.env ?? Object.assign({}, ...steps.map(({ env }) => env));
}

function surroundingsOf(plan: JobPlan, folder: string, phase: 'setup' | 'run', shared: SharedVariables): Surroundings {
  const { job, prepared } = plan;
  const filesName = passesValues(plan)
    ? `${posix.basename(job.file)} ${nameOfJob(job)}`.replace(/\W+/g, '-')
    : undefined;
  return { folder, present: shared[phase], granted: shared.granted, prepared, filesName };
}

function passesValues({ setup, run }: JobPlan): boolean {
  return [...setup, ...run].some(({ text }) => /\bGITHUB_(ENV|PATH)\b/.test(text));
}

/** One line for each command, so that every one runs even after another has failed. */
export function jobTestCommand(plan: JobPlan, folder: string, shared: SharedVariables): string {
  const linesOf = (each: JobPlan): string[] =>
    each.run.map((command) => shellTextOf([command], surroundingsOf(each, folder, 'run', shared)));
  if (!plan.onHead) return linesOf(plan).join('\n');
  // A tree may hold head's source with base's scripts, so the command itself looks at what is there.
  const isAsOnBase = `(cd "$GITHUB_WORKSPACE" && ${plan.onHead.lost.join(' && ')})`;
  const when = (condition: string) => (line: string) => `if ${condition}; then ${line}; fi`;
  return [...linesOf(plan).map(when(isAsOnBase)), ...linesOf(plan.onHead.plan).map(when(`! ${isAsOnBase}`))].join('\n');
}

/** A project that a job sets up. */
export interface JobProject {
  name: string;
  plan: JobPlan;
  /** The settings give its setup, so the job's own does not run. */
  hasGivenSetup: boolean;
}

/** `installed` are the groups, by their keys, that need no plain install, since the side has them already. */
export function jobSetupSteps(projects: JobProject[], installed: Set<string>, shared: SharedVariables): SetupStep[] {
  const steps = new Map<string, SetupStep>();
  for (const { name, plan } of projects.filter(({ hasGivenSetup }) => !hasGivenSetup)) {
    for (const { sameAs, ...step } of ownSteps(plan, installed, shared)) {
      let key = sameAs ?? name;
      // One job may well run a command twice.
      while (steps.get(key)?.projects.includes(name)) key += '\n';
      steps.set(key, { ...step, ...steps.get(key), projects: [...(steps.get(key)?.projects ?? []), name] });
    }
  }
  const writes = projects.some(({ plan }) => passesValues(plan));
  return [
    ...(writes ? [{ projects: [], cwd: '', command: WRITE_GITHUB_FILES, optional: true }] : []),
    ...steps.values(),
  ];
}

/** All jobs share one tree, so steps with one `sameAs` run once. One that may write to a job's database has none. */
type OwnStep = Omit<SetupStep, 'projects'> & { sameAs?: string };

function ownSteps(plan: JobPlan, installed: Set<string>, shared: SharedVariables): OwnStep[] {
  const isNeeded = (command: JobCommand): boolean => {
    const groups = plan.installs.get(command) ?? [];
    return (
      groups.length === 0 ||
      command.leaves.some(({ isDirect }) => !isDirect) ||
      groups.some((key) => !installed.has(key))
    );
  };
  const steps = inRuns(plan.setup.filter(isNeeded)).map((commands): OwnStep => {
    const [{ kind, step }] = commands;
    const command = shellTextOf(commands, surroundingsOf(plan, step.folder, 'setup', shared));
    const isOther = commands.some((each) => each.kind === 'other');
    const texts = commands.map(({ folder, text }) => `${folder} ${text}`).join('\n');
    // What a runner downloads for itself may depend on the job's variables, as with TOXENV.
    const heedsVariables = isOther || kind === 'build' || commands.some(({ isWarmUp }) => isWarmUp);
    const sameAs = heedsVariables ? `${step.folder} ${command}` : texts;
    const usesServices = isOther && Object.keys(plan.job.services).length > 0;
    return { cwd: step.folder, command, ...(kind === 'build' && { optional: true }), ...(!usesServices && { sameAs }) };
  });
  return [...plan.preparation.map((command) => ({ cwd: '', command, sameAs: command })), ...steps];
}

/** The commands of one step stay together, as they may share /tmp. An install or a build stands alone. */
function inRuns(commands: JobCommand[]): [JobCommand, ...JobCommand[]][] {
  const standsAlone = ({ kind }: JobCommand): boolean => kind === 'install' || kind === 'build';
  const runs: [JobCommand, ...JobCommand[]][] = [];
  for (const command of commands) {
    const last = runs.at(-1);
    if (last?.[0].step === command.step && !standsAlone(last[0]) && !standsAlone(command)) last.push(command);
    else runs.push([command]);
  }
  return runs;
}

/** The `services` setting takes the place of every job's. */
export function plannedServices(projects: JobProject[], settings: Settings): PlannedService[] {
  const planned = (services: JobPlan['job']['services'], names: string[]): PlannedService[] =>
    Object.entries(services).map(([name, service]) => ({ ...service, name, projects: names }));
  return settings.services
    ? planned(settings.services, [])
    : projects.flatMap(({ name, plan }) => planned(plan.job.services, [name]));
}
