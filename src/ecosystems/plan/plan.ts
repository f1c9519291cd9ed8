import { join } from 'node:path';
import type { Environment, Settings } from '../../core/settings/settings.ts';
import type { ChangedFile } from '../../git/diff.ts';
import type { Repository } from '../../git/repository.ts';
import type { Revisions } from '../../git/revisions.ts';
import type { ProjectEnvironment, SideContents } from '../../sandbox/checkout.ts';
import { ECOSYSTEMS, ecosystemsNamedIn } from '../all.ts';
import type { ChangedSources, Host } from '../ecosystem.ts';
import { filesAt } from '../read-commit.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { type Affected, affectedBy, unbuiltFiles, wholeSuite } from './affected.ts';
import { borrowedBy } from './borrowing.ts';
import { configure, givenPackage } from './configure.ts';
import { type Draft, draftsFor } from './drafts.ts';
import { editedScriptsOf } from './edited-scripts.ts';
import { discoverPackages, type GraphPackage, joinSides } from './graph.ts';
import { environmentFor, hasProgram } from './host.ts';
import { inventories } from './inventory.ts';
import type { Project, ProjectPlan } from './project.ts';
import { asOneCommand, type PlannedStep, setupSteps } from './setup.ts';

interface PlanRequest {
  repository: Repository;
  revisions: Revisions;
  /** Null for one commit, where every project runs. */
  files: ChangedFile[] | null;
  /** The workspace's ignored folders, each with a slash at its end. */
  ignored: string[];
  settings: Settings;
  env: Environment;
}

/** Works out what to install and test. It runs none of the repository's code. */
export async function planProjects(request: PlanRequest): Promise<ProjectPlan> {
  const { repository, revisions, files, ignored, settings } = request;
  const isConfined = settings.sandbox !== 'none';
  const [base, head] = await Promise.all([survey(revisions.base, request), survey(revisions.head, request)]);
  const trees = { base: base.files, head: head.files };
  const packages = { base: base.packages, head: head.packages };
  const change = files && { files, head: head.files };

  const all = joinSides(packages, trees);
  const affected = await affectedOrAll(change, all, settings);
  const drafts = await draftsFor(affected, all, settings, change);
  const borrowing = { repository, revisions, ignored, isConfined, packages, drafts };
  const borrowed = { base: await borrowedBy('base', borrowing), head: await borrowedBy('head', borrowing) };
  const untested = settings.setupCommand === undefined ? untestedAmong(affected.touched, base.files) : [];
  const stepsOn = (side: 'base' | 'head') =>
    setupSteps(drafts, untested, { side, packages, borrowed: borrowed[side], change });
  const steps = { base: await stepsOn('base'), head: await stepsOn('head') };
  const contentsOf = (side: 'base' | 'head'): SideContents => ({
    borrowed: borrowed[side].folders,
    setup: steps[side].map(({ kind: _, ...step }) => step),
  });

  const covered = drafts.map(({ covers }) => covers);
  const inventoriesOn = (side: 'base' | 'head') =>
    inventories(covered, { side, files: trees[side], packages: all, changed: files ?? [], settings });
  const [onBase, onHead] = await Promise.all([inventoriesOn('base'), inventoriesOn('head')]);
  const projects = drafts.map((draft, at) => ({
    ...projectOf(draft, steps[draft.project.onlyOn ?? 'base']),
    testFiles: { base: onBase[at] ?? [], head: onHead[at] ?? [] },
  }));
  // A command from the settings may build what the detected one leaves out.
  const unbuilt = change && projects.every(({ source }) => source === 'manifests') ? await unbuiltFiles(change) : [];
  return {
    projects,
    leftOut: wholeSuite(all).filter((each) => !affected.tested.includes(each)).length,
    unreached: settings.testCommand === 'none' ? [] : [...new Set([...affected.unreached, ...unbuilt])],
    sides: { base: contentsOf('base'), head: contentsOf('head') },
    environment: environmentOf(drafts, all, request),
    staleBase: borrowed.base.stale,
    editedScripts: await editedScriptsOf(files ?? [], projects, trees),
  };
}

/** One commit's files, and its packages under the settings. */
async function survey(
  commit: string,
  { repository, ignored, settings, env }: PlanRequest,
): Promise<{ files: CommitFiles; packages: GraphPackage[] }> {
  const { workingDirectory, projects, sandbox } = settings;
  const files = await filesAt(repository, commit, [workingDirectory, ...projects.map(({ path }) => path)]);
  const host: Host = {
    hasProgram: (name) => hasProgram(name, env),
    root: repository.root,
    installed: sandbox === 'none' ? [] : ignored,
    workingDirectory,
  };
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
    : { tested: wholeSuite(packages), touched: new Set<GraphPackage>(), unreached: [] };
  if (affected.tested.length > 0 || settings.projects.some(({ testCommand }) => testCommand === 'none'))
    return affected;
  return { ...affected, tested: [givenPackage({ path: settings.workingDirectory }, packages)], unreached: [] };
}

function untestedAmong(touched: Set<GraphPackage>, base: CommitFiles): GraphPackage[] {
  return [...touched].filter(
    ({ path, tests, isOff, buildCommand }) =>
      tests === 'none' && !isOff && !base.isExcluded(path) && buildCommand,
  );
}

function projectOf({ project }: Draft, steps: PlannedStep[]): Omit<Project, 'testFiles'> {
  const own = steps.filter(({ projects }) => projects.includes(project.name));
  return {
    ...project,
    setupCommand: asOneCommand(own, project.path),
    buildCommand: asOneCommand(
      own.filter(({ kind }) => kind === 'build'),
      project.path,
    ),
  };
}

function environmentOf(
  drafts: Draft[],
  packages: GraphPackage[],
  { repository, settings, env }: PlanRequest,
): ProjectEnvironment {
  const used = drafts.flatMap(({ uses }) => uses);
  const named = drafts.flatMap(({ project, givenSetup }) =>
    ecosystemsNamedIn(`${project.testCommand} ${givenSetup?.command}`),
  );
  const isThere = (ecosystem: (typeof ECOSYSTEMS)[number]): boolean =>
    named.includes(ecosystem) || packages.some((each) => each.ecosystem === ecosystem);
  // Without the sandbox, the checkout's path leads to the user's own files.
  const programs = settings.sandbox === 'none' ? [] : used.flatMap(({ group }) => group.programs ?? []);
  return environmentFor(
    ECOSYSTEMS.filter(isThere),
    programs.map((folder) => join(repository.root, folder)),
    env,
  );
}
