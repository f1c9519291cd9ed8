import { groupBy } from '../../core/group-by.ts';
import { isWithin } from '../../core/paths.ts';
import type { ProjectSetting } from '../../core/settings/settings.ts';
import { ECOSYSTEMS, isTestFile } from '../all.ts';
import type { Ecosystem, Host, Package, PackageGroup } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { folderOf } from '../repository/layout.ts';
import type { BySide } from './project.ts';

/** A package, among all those of its repository. */
export interface GraphPackage extends Package {
  ecosystem: Ecosystem;
  group: PackageGroup;
  dependencies: GraphPackage[];
  imported: GraphPackage[];
  /** Globs of other files that it depends on. */
  also: string[];
  /** The entry of the settings that applies to it. */
  setting?: ProjectSetting;
  /** Set where it only stands for a test command from the settings: the packages that are installed for it. */
  installs?: GraphPackage[];
  /** It stands for a workflow's job, whose tests are its own. */
  isJob?: boolean;
  /** Its own commands never run, since the settings leave it out or a job takes their place. */
  isOff?: boolean;
  onlyOn?: 'base' | 'head';
}

export function unlinked(own: Package, ecosystem: Ecosystem, group: PackageGroup): GraphPackage {
  return { ...own, ecosystem, group, dependencies: [], imported: [], also: [] };
}

/** Every package of one commit, with what it depends on. */
export async function discoverPackages(files: CommitFiles, host: Host): Promise<GraphPackage[]> {
  const found = ECOSYSTEMS.map(async (ecosystem) =>
    (await ecosystem.discover(files, host)).flatMap((group) =>
      group.packages.map((own) => unlinked(own, ecosystem, group)),
    ),
  );
  const packages = (await Promise.all(found)).flat();
  const inFolder = groupBy(packages, ({ path }) => path);
  for (const dependent of packages) {
    dependent.imported = dependent.imports?.flatMap((folder) => inFolder.get(folder) ?? []) ?? [];
    for (const folder of new Set(dependent.dependsOn)) {
      if (folder === dependent.path) continue;
      const there = inFolder.get(folder) ?? [];
      const alike = there.filter(({ ecosystem }) => ecosystem === dependent.ecosystem);
      dependent.dependencies.push(...(alike.length > 0 ? alike : there));
      // Vendored code is no package here, and a change to it must still reach those that use it.
      if (there.length === 0) dependent.also.push(`${folder}/**`);
    }
  }
  return packages;
}

/** Base's packages with those that the change adds, each marked where only one side has it. */
export function joinSides(packages: BySide<GraphPackage[]>, files: BySide<CommitFiles>): GraphPackage[] {
  const hasFolder = (side: CommitFiles, folder: string): boolean => side.paths.some((path) => isWithin(folder, path));
  for (const each of packages.base) {
    const twin = twinOf(each, packages.head);
    if (each.installs && !hasFolder(files.base, each.path)) each.onlyOn = 'head';
    else if ((each.installs || !twin) && !hasFolder(files.head, each.path)) each.onlyOn = 'base';
    else if (!twin && hasLeft(each, packages.head, files)) each.onlyOn = 'base';
    else if (twin && each.testCommand)
      each.testCommand = each.ecosystem.commandForBoth?.(each, twin) ?? each.testCommand;
  }
  // Tests that base has, and cannot run, must not be given their first command by the change.
  const isNew = (each: GraphPackage): boolean =>
    (twinOf(each, packages.base)?.tests ?? 'none') === 'none' &&
    !files.base.named(each.ecosystem.sources).some((path) => isWithin(each.path, path) && isTestFile(path));
  const isNewBuild = (each: GraphPackage): boolean =>
    Boolean(each.buildCommand) && !twinOf(each, packages.base)?.buildCommand;
  const added = packages.head
    .filter((each) => !each.installs && (each.tests === 'none' ? isNewBuild(each) : isNew(each)))
    .map((each): GraphPackage => {
      const onBase =
        each.group.together && packages.base.find((other) => groupKeyOf(other) === groupKeyOf(each))?.group;
      return { ...each, group: onBase ?? each.group, onlyOn: 'head' };
    });
  const isOnNeither = (each: GraphPackage) => each.onlyOn === 'head' && !hasFolder(files.head, each.path);
  return [...packages.base.filter((each) => !isOnNeither(each)), ...added];
}

/** Whether its manifest is gone from a folder that remains, and no test is left there for its command to run. */
function hasLeft(
  { path, group, ecosystem }: GraphPackage,
  onHead: GraphPackage[],
  { base, head }: BySide<CommitFiles>,
): boolean {
  if (!group.manifests.some((file) => folderOf(file) === path && base.has(file) && !head.has(file))) return false;
  const inner = onHead.filter((other) => other.ecosystem === ecosystem && isWithin(path, other.path));
  const isOwn = (file: string): boolean => isWithin(path, file) && !inner.some((other) => isWithin(other.path, file));
  return !head.named(ecosystem.sources).some((file) => isTestFile(file) && isOwn(file));
}

/** The same package on the other side. */
export function twinOf(one: GraphPackage, otherSide: GraphPackage[]): GraphPackage | undefined {
  return otherSide.find(({ path, ecosystem }) => path === one.path && ecosystem === one.ecosystem);
}

/** Names the package's group, in the same way on both sides. */
export function groupKeyOf({ ecosystem, group }: GraphPackage): string {
  return `${ecosystem.name} ${group.root}`;
}

/** The items and all that they lead to, each after those that it leads to. A cycle is cut where it closes. */
export function reachable<Item>(items: Item[], next: (item: Item) => Item[]): Item[] {
  const seen = new Set<Item>();
  const visit = (item: Item): Item[] => {
    if (seen.has(item)) return [];
    seen.add(item);
    return [...next(item).flatMap(visit), item];
  };
  return items.flatMap(visit);
}
