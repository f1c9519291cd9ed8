import { groupBy } from '../../core/group-by.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { ecosystemsNamedIn } from '../all.ts';
import type { ChangedSources } from '../ecosystem.ts';
import type { Affected } from './affected.ts';
import { type GraphPackage, reachable, twinOf } from './graph.ts';
import { type JobProject, jobTestCommand, type SharedVariables } from './jobs/job-commands.ts';
import type { JobPlan } from './jobs/job-plan.ts';
import type { WithJobs } from './jobs/with-jobs.ts';
import type { Project } from './project.ts';
import type { Renames } from './renames.ts';

/** A project, with what its setup is made from. */
export interface Draft {
  project: Omit<Project, 'setupCommand' | 'buildCommand' | 'testFiles'>;
  /** The packages that it stands for. */
  covers: GraphPackage[];
  /** Those to install and build, with what they depend on. */
  uses: GraphPackage[];
  job?: JobPlan;
  /** From the settings. It takes the place of the detected setup, and `none` only switches that off. */
  givenSetup?: { cwd: string; command: string };
}

/** One draft for each tested package, or for all those that one run of a tool tests together. */
export async function draftsFor(
  { tested, touched }: Pick<Affected, 'tested' | 'touched'>,
  { packages, jobs }: Pick<WithJobs, 'packages' | 'jobs'>,
  settings: Settings,
  change: ChangedSources | null,
  variables: SharedVariables,
): Promise<Draft[]> {
  const batches = [...groupBy(tested, (each) => (each.group.together ? each.group : each)).values()];
  const draftFor = async (batch: [GraphPackage, ...GraphPackage[]]): Promise<Draft> => {
    const [first] = batch;
    const { group, installs, ecosystem, isJob } = first;
    const job = jobs.get(first);
    const { covers, onlyOn } = group.together
      ? coverageOf(batch, packages, touched)
      : { covers: batch, onlyOn: first.onlyOn };
    const path = folderOfRun(first);
    const own = installs ?? (ecosystem.wraps ? packages.filter((each) => each.path === path) : covers);
    const uses = [...(isJob ? [] : own), ...(job?.uses ?? [])];
    const setting = batch.find((each) => each.setting)?.setting;
    const detected = group.together ? (await group.together(covers, change)).testCommand : activated(first);
    const testCommand = job && isJob ? jobTestCommand(job, path, variables) : detected;
    const givenSetup = setting?.setupCommand
      ? { cwd: setting.path, command: setting.setupCommand }
      : sharedSetup(settings, (isJob && uses[0]) || first);
    const project: Draft['project'] = {
      name: nameOf(path, first, packages),
      path,
      testCommand: settings.testCommand === 'none' ? null : testCommand,
      testReports: setting?.testReports ?? settings.testReports,
      source: setting?.testCommand || settings.testCommand ? 'settings' : isJob ? 'workflow' : 'manifests',
      setupSource: givenSetup ? 'settings' : job?.job.tests.length ? 'workflow' : 'manifests',
      ...(job && { job: { workflow: job.job.file, id: job.job.id } }),
      ...(!testCommand && !installs && { language: ecosystem.name }),
      ...(onlyOn && { onlyOn }),
    };
    if (!job && !givenSetup) project.knownSteps = uses.flatMap((each) => (each.path === path && each.knownSteps) || []);
    return { project, covers, uses, job, givenSetup };
  };
  return withUniqueNames(await Promise.all(batches.map(draftFor)));
}

/** The projects of one side that jobs set up, each with its job as that side has it. */
export function jobProjectsOn(side: 'base' | 'head', drafts: Draft[]): JobProject[] {
  return drafts.flatMap(({ project: { name, onlyOn = side }, job, givenSetup }) => {
    const plan = (side === 'head' && job?.onHead?.plan) || job;
    return plan && onlyOn === side ? { name, plan, hasGivenSetup: Boolean(givenSetup) } : [];
  });
}

