import { lstat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../core/group-by.ts';
import { folderTree } from '../../git/file-tree.ts';
import type { Repository } from '../../git/repository.ts';
import type { Revisions } from '../../git/revisions.ts';
import { entriesOf } from '../../git/run-git.ts';
import { isWithin, pathFrom, upFrom } from '../repository/layout.ts';
import type { Affected } from './affected.ts';
import { type GraphPackage, isSameGroup } from './graph.ts';
import { neededFor, type Recipe } from './recipes.ts';

/** Tools make these again when they are missing, and a stale one could make a build skip its work. */
const CACHE =
  /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|\.turbo|\.nx|\.gradle|\.nyc_output|coverage|htmlcov)\/$|\.(tsbuildinfo|pyc)$|(^|\/)\.eslintcache$/;
const NOT_BUILT =
  /(^|\/)(node_modules|vendor|venv|env|logs?|te?mp|_build\/html|[\w-]*-(reports?|results)|[^/]*\.egg-info)\/|^docs?\/|(^|\/)_version\.py$/;
const HIDDEN = /(^|\/)\.(?!(next|nuxt|output|svelte-kit|build|tox|nox|gen|generated)\/)/;
const BUILD_FOLDER = /(^|\/)[._]*(dist|build|out|output|lib|bin|obj|target|gen|generated|next|nuxt|svelte-kit)_*\/$/;
const CODE =
  /\.([cm]?[jt]sx?|py|go|rs|rb|php|java|[ch](c|pp)?|so|dylib|dll|exe|node|wasm|o|a|class|jar)$|\.gen(erated)?\./;

/** What one side takes from the user's checkout. */
export interface Loan {
  borrowed: string[];
  /** Folders of build output that it gets empty, since a build may count on their being there. */
  emptied: string[];
  /** The borrowed dependencies serve this package as they are. */
  isInstalled(each: GraphPackage): boolean;
  /** The checkout has dependencies for this package, but they are another commit's. */
  withholds(each: GraphPackage): boolean;
}

interface LoanRequest {
  repository: Repository;
  revisions: Revisions;
  ignored: string[];
  /** Without the sandbox a copy has another path, and installed dependencies would lead back to the checkout's code. */
  isConfined: boolean;
  packages: Record<'base' | 'head', GraphPackage[]>;
  recipes: Recipe[];
  affected: Pick<Affected, 'touched' | 'runsAll'>;
}

/** Decides what each side borrows, and says what base then holds that was not made from base. */
export async function planLoans(
  request: LoanRequest,
): Promise<Record<'base' | 'head', Loan> & { staleBase: string | null }> {
  const { repository, revisions, ignored, recipes } = request;
  const mayMatter = ignored.length > 0 || recipes.some(({ givenSetup }) => givenSetup?.command === 'none');
  const checkedOut = revisions.uncommitted || !mayMatter ? revisions.head : await repository.find('HEAD');
  const entries = ignored.filter((entry) => !CACHE.test(entry));
  const isBuilt = await Promise.all(entries.map((entry) => isBuildOutput(repository.root, entry)));
  const checkout = { commit: checkedOut, entries, built: entries.filter((_, at) => isBuilt[at]) };
  const [base, head] = await Promise.all([loanFor('base', checkout, request), loanFor('head', checkout, request)]);
  return { base, head, staleBase: base.stale };
}

interface UsersCheckout {
  commit: string | null;
  entries: string[];
  built: string[];
}

/** A recipe, with the packages that one side installs and builds for it. */
interface Need {
  recipe: Recipe;
  needed: GraphPackage[];
}

/** The checkout's entries that a side does not get, and clauses that say which of another commit's it gets all the same. */
interface Refusal {
  dropped: string[];
  stale: string[];
}

async function loanFor(
  side: 'base' | 'head',
  checkout: UsersCheckout,
  request: LoanRequest,
): Promise<Loan & { stale: string | null }> {
  const { revisions, packages, recipes } = request;
  const needs = recipes.map((recipe) => ({ recipe, needed: neededFor(recipe.uses, packages[side]) }));
  const dependencies = await lendDependencies(revisions[side], checkout, needs, request);
  const isInstalled = (each: GraphPackage): boolean => dependencies.installed.some((other) => isSameGroup(other, each));
  // The checkout's build is only known to be head's when head is checked out.
  const isOwnBuild = checkout.commit === revisions[side] && checkout.commit === revisions.head;
  const builds = lendBuilds(isOwnBuild ? { ...checkout, built: [] } : checkout, needs, isInstalled, request);
  const dropped = new Set([...dependencies.dropped, ...builds.dropped]);
  return {
    borrowed: checkout.entries.filter((entry) => !dropped.has(entry)),
    emptied: recipes.some(({ givenSetup }) => givenSetup) ? builds.dropped.filter((entry) => entry.endsWith('/')) : [],
    isInstalled,
    withholds: (each) => dependencies.withheld.some((other) => isSameGroup(other, each)),
    stale: [...dependencies.stale, ...builds.stale][0] ?? null,
  };
}

