import { groupBy } from '../../core/group-by.ts';
import type { Environment, Settings } from '../../core/settings/settings.ts';
import type { ChangedFile } from '../../git/diff.ts';
import type { Repository } from '../../git/repository.ts';
import type { Revisions } from '../../git/revisions.ts';
import type { SetupStep } from '../../sandbox/checkout.ts';
import type { ChangedSources, Host } from '../ecosystem.ts';
import { filesAt } from '../read-commit.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { type Affected, affectedBy, wholeSuite } from './affected.ts';
import { borrowedBy } from './borrowing.ts';
import { configure, givenPackage } from './configure.ts';
import { type Draft, draftsFor, jobProjectsOn, withMoves } from './drafts.ts';
import { editedScriptsOf } from './edited-scripts.ts';
import { discoverPackages, type GraphPackage, joinSides } from './graph.ts';
import { environmentOf, programsOf } from './host.ts';
import { inventories } from './inventory.ts';
import { plannedServices, sharedVariables } from './jobs/job-commands.ts';
import { grantedNames, withJobs } from './jobs/with-jobs.ts';
import type { BySide, Project, ProjectPlan } from './project.ts';
import { Renames } from './renames.ts';
import { asOneCommand, setupSteps } from './setup.ts';

interface PlanRequest {
  repository: Repository;
  revisions: Revisions;
  /** Null for one commit, where every project runs. */
  files: ChangedFile[] | null;
  /** The workspace's ignored folders, each with a slash at its end. */
  ignored: string[];
  settings: Settings;
  env: Environment;
  /** Plans as if the repository had no workflow. */
  skipsWorkflows?: boolean;
}

/** Works out what to install and test. It runs none of the repository's code. */
export async function planProjects(request: PlanRequest): Promise<ProjectPlan> {
  const { repository, revisions, files, ignored, settings, env } = request;
  const isConfined = settings.sandbox !== 'none';
  const { workingDirectory } = settings;
  const host: Host = {
    ...programsOf(env),
    root: repository.root,
    installed: isConfined ? ignored : [],
    workingDirectory,
  };
  const surveys = await onEachSide((side) => survey(repository, revisions[side], host, settings));
  const commits = { base: surveys.base.files, head: surveys.head.files };
  const packages = { base: surveys.base.packages, head: surveys.head.packages };
  const change = files && { files, head: commits.head };
  const changed = files ?? [];

  const editsWorkflows = changed.some(({ path }) => /^\.github\/|(^|\/)action\.ya?ml$/.test(path));
  const {
    packages: all,
    jobs,
    leftOutSteps,
  } = await withJobs(joinSides(packages, commits), {
    commits,
    sides: request.skipsWorkflows ? [] : editsWorkflows ? ['base', 'head'] : ['base'],
    host,
    settings,
  });
  const renames = new Renames(packages, changed);
  const affected = await affectedOrAll(change, all, settings);
  const variables = sharedVariables(
    affected.tested.flatMap((each) => jobs.get(each) ?? []),
    grantedNames(settings),
  );
  const drafts = withMoves(await draftsFor(affected, { packages: all, jobs }, settings, change, variables), renames);

  const borrowing = { repository, revisions, ignored, isConfined, packages, drafts };
  const borrowed = await onEachSide((side) => borrowedBy(side, borrowing));
  const untested = settings.setupCommand === undefined ? untestedAmong(affected.touched, drafts, commits.base) : [];
  const steps = await onEachSide((side) =>
    setupSteps(drafts, untested, { side, packages, borrowed: borrowed[side], change, variables }),
  );
  const testFiles = await onEachSide((side) =>
    inventories(drafts, { side, files: commits[side], packages: all, changed, settings }),
  );
  const byName = groupBy(drafts, ({ project }) => project.name);
  const projects = [...byName.values()].map((some) => projectOf(some, steps, testFiles));

  const merelyRenamed = await renames.followers(await onEachSide((side) => repository.tree(revisions[side])));
  const edited = renames.files.filter(({ path }) => !merelyRenamed.includes(path));
  return {
    projects,
    leftOut: wholeSuite(all).filter((each) => !affected.tested.includes(each)).length,
    sides: await onEachSide((side) => ({
      borrowed: borrowed[side].folders,
      builds: borrowed[side].builds,
      setup: steps[side],
      services: plannedServices(jobProjectsOn(side, drafts), settings),
    })),
    environment: environmentOf(drafts, all, isConfined ? repository.root : null, env, variables),
    variables: variables.run,
    leftOutSteps,
    staleBase: borrowed.base.stale,
    editedScripts: await editedScriptsOf(edited, projects, drafts, commits),
    merelyRenamed,
  };
}

async function onEachSide<Value>(make: (side: 'base' | 'head') => Value | Promise<Value>): Promise<BySide<Value>> {
  const [base, head] = await Promise.all([make('base'), make('head')]);
  return { base, head };
}

/** One commit's files, and its packages under the settings. */
async function survey(
  repository: Repository,
  commit: string,
  host: Host,
  settings: Settings,
): Promise<{ files: CommitFiles; packages: GraphPackage[] }> {
  const files = await filesAt(repository, commit, [
    settings.workingDirectory,
    ...settings.projects.map(({ path }) => path),
  ]);
  return { files, packages: configure(await discoverPackages(files, host), settings) };
}

/** A repository in which no tests are found is one project with no command, unless its settings switch all off. */
async function affectedOrAll(
  change: ChangedSources | null,
  packages: GraphPackage[],
  settings: Settings,
): Promise<Affected> {
  const affected = change
    ? await affectedBy(change, packages)
    : { tested: wholeSuite(packages), touched: new Set<GraphPackage>() };
  if (affected.tested.length > 0 || settings.projects.some(({ testCommand }) => testCommand === 'none'))
    return affected;
  return { ...affected, tested: [givenPackage({ path: settings.workingDirectory }, packages)] };
}

/** In a workspace that a job tests, the job says what is built. */
function untestedAmong(touched: Set<GraphPackage>, drafts: Draft[], base: CommitFiles): GraphPackage[] {
  const ofJobs = drafts.flatMap(({ job }) => job?.uses ?? []).map(({ group }) => group);
  return [...touched].filter(
    ({ path, tests, isOff, buildCommand, group }) =>
      tests === 'none' && !isOff && !base.isExcluded(path) && buildCommand && !ofJobs.includes(group),
  );
}

/** A project that moves has two drafts, one for each side. */
function projectOf(drafts: Draft[], steps: BySide<SetupStep[]>, testFiles: BySide<Map<string, string[]>>): Project {
  const onlyOnSide = (side: string) => drafts.find(({ project }) => project.onlyOn === side)?.project;
  const [onBase, onHead] = [onlyOnSide('base'), onlyOnSide('head')];
  const project = onHead ?? (drafts[0] as Draft).project;
  const { name, path, onlyOn = 'base' } = project;
  const own = steps[onlyOn].filter(({ projects }) => projects.includes(name));
  const builds = own.filter(({ optional }) => optional);
  return {
    ...project,
    ...(onBase && onHead && { onlyOn: undefined, onBase: { path: onBase.path, testCommand: onBase.testCommand } }),
    setupCommand: asOneCommand(own, path),
    buildCommand: asOneCommand(builds, path),
    testFiles: { base: testFiles.base.get(name) ?? [], head: testFiles.head.get(name) ?? [] },
  };
}