/** A project that only base has takes the name of the one that it becomes, if the same command goes on testing it. */
export function withMoves(drafts: Draft[], renames: Renames): Draft[] {
  return drafts.map((draft) => {
    const { path, onlyOn, testCommand } = draft.project;
    const next = drafts.find(
      ({ project }) =>
        onlyOn === 'base' &&
        project.onlyOn === 'head' &&
        project.path === renames.moves.get(path) &&
        renames.explain(testCommand ?? '', project.testCommand ?? ''),
    );
    return next ? { ...draft, project: { ...draft.project, name: next.project.name } } : draft;
  });
}

function folderOfRun({ group, path }: GraphPackage): string {
  return group.together ? group.root : path;
}

/** The packages of a group that one run of its tool selects, given those whose tests must run. */
function coverageOf(
  batch: GraphPackage[],
  packages: GraphPackage[],
  touched: Set<GraphPackage>,
): { covers: GraphPackage[]; onlyOn?: Project['onlyOn'] } {
  const members = packages.filter(({ group }) => group === batch[0]?.group);
  const onlyOn = batch[0]?.onlyOn;
  // A tool refuses to select a package that one side lacks, so then all of them run.
  if (batch.some((each) => each.onlyOn) && members.some((each) => each.onlyOn !== onlyOn)) return { covers: members };
  const isWhole = members.every((each) => each.tests === 'none' || batch.includes(each));
  const isWanted = (each: GraphPackage): boolean => isWhole || (each.onlyOn === onlyOn && touched.has(each));
  return { covers: members.filter((each) => batch.includes(each) || (!each.isOff && isWanted(each))), onlyOn };
}

/** A command from the settings has to find what was installed for it, unless it says where that is. */
function activated({ path, installs, testCommand }: GraphPackage): string | null {
  const activation = installs?.find(({ group }) => group.root === path && group.activation)?.group.activation;
  return activation && testCommand && !testCommand.includes('~/venvs/') ? `${activation}; ${testCommand}` : testCommand;
}

/** `setup-command` sets up every project, but for those whose tools it plainly leaves out. */
function sharedSetup({ setupCommand, workingDirectory }: Settings, first: GraphPackage): Draft['givenSetup'] {
  const named = ecosystemsNamedIn(setupCommand ?? '');
  const isLeftOut = named.length > 0 && first.ecosystem.tools && !named.includes(first.ecosystem);
  return setupCommand === undefined || isLeftOut ? undefined : { cwd: workingDirectory, command: setupCommand };
}

/** It does not depend on which projects a change runs, so that what is cached under it is found again. */
function nameOf(path: string, own: GraphPackage, packages: GraphPackage[]): string {
  const others = packages.filter(({ tests, ecosystem }) => tests === 'declared' && ecosystem !== own.ecosystem);
  const isShared = others.some((other) => folderOfRun(other) === path);
  return `${path || '.'}${isShared ? ` (${own.ecosystem.name})` : ''}`;
}

/** Two entries of the settings, or two guesses, may share a folder. */
function withUniqueNames(drafts: Draft[]): Draft[] {
  return drafts.map((draft, at) => {
    const { name } = draft.project;
    const earlier = drafts.slice(0, at).filter(({ project }) => project.name === name).length;
    return earlier === 0 ? draft : { ...draft, project: { ...draft.project, name: `${name} (${earlier + 1})` } };
  });
}

/**
 * The packages that must be installed and built for these, each after those that it depends on. Given head's packages,
 * it follows head's dependencies.
 */
export function neededFor(uses: GraphPackage[], side: GraphPackage[]): GraphPackage[] {
  const onSide = uses.map((each) => (each.group.together ? each : (twinOf(each, side) ?? each)));
  const toInstall = ({ group, ecosystem }: GraphPackage, others: GraphPackage[]): GraphPackage[] =>
    others.filter((other) =>
      other.group === group ? !group.together : ecosystem.linksPackages && other.ecosystem === ecosystem,
    );
  const used = reachable(onSide, (each) => toInstall(each, [...each.dependencies, ...each.imported]));
  // Imports may run both ways, as from a library's tests to its user, so the manifests decide the order.
  const needed = reachable(used, (each) => toInstall(each, each.dependencies));
  // A workspace's root may build all of its packages.
  const roots = side.filter(
    (each) => each.path === each.group.root && each.buildCommand && needed.some(({ group }) => group === each.group),
  );
  return [...new Set([...needed, ...roots])];
}
