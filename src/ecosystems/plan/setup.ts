import { groupBy } from '../../core/group-by.ts';
import { allOf, shellWord } from '../../core/shell.ts';
import type { SetupStep } from '../../sandbox/checkout.ts';
import type { ChangedSources, PackageGroup } from '../ecosystem.ts';
import { relativeTo } from '../repository/layout.ts';
import type { Borrowed } from './borrowing.ts';
import { type Draft, jobProjectsOn, neededFor } from './drafts.ts';
import { type GraphPackage, groupKeyOf, twinOf } from './graph.ts';
import { jobSetupSteps, type SharedVariables } from './jobs/job-commands.ts';
import type { BySide } from './project.ts';

const INSTALLS = /\b(install|ci|i|sync|download|restore)\b/;

interface SideSetup {
  side: 'base' | 'head';
  packages: BySide<GraphPackage[]>;
  borrowed: Borrowed;
  change: ChangedSources | null;
  variables: SharedVariables;
}

/**
 * The steps that set up one side. `untested` are packages that the change touches and no test reaches: they are built,
 * so that a change which breaks their build is still caught.
 */
export async function setupSteps(all: Draft[], untested: GraphPackage[], setup: SideSetup): Promise<SetupStep[]> {
  const { side, packages, borrowed } = setup;
  const isHere = ({ onlyOn = side }: Pick<GraphPackage, 'onlyOn'>): boolean => onlyOn === side;
  const drafts = all.filter(({ project }) => isHere(project));
  if (drafts.length === 0) return [];
  const needs = new Map(drafts.map((draft) => [draft, neededFor(draft.uses, packages[side])]));
  const usersOf = (some: GraphPackage[]): Draft[] =>
    drafts.filter((draft) => needs.get(draft)?.some((each) => some.includes(each)));
  const detectedFor = (some: GraphPackage[]): Draft[] => usersOf(some).filter(({ givenSetup }) => !givenSetup);
  const names = (some: Draft[]): string[] => some.map(({ project }) => project.name);

  const emptied = borrowed.emptied.map(shellWord).join(' ');
  const before = step([], '', emptied && `mkdir -p -- ${emptied}`);
  const byJobs = jobProjectsOn(side, drafts);
  const installedByJobs = new Set(
    byJobs.flatMap(({ plan, hasGivenSetup }) => (hasGivenSetup ? [] : [...plan.installs.values()].flat())),
  );
  const [beforeJobs, afterJobs]: [SetupStep[], SetupStep[]] = [[], []];
  const wanted = new Set([...[...needs.values()].flat(), ...neededFor(untested.filter(isHere), packages[side])]);
  for (const needed of groupBy([...wanted], ({ group }) => group).values()) {
    const [users, detected] = [usersOf(needed), detectedFor(needed)];
    const { group } = needed[0];
    const installsItself = users.some(({ givenSetup }) => INSTALLS.test(givenSetup?.command ?? ''));
    if (detected.length > 0 || users.length === 0) {
      const everyone = names(detected.length > 0 ? detected : drafts);
      const isInstalled = installedByJobs.has(groupKeyOf(needed[0]));
      const steps = isInstalled ? afterJobs : beforeJobs;
      const others = detected.filter(({ project }) => project.source !== 'workflow');
      // A second install into the same folder would undo what the job's later steps put there.
      if (!isInstalled || (others.length > 0 && !group.installsInto))
        steps.push(...(await installSteps(everyone, needed, setup)));
      else if (others.length > 0) steps.push(...step(names(others), group.root, group.toolCommand));
      for (const each of needed) {
        const own = detectedFor([each]);
        const builders = own.filter(({ project, job }) => project.source !== 'workflow' || job?.lacksBuild);
        if (own.length === 0 || builders.length > 0)
          steps.push(...buildSteps(own.length > 0 ? names(builders) : everyone, each, packages.base));
      }
      afterJobs.push(...step([], group.root, group.warmCommand));
    } else if (borrowed.withheld.has(groupKeyOf(needed[0])) && !installsItself) {
      // The given command counts on dependencies that the job installed, and those are another commit's.
      before.push(...(await installSteps([], needed, setup)));
    }
  }
  const given = [...groupBy(drafts, ({ givenSetup }) => JSON.stringify(givenSetup)).values()].flatMap((some) => {
    const { cwd = '', command = 'none' } = some[0].givenSetup ?? {};
    return step(names(some), cwd, command !== 'none' && command);
  });
  return [
    ...before,
    ...given,
    ...beforeJobs,
    ...jobSetupSteps(byJobs, borrowed.installed, setup.variables),
    ...afterJobs,
  ];
}

/** Installs some packages of one group. */
async function installSteps(projects: string[], needed: GraphPackage[], setup: SideSetup): Promise<SetupStep[]> {
  const first = needed[0] as GraphPackage;
  const { group } = first;
  if (group.together) return step(projects, group.root, (await group.together(needed, setup.change)).setupCommand);
  if (setup.borrowed.installed.has(groupKeyOf(first))) return step(projects, group.root, group.toolCommand);

  const installWith = (own: PackageGroup): string | null => allOf(own.toolCommand, own.installCommand?.(needed));
  const onBase = setup.packages.base.find((each) => groupKeyOf(each) === groupKeyOf(first))?.group ?? group;
  const basesWay = installWith(onBase);
  const own = installWith(group);
  // Base's test command may need base's package manager, whose way of installing the change may rightly break.
  return [...step([], group.root, basesWay !== own && basesWay), ...step(projects, group.root, own)];
}

/** Base's build runs on head too, or a change could hide a broken build by renaming the script. */
function buildSteps(projects: string[], built: GraphPackage, onBase: GraphPackage[]): SetupStep[] {
  const commands = new Set([twinOf(built, onBase)?.buildCommand, built.buildCommand]);
  return [...commands].flatMap((command) => (command ? { projects, cwd: built.path, command, optional: true } : []));
}

/** A step for no project only helps a later one, which then decides. It alone may fail. */
function step(projects: string[], cwd: string, command: string | false | null | undefined): SetupStep[] {
  return command ? [{ projects, cwd, command, ...(projects.length === 0 && { optional: true }) }] : [];
}

/** Some steps as one command for a project's folder. */
export function asOneCommand(steps: SetupStep[], folder: string): string | null {
  const commands = steps.map(({ cwd, command }) => {
    const whole = steps.length > 1 && /[\n#]/.test(command) ? `(\n${command}\n)` : command;
    return cwd === folder ? whole : `(cd ${shellWord(relativeTo(folder, cwd))} && ${whole})`;
  });
  return allOf(...commands);
}
