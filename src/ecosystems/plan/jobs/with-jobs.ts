// Puts the workflows' jobs among the packages, in place of those whose tests they run.
import { isWithin } from '../../../core/paths.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import { alone, type Host, type Package } from '../../ecosystem.ts';
import type { CommitFiles } from '../../repository/commit-files.ts';
import { upFrom } from '../../repository/layout.ts';
import { commandsOf } from '../../workflows/commands.ts';
import { nameOfJob } from '../../workflows/job.ts';
import { kindByName } from '../../workflows/kinds.ts';
import { testJobsIn, unreadableWorkflows } from '../../workflows/test-jobs.ts';
import { type GraphPackage, unlinked } from '../graph.ts';
import type { LeftOutStep } from '../left-out-step.ts';
import type { BySide } from '../project.ts';
import { type ChosenJob, chooseJobs, serversThatStart, whyJobIsBarred } from './choose.ts';
import { isAfterTheTests, type JobPlan, planJob, planOfServices } from './job-plan.ts';

const NO_YAML = 'The file is not valid YAML. Mend it, so that its jobs can be read.';
const NO_KNOWN_TESTS = 'None of its commands is known to run tests. If one does, give it as test-command.';
const AFTER_THE_TESTS = 'It comes after the tests.';

interface JobsRequest {
  commits: BySide<CommitFiles>;
  /** Whose workflows to read. Head's matter only where the change edits them. */
  sides: ('base' | 'head')[];
  host: Host;
  settings: Settings;
}

/** The variables that the settings give to setup or to the tests. */
export function grantedNames({ testEnv, setupEnv }: Settings): string[] {
  return [...testEnv, ...setupEnv].map((entry) => entry.replace(/=.*/s, ''));
}

export interface WithJobs {
  /** With one more for each job that runs. */
  packages: GraphPackage[];
  /** The job that sets up a package: the job that it stands for, or the one whose test command the settings replace. */
  jobs: Map<GraphPackage, JobPlan>;
  leftOutSteps: LeftOutStep[];
}

export async function withJobs(packages: GraphPackage[], request: JobsRequest): Promise<WithJobs> {
  const { commits, sides, host, settings } = request;
  const granted = grantedNames(settings);
  const jobsOn = async (side: 'base' | 'head'): Promise<[ChosenJob[], JobPlan[]]> => {
    const own = packages.filter(({ onlyOn = side }) => onlyOn === side);
    const jobs = chooseJobs(sides.includes(side) ? await testJobsIn(commits[side], host, granted) : [], own, settings);
    const used = jobs.filter(({ tests }) => tests.length > 0);
    return [jobs, await Promise.all(used.map((job) => planJob(job, own, commits[side], host)))];
  };
  const [[chosen, onBase], [, onHead]] = await Promise.all([jobsOn('base'), jobsOn('head')]);

  for (const plan of onBase) {
    const next = successorOf(plan, onHead);
    if (!next) continue;
    const kept = (await commandsOf(plan.job, commits.head, host, granted)).flatMap(({ needs }) => needs);
    const lost = [...new Set([...plan.setup, ...plan.run].flatMap(({ needs }) => needs))].filter(
      (each) => !kept.includes(each),
    );
    if (lost.length > 0) plan.onHead = { plan: next, lost };
  }
  // Head's own job counts only for a project that base lacks, where it cannot weaken anything.
  const isNew = ({ job: { covers } }: JobPlan): boolean =>
    covers.some(({ onlyOn, tests }) => onlyOn && tests !== 'none') &&
    covers.every(({ onlyOn, tests }) => onlyOn || tests === 'none');
  const jobs = new Map<GraphPackage, JobPlan>();
  for (const plan of [...onBase, ...onHead.filter(isNew)]) {
    for (const each of packagesSetUpBy(plan.job, packages, settings)) if (!jobs.has(each)) jobs.set(each, plan);
  }
  const added = [...jobs.keys()].filter(({ isJob }) => isJob);
  // A test that needs a server may skip itself without one, so the packages that run their own tests get a job's.
  const withServices = [...jobs].filter(([{ isJob }, { job }]) => isJob && Object.keys(job.services).length > 0);
  const idle = chosen.filter((job) => hasOnlyServers(job, settings)).map(planOfServices);
  for (const each of packages.filter((one) => !jobs.has(one))) {
    const plan =
      jobOfWorkspace(each, withServices) ??
      idle.find(({ job }) => isWithin(job.commands.at(-1)?.folder ?? '', each.path));
    if (plan) jobs.set(each, plan);
  }
  for (const each of added.flatMap(({ dependencies }) => dependencies))
    Object.assign(each, { tests: 'none', testCommand: null, isOff: true });
  const unread = (await unreadableWorkflows(commits.base)).map((workflow) => ({
    workflow,
    step: 'All of it',
    reason: NO_YAML,
  }));
  // The parts of a matrix leave out the same steps.
  const leftOut = new Map(chosen.flatMap(leftOutOf).map((each) => [JSON.stringify(each), each]));
  return { packages: [...packages, ...added], jobs, leftOutSteps: [...unread, ...leftOut.values()] };
}

