import { groupBy } from '../../core/group-by.ts';
import { allOf, shellWord } from '../../core/shell.ts';
import type { SetupStep } from '../../sandbox/checkout.ts';
import type { ChangedSources, PackageGroup } from '../ecosystem.ts';
import { relativeTo } from '../repository/layout.ts';
import type { Loan } from './borrowing.ts';
import { type GraphPackage, isSameGroup, twinOf } from './graph.ts';
import { neededFor, type Recipe } from './recipes.ts';

const INSTALLS = /\b(install|ci|i|sync|download|restore)\b/;

export interface PlannedStep extends SetupStep {
  /** A `cache` step only saves time later, and is no part of what a user would copy. */
  kind: 'install' | 'build' | 'cache';
}

interface SideSetup {
  side: 'base' | 'head';
  packages: Record<'base' | 'head', GraphPackage[]>;
  loan: Loan;
  change: ChangedSources | null;
}

/**
 * The steps that set up one side. `untested` are packages that the change touches and no test reaches: they are built,
 * so that a change which breaks their build is still caught.
 */
export async function setupSteps(all: Recipe[], untested: GraphPackage[], setup: SideSetup): Promise<PlannedStep[]> {
  const { side, packages, loan } = setup;
  const recipes = all.filter(({ project }) => (project.onlyOn ?? side) === side);
  const names = (some: Recipe[]): string[] => some.map(({ project }) => project.name);

  const given = [...groupBy(recipes, ({ givenSetup }) => JSON.stringify(givenSetup)).values()].flatMap((some) => {
    const step = some[0]?.givenSetup;
    return step && step.command !== 'none' ? [{ ...step, projects: names(some), kind: 'install' as const }] : [];
  });
  const needs = recipes.flatMap((recipe) => neededFor(recipe.uses, packages[side]).map((each) => ({ recipe, each })));
  const extra = neededFor(untested, packages[side]).map((each) => ({ recipe: null, each }));

  const before: PlannedStep[] = [];
  const after: PlannedStep[] = [];
  for (const some of groupBy([...needs, ...extra], ({ each }) => each.group).values()) {
    const needed = [...new Set(some.map(({ each }) => each))];
    const users = [...new Set(some.flatMap(({ recipe }) => recipe ?? []))];
    const detected = users.filter(({ givenSetup }) => !givenSetup);
    if (detected.length > 0 || users.length === 0) {
      const usersOf = (each: GraphPackage) =>
        detected.filter((user) => some.some((need) => need.recipe === user && need.each === each));
      // A command that could run anything is given the benefit of every manifest beside it.
      const isSure = detected.some(
        ({ uses }) =>
          !uses.some((each) => each.testCommand) ||
          needed.some(({ testCommand }) => testCommand) ||
          uses.every(({ group }) => group === needed[0]?.group),
      );
      const everyone = names(detected.length > 0 ? detected : recipes);
      const steps = await groupSteps(needed, setup, (each) =>
        each && usersOf(each).length > 0 ? names(usersOf(each)) : everyone,
      );
      after.push(...steps.map((step) => (isSure ? step : { ...step, optional: true })));
    } else if (
      needed.some(loan.withholds) &&
      !users.some(({ givenSetup }) => INSTALLS.test(givenSetup?.command ?? ''))
    ) {
      // The given command counts on dependencies that the job installed, and those are another commit's.
      const steps = await groupSteps(needed, setup, () => names(users));
      before.push(...steps.filter(({ kind }) => kind === 'install').map((step) => ({ ...step, optional: true })));
    }
  }
  const folders = loan.emptied.map(shellWord).join(' ');
  const emptied: PlannedStep[] = folders
    ? [{ projects: names(recipes), cwd: '', command: `mkdir -p -- ${folders}`, optional: true, kind: 'cache' }]
    : [];
  return recipes.length > 0 ? [...emptied, ...before, ...given, ...after] : [];
}

/** Installs and builds some packages of one group. */
async function groupSteps(
  needed: GraphPackage[],
  { side, packages, loan, change }: SideSetup,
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
            ...(kind !== 'install' && { optional: true }),
          },
        ]
      : [];

  const onBase = side === 'head' && packages.base.find((each) => isSameGroup(each, first))?.group;
  const installWith = (own: PackageGroup): string | null => allOf(own.toolCommand, own.installCommand(needed));
  const install = loan.isInstalled(first)
    ? group.toolCommand
    : eitherWay(onBase && installWith(onBase), installWith(group));
  return [
    ...step('install', group.together ? (await group.together(needed, change)).setupCommand : install),
    // Base decides how a package is built, or a change could hide its broken build by renaming the script.
    ...needed.flatMap((each) =>
      step('build', (each.onlyOn ? each : (twinOf(each, packages.base) ?? each)).buildCommand, each),
    ),
    ...step('cache', group.warmCommand),
  ];
}

/** A change to the package manager or its files may rightly fail base's way of installing, so either way may pass. */
function eitherWay(bases: string | false | null | undefined, own: string | null): string | null {
  if (!bases || !own || bases === own) return own;
  // The spaces matter: a command may begin with a parenthesis, and two in a row are arithmetic.
  return `{ ( ${bases} ); status=$?; ( ${own} ) || test $status = 0; }`;
}

/** Some steps as one command for a project's folder. */
export function asOneCommand(steps: SetupStep[], folder: string): string | null {
  const commands = steps.map(({ cwd, command }) => {
    const whole = steps.length > 1 && /[\n#]/.test(command) ? `(\n${command}\n)` : command;
    return cwd === folder ? whole : `(cd ${shellWord(relativeTo(folder, cwd))} && ${whole})`;
  });
  return allOf(...commands);
}
