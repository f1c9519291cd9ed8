import { groupBy } from '../../core/group-by.ts';
import { allOf, shellWord } from '../../core/shell.ts';
import type { SetupStep } from '../../sandbox/checkout.ts';
import type { ChangedSources, PackageGroup } from '../ecosystem.ts';
import { relativeTo } from '../repository/layout.ts';
import type { Borrowed } from './borrowing.ts';
import { type Draft, neededFor } from './drafts.ts';
import { type GraphPackage, isSameGroup, twinOf } from './graph.ts';

const INSTALLS = /\b(install|ci|i|sync|download|restore)\b/;

export interface PlannedStep extends SetupStep {
  kind: 'install' | 'build';
}

interface SideSetup {
  side: 'base' | 'head';
  packages: Record<'base' | 'head', GraphPackage[]>;
  borrowed: Borrowed;
  change: ChangedSources | null;
}

/**
 * The steps that set up one side. `untested` are packages that the change touches and no test reaches: they are built,
 * so that a change which breaks their build is still caught.
 */
export async function setupSteps(all: Draft[], untested: GraphPackage[], setup: SideSetup): Promise<PlannedStep[]> {
  const { side, packages, borrowed } = setup;
  const drafts = all.filter(({ project }) => (project.onlyOn ?? side) === side);
  const names = (some: Draft[]): string[] => some.map(({ project }) => project.name);

  const given = [...groupBy(drafts, ({ givenSetup }) => JSON.stringify(givenSetup)).values()].flatMap((some) => {
    const step = some[0]?.givenSetup;
    return step && step.command !== 'none' ? [{ ...step, projects: names(some), kind: 'install' as const }] : [];
  });
  const needs = drafts.flatMap((draft) => neededFor(draft.uses, packages[side]).map((each) => ({ draft, each })));
  const extra = neededFor(untested.filter(({ onlyOn = side }) => onlyOn === side), packages[side]).map((each) => ({ draft: null, each }));

  const before: PlannedStep[] = [];
  const after: PlannedStep[] = [];
  for (const some of groupBy([...needs, ...extra], ({ each }) => each.group).values()) {
    const needed = [...new Set(some.map(({ each }) => each))];
    const users = [...new Set(some.flatMap(({ draft }) => draft ?? []))];
    const detected = users.filter(({ givenSetup }) => !givenSetup);
    if (detected.length > 0 || users.length === 0) {
      const usersOf = (each: GraphPackage) =>
        detected.filter((user) => some.some((need) => need.draft === user && need.each === each));
      const everyone = names(detected.length > 0 ? detected : drafts);
      const steps = await groupSteps(needed, setup, (each) =>
        each && usersOf(each).length > 0 ? names(usersOf(each)) : everyone,
      );
      after.push(...steps);
    } else if (
      needed.some(borrowed.withholds) &&
      !users.some(({ givenSetup }) => INSTALLS.test(givenSetup?.command ?? ''))
    ) {
      // The given command counts on dependencies that the job installed, and those are another commit's.
      const steps = await groupSteps(needed, setup, () => []);
      before.push(...steps.filter(({ kind }) => kind === 'install'));
    }
  }
  const folders = borrowed.emptied.map(shellWord).join(' ');
  const emptied = aid('', folders && `mkdir -p -- ${folders}`);
  return drafts.length > 0 ? [...emptied, ...before, ...given, ...after] : [];
}

/** Installs and builds some packages of one group. */
async function groupSteps(
  needed: GraphPackage[],
  { side, packages, borrowed, change }: SideSetup,
  usersOf: (each?: GraphPackage) => string[],
): Promise<PlannedStep[]> {
  const [first] = needed;
  if (!first) return [];
  const { group } = first;
  const step = (kind: PlannedStep['kind'], command: string | null | undefined, each?: GraphPackage): PlannedStep[] =>
    command
      ? [
          {
            projects: usersOf(each),
            cwd: each?.path ?? group.root,
            command,
            kind,
            ...(kind === 'build' && { optional: true }),
          },
        ]
      : [];

  const onBase = side === 'head' && packages.base.find((each) => isSameGroup(each, first))?.group;
  const installWith = (own: PackageGroup): string | null => allOf(own.toolCommand, own.installCommand(needed));
  const install = borrowed.isInstalled(first) ? group.toolCommand : installWith(group);
  const basesWay = onBase && !borrowed.isInstalled(first) ? installWith(onBase) : null;
  // Base's build runs on head too, or a change could hide a broken build by renaming the script.
  const buildsOf = (each: GraphPackage) => new Set([twinOf(each, packages.base)?.buildCommand, each.buildCommand]);
  return [
    // Base's test command may need base's package manager, whose way of installing the change may rightly break.
    ...(install ? aid(group.root, basesWay !== install && basesWay) : step('install', basesWay)),
    ...step('install', group.together ? (await group.together(needed, change)).setupCommand : install),
    ...needed.flatMap((each) => [...buildsOf(each)].flatMap((command) => step('build', command, each))),
    ...aid(group.root, group.warmCommand),
  ];
}

/** A step that only helps a later one, which then decides. No project needs it, so it may fail. */
function aid(cwd: string, command: string | false | null | undefined): PlannedStep[] {
  return command ? [{ projects: [], cwd, command, optional: true, kind: 'install' }] : [];
}

/** Some steps as one command for a project's folder. */
export function asOneCommand(steps: SetupStep[], folder: string): string | null {
  const commands = steps.map(({ cwd, command }) => {
    const whole = steps.length > 1 && /[\n#]/.test(command) ? `(\n${command}\n)` : command;
    return cwd === folder ? whole : `(cd ${shellWord(relativeTo(folder, cwd))} && ${whole})`;
  });
  return allOf(...commands);
}