/** The first of these jobs that tests a member of its workspace. */
function jobOfWorkspace({ group }: GraphPackage, jobs: [GraphPackage, JobPlan][]): JobPlan | undefined {
  return jobs.find(([{ dependencies }]) => dependencies.some((each) => each.group === group))?.[1];
}

/** It gives no test command, as where the command is not known. */
function hasOnlyServers(job: ChosenJob, settings: Settings): boolean {
  return (
    serversThatStart(job) > 0 &&
    job.tests.length === 0 &&
    kindByName(job.id) !== 'check' &&
    !whyJobIsBarred(job, settings)
  );
}

function successorOf({ job }: JobPlan, onHead: JobPlan[]): JobPlan | undefined {
  const alike = onHead.filter((other) => job.covers.every((each) => other.job.covers.includes(each)));
  return alike.find((other) => other.job.file === job.file && nameOfJob(other.job) === nameOfJob(job)) ?? alike[0];
}

/** Those of a job's packages that the settings give a test command, and a new one for the rest. */
function packagesSetUpBy(job: ChosenJob, packages: GraphPackage[], settings: Settings): GraphPackage[] {
  const { covers, tests } = job;
  const folders = [...covers.map(({ path }) => path), ...tests.map(({ step }) => step.folder)];
  const path = upFrom(folders[0] ?? '').find((above) => folders.every((each) => isWithin(above, each))) ?? '';
  const isGiven = (...paths: string[]): boolean =>
    settings.testCommand !== undefined ||
    settings.projects.some((entry) => entry.testCommand && paths.includes(entry.path));
  const given = packages.filter((each) =>
    each.installs
      ? covers.some((one) => each.dependencies.includes(one)) || (covers.length === 0 && each.path === path)
      : covers.includes(each) && !each.isOff && isGiven(each.path, each.group.root),
  );
  const open = covers.filter((each) => !each.isOff && !given.includes(each));
  const runsItsTests = covers.length > 0 ? open.length > 0 : !isGiven(path);
  return runsItsTests ? [...given, jobPackage(job, path, open, packages)] : given;
}

function jobPackage(job: ChosenJob, path: string, covers: GraphPackage[], packages: GraphPackage[]): GraphPackage {
  // Test files with no command of their own, below a project whose runner reports files, are the job's to account for.
  const guessed = packages.filter(
    (each) =>
      each.tests === 'guessed' &&
      covers.some((one) => one.ecosystem === each.ecosystem && one.ecosystem.runners && isWithin(one.path, each.path)),
  );
  const runners = job.tests.flatMap(({ leaves }) => leaves).filter(({ kind }) => kind === 'test');
  // A runner that is not known may run code of any kind.
  const sources = new RegExp(runners.map(({ ecosystem }) => ecosystem?.sources.source ?? '').join('|'));
  const testCommand = runners.map(({ text }) => text).join('\n');
  const compilesNative = covers.some((each) => each.compilesNative);
  const own: Package = { path, dependsOn: [], tests: 'declared', testCommand, compilesNative };
  const [onlyOn, ...others] = new Set(covers.filter(({ tests }) => tests !== 'none').map((each) => each.onlyOn));
  return {
    ...unlinked(own, { name: nameOfJob(job), sources, discover: async () => [] }, alone(own, [])),
    isJob: true,
    dependencies: [...covers, ...guessed],
    also: job.paths,
    setting: covers.find(({ setting }) => setting)?.setting,
    onlyOn: others.length === 0 ? onlyOn : undefined,
  };
}

function leftOutOf(job: ChosenJob): LeftOutStep[] {
  const { file, id, steps, commands, tests } = job;
  const entry = (step: string, reason: string): LeftOutStep => ({
    workflow: file,
    job: id,
    step: step.split('\n')[0] ?? '',
    reason,
  });
  if (tests.length === 0) {
    const wanted = commands.filter(({ leaves }) => leaves.some(({ kind }) => kind === 'test'));
    if (wanted.length === 0) return [entry('All of it', NO_KNOWN_TESTS)];
    return wanted.map(({ text, leftOut = '' }) => entry(text, leftOut));
  }
  return steps.flatMap((step) => {
    if (step.action)
      return /^actions\/checkout@/.test(step.action.uses)
        ? []
        : entry(step.action.uses, 'It is an action, which needs the machine.');
    return commands.flatMap((command) => {
      const reason = command.leftOut ?? (isAfterTheTests(command, job) ? AFTER_THE_TESTS : undefined);
      return command.step === step && reason ? entry(command.text, reason) : [];
    });
  });
}
