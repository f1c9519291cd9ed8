import { lstat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../core/group-by.ts';
import { isWithin } from '../../core/paths.ts';
import { walk } from '../../core/walk.ts';
import type { Repository } from '../../git/repository.ts';
import type { Revisions } from '../../git/revisions.ts';
import { entriesOf } from '../../git/run-git.ts';
import { isTestFile } from '../all.ts';
import { folderOf, pathFrom } from '../repository/layout.ts';
import { type Draft, neededFor } from './drafts.ts';
import { type GraphPackage, groupKeyOf } from './graph.ts';
import type { BySide } from './project.ts';

/**
 * What one side gets of the workspace's ignored files. Any of those may hold a secret, so it gets only folders that an
 * ecosystem names: dependencies that fit its commit, and a build that was made from it.
 */
export interface Borrowed {
  folders: string[];
  /** Those of `folders` that a build wrote. */
  builds: string[];
  /** Build folders that it gets empty, since a `setup-command` may count on their being there. */
  emptied: string[];
  /** The groups, by their keys, that the borrowed dependencies serve as they are. */
  installed: Set<string>;
  /** Those for which the workspace has dependencies, but another commit's. */
  withheld: Set<string>;
  /** Set when base runs with head's dependencies, since nothing installs its own. A clause that says why they differ. */
  stale: string | null;
}

interface Borrowing {
  repository: Repository;
  revisions: Revisions;
  /** The workspace's ignored folders, each with a slash at its end. */
  ignored: string[];
  /** Without the sandbox a copy has another path, and installed dependencies would lead back to the workspace's code. */
  isConfined: boolean;
  packages: BySide<GraphPackage[]>;
  drafts: Draft[];
}

export async function borrowedBy(side: 'base' | 'head', borrowing: Borrowing): Promise<Borrowed> {
  const { repository, revisions, ignored, packages, drafts } = borrowing;
  const checkedOut = revisions.uncommitted ? revisions.head : await repository.find('HEAD');
  const { folders, ...dependencies } = await dependenciesFor(side, checkedOut, borrowing);

  const [builds, emptied]: [string[], string[]] = [[], []];
  const hasSetupCommand = drafts.some(({ givenSetup }) => givenSetup && givenSetup.command !== 'none');
  const mayBeOwn = revisions[side] === revisions.head && checkedOut === revisions.head;
  for (const folder of ignored.filter((each) => !folders.includes(each))) {
    const builders = [...packages.base, ...packages.head].filter(
      ({ path, ecosystem }) => isWithin(path, folder) && ecosystem.buildFolders?.test(posix.basename(folder)),
    );
    if (builders.length === 0) continue;
    if (mayBeOwn && (await isBuiltFromHead(folder, builders, borrowing))) builds.push(folder);
    else if (hasSetupCommand) emptied.push(folder);
  }
  return { folders: [...folders, ...builds], builds, emptied, ...dependencies };
}

async function dependenciesFor(
  side: 'base' | 'head',
  checkedOut: string | null,
  borrowing: Borrowing,
): Promise<Omit<Borrowed, 'builds' | 'emptied'>> {
  const { revisions, ignored, isConfined, packages, drafts } = borrowing;
  const needs = drafts.map((draft) => ({ draft, groups: neededFor(draft.uses, packages[side]).map(groupKeyOf) }));
  const mayUseAnything = drafts.some(({ covers }) => covers.some((each) => each.setting));

  const folders: string[] = [];
  const [installed, withheld] = [new Set<string>(), new Set<string>()];
  let stale: string | null = null;
  for (const [key, members] of groupBy([...packages.base, ...packages.head], groupKeyOf)) {
    const [first] = members;
    const users = needs.filter(({ groups }) => groups.includes(key));
    const found = ignored.filter((entry) => members.some((each) => isInstalledIn(entry, each.path, each)));
    const isSetupOff = users.some(({ draft }) => draft.givenSetup?.command === 'none');
    if ((users.length === 0 && !mayUseAnything) || (found.length === 0 && !isSetupOff)) continue;

    const misfit = await whyInstallMisfits(revisions[side], checkedOut, members, borrowing);
    const hasNoOther = side === 'base' && revisions.base !== revisions.head && (isSetupOff || users.length === 0);
    if (misfit && !hasNoOther) {
      withheld.add(key);
      continue;
    }
    folders.push(...found);
    stale ??= misfit && `${misfit}, and base ran with the installed dependencies`;
    if (isConfined && found.some((entry) => isInstalledIn(entry, first.group.root, first))) installed.add(key);
  }
  return { folders, installed, withheld, stale };
}

function isInstalledIn(entry: string, folder: string, { group }: GraphPackage): boolean {
  return group.installsInto !== undefined && isWithin(pathFrom(folder, group.installsInto), entry);
}

/** A clause that says why what was installed for one group in the workspace does not fit the commit; null if it does. */
async function whyInstallMisfits(
  commit: string,
  checkedOut: string | null,
  members: GraphPackage[],
  { repository, revisions }: Borrowing,
): Promise<string | null> {
  if (checkedOut === null) return 'no commit is checked out';
  const groups = [...new Set(members.map(({ group }) => group))];
  const mayBeOlder = commit !== checkedOut || revisions.uncommitted;
  if (mayBeOlder && groups.some((group) => group.installCopiesSource)) return "the install copied the workspace's code";
  if (commit === checkedOut) return null;

  const trees = [commit, checkedOut].map((each) => repository.tree(each));
  const partOf = members[0]?.ecosystem.dependencyPart;
  for (const path of new Set(groups.flatMap((group) => group.manifests))) {
    const [one, other] = await Promise.all(trees.map((tree) => tree.objectAt(path)));
    if (one === other) continue;
    const parts = trees.map(async (tree) => partOf?.(posix.basename(path), (await tree.read(path)) ?? ''));
    const isSame = await Promise.all(parts).then(
      ([before, after]) => partOf && isDeepStrictEqual(before, after),
      () => false,
    );
    if (!isSame) return `the change edits the dependencies in ${path}`;
  }
  return null;
}

/** As make would judge: the package's source is head's, and the build wrote something after that last changed. */
async function isBuiltFromHead(folder: string, builders: GraphPackage[], borrowing: Borrowing): Promise<boolean> {
  const { repository, revisions } = borrowing;
  const home = builders.reduce((nearest, { path }) => (path.length > nearest.length ? path : nearest), '');
  const isSource = (path: string): boolean =>
    isWithin(home, path) && !isTestFile(path) && builders.some(({ ecosystem }) => ecosystem.sources.test(path));
  const status = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=no'];
  const edited = revisions.uncommitted ? [] : entriesOf(await repository.workspace.git(status));
  if (edited.some((entry) => isSource(entry.slice(3)))) return false;

  const writtenAt = async (path: string): Promise<number> =>
    (await lstat(join(repository.root, path)).catch(() => null))?.mtimeMs ?? 0;
  const sources = (await repository.tree(revisions.head).list()).filter(isSource);
  // A deletion shows only in its folder's time. The package's own folder changes for too many other reasons.
  const parents = new Set(sources.map(folderOf).filter((path) => path !== home));
  const times = await Promise.all([...sources, ...parents].map(writtenAt));
  const changedAt = times.reduce((latest, time) => Math.max(latest, time), 0);
  for await (const { path } of walk(join(repository.root, folder))) {
    if ((await writtenAt(folder + path)) >= changedAt) return true;
  }
  return false;
}