/** Installed dependencies serve a commit whose manifests equal the checkout's, or one that cannot install its own. */
async function lendDependencies(
  commit: string,
  checkout: UsersCheckout,
  needs: Need[],
  { repository, isConfined, packages, recipes }: LoanRequest,
): Promise<Refusal & Record<'installed' | 'withheld', GraphPackage[]>> {
  const mayUseAnything = recipes.some(({ covers }) => covers.some((each) => each.setting));
  const isCheckedOut = checkout.commit === commit;
  const differenceIn = isCheckedOut ? async () => null : manifestComparer(repository, checkout.commit, commit);
  const folderOf = ({ path, group }: GraphPackage) => group.installsInto && `${pathFrom(path, group.installsInto)}/`;
  const groups = groupBy(
    [...packages.base, ...packages.head],
    ({ ecosystem, group }) => `${ecosystem.name} ${group.root}`,
  );

  const [dropped, stale]: [string[], string[]] = [[], []];
  const [installed, withheld]: [GraphPackage[], GraphPackage[]] = [[], []];
  for (const members of groups.values()) {
    const [first] = members;
    if (!first) continue;
    const folders = checkout.entries.filter((entry) => members.some((each) => folderOf(each) === entry));
    const users = needs.filter(({ needed }) => needed.some((other) => isSameGroup(other, first)));
    const cannotInstall =
      users.length > 0 ? users.some(({ recipe }) => recipe.givenSetup?.command === 'none') : mayUseAnything;
    if (folders.length === 0 && !(cannotInstall && users.length > 0)) continue;

    const isWanted = users.length > 0 || mayUseAnything;
    const copied =
      !isCheckedOut && first.group.installCopiesSource && `${folders[0]} holds a copy of the checkout's code`;
    const difference = isWanted && ((await differenceIn(members)) || copied);
    if (!isWanted || (difference && !cannotInstall)) {
      dropped.push(...folders);
      withheld.push(first);
    } else if (difference) {
      stale.push(`${difference}, and base ran with the installed dependencies`);
    } else if (isConfined && folders.includes(folderOf({ ...first, path: first.group.root }) || '')) {
      installed.push(first);
    }
  }
  return { dropped, stale, installed, withheld };
}

/** Build output is left behind where setup writes it anew. The rest is stale, unless the change cannot alter it. */
function lendBuilds(
  checkout: UsersCheckout,
  needs: Need[],
  isInstalled: (each: GraphPackage) => boolean,
  { revisions, packages, affected }: LoanRequest,
): Refusal {
  const inFolder = groupBy(packages.base, ({ path }) => path);
  const ownersOf = (entry: string): GraphPackage[] =>
    inFolder.get(upFrom(pathFrom(entry)).find((folder) => inFolder.has(folder)) ?? '') ?? [];
  const rebuilds = (entry: string, { recipe: { givenSetup, project }, needed }: Need): boolean =>
    givenSetup
      ? givenSetup.command !== 'none' && (isWithin(project.path, entry) || project.path === givenSetup.cwd)
      : ownersOf(entry).some(
          (owner) =>
            needed.some((each) => (owner.group.together ? isSameGroup(each, owner) : each.path === owner.path)) &&
            owner.rebuilds?.(owner.path ? entry.slice(owner.path.length + 1) : entry, !isInstalled(owner)),
        );
  const isUnaffected = (entry: string): boolean =>
    checkout.commit === revisions.head &&
    !affected.runsAll &&
    ownersOf(entry).some(({ path }) => path) &&
    !ownersOf(entry).some((owner) => affected.touched.has(owner));

  const dropped = checkout.built.filter((entry) => needs.some((need) => rebuilds(entry, need)));
  const stale = checkout.built.filter((entry) => !dropped.includes(entry) && !isUnaffected(entry));
  return { dropped, stale: stale.map((entry) => `base ran with the workspace's build output (${entry})`) };
}

/** Gives a function that says, as a clause, how the dependencies of some packages differ between two commits. */
function manifestComparer(
  repository: Repository,
  one: string | null,
  other: string,
): (members: GraphPackage[]) => Promise<string | null> {
  let changed: Promise<Set<string>> | undefined;
  return async (members) => {
    if (one === null) return 'no commit is checked out';
    changed ??= repository.store
      .git(['diff-tree', '-r', '-z', '--name-only', one, other])
      .then((listing) => new Set(entriesOf(listing)));
    const paths = await changed;
    const partOf = members[0]?.ecosystem.dependencyPart;
    const manifests = [...new Set(members.map(({ group }) => group))].flatMap((group) => group.manifests);
    for (const path of manifests.filter((each) => paths.has(each))) {
      const name = posix.basename(path);
      const parts = [one, other].map(async (commit) =>
        partOf?.(name, (await repository.tree(commit).read(path)) ?? ''),
      );
      const isSame =
        partOf &&
        (await Promise.all(parts).then(
          ([before, after]) => isDeepStrictEqual(before, after),
          () => false,
        ));
      if (!isSame) return `the change edits the dependencies in ${path}`;
    }
    return null;
  };
}

/** Whether an ignored entry may hold code that was built from the checkout's source. */
async function isBuildOutput(root: string, entry: string): Promise<boolean> {
  if (NOT_BUILT.test(entry) || HIDDEN.test(entry)) return false;
  if (BUILD_FOLDER.test(entry) || CODE.test(entry)) return true;
  if (entry.endsWith('/')) return (await folderTree(root).list(entry)).some((path) => CODE.test(path));
  const stats = await lstat(join(root, entry)).catch(() => null);
  return Boolean(stats?.isFile() && stats.mode & 0o111);
}
