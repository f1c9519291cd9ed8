import picomatch from 'picomatch';
import { groupBy } from '../../core/group-by.ts';
import { ECOSYSTEMS, isCode } from '../all.ts';
import type { ChangedSources } from '../ecosystem.ts';
import { make } from '../make/make.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { byNearestFolder, folderOf, isTestFile, isWithin, upFrom } from '../repository/layout.ts';
import { type GraphPackage, reachable } from './graph.ts';

/** Files that come along with many changes. They count only when the change has nothing else. */
const HOUSEKEEPING = /^(\.github\/|\.changeset\/|CHANGELOG[^/]*$)/;
const TOOL_SETTINGS = /(^|\/)(\.[^/]+|[^/]+\.config\.\w+|setup\.py|noxfile\.py)$/;

export interface Affected {
  /** The packages whose tests run. */
  tested: GraphPackage[];
  /** Every package that holds a changed file, or depends on one that does. */
  touched: Set<GraphPackage>;
  /** A changed file belongs to no project, and so could matter to any. */
  runsAll: boolean;
  unreached: string[];
}

/** The packages whose tests make up the whole suite. Some may have no command. */
export function wholeSuite(packages: GraphPackage[]): GraphPackage[] {
  const ofKind = (kind: GraphPackage['tests']) => packages.filter(({ tests }) => tests === kind);
  const declared = ofKind('declared');
  const guessed = bestPerFolder(ofKind('guessed')).filter(
    ({ path }) => !declared.some((other) => isWithin(other.path, path) || isWithin(path, other.path)),
  );
  const real = [...declared, ...guessed];
  return real.length > 0 ? real : ofKind('lint');
}

export function affectedBy({ files, head }: ChangedSources, packages: GraphPackage[]): Affected {
  const reachOf = reachIn(packages, head);
  const paths = [...new Set(files.flatMap(({ path, basePath }) => [path, basePath]))];
  const reaches = new Map(paths.map((path) => [path, reachOf(path)]));
  const telling = paths.some((path) => !HOUSEKEEPING.test(path))
    ? paths.filter((path) => !HOUSEKEEPING.test(path))
    : paths;
  const runsAll = paths.length === 0 || telling.some((path) => !reaches.get(path)?.isOwned);

  const all = wholeSuite(packages);
  // A project with no known command would block a change that may have nothing to do with it.
  const runnable = all.some(({ testCommand }) => testCommand)
    ? all.filter((each) => each.testCommand || each.setting)
    : all;
  const tested = new Set([...[...reaches.values()].flatMap((reach) => reach.tested), ...(runsAll ? runnable : [])]);
  const isUnreached = (path: string): boolean => {
    if (!isCode(path) || TOOL_SETTINGS.test(path)) return false;
    if (!head.isSetAside(folderOf(path))) return !reaches.get(path)?.isReached;
    // The tests of a package that is set aside do not run, and those of the project around it do not speak for them.
    const own = head.testedPackageOf(path);
    const isRun = [...tested].some((each) => each.path === own);
    return own !== undefined && head.isSetAside(own) && !isRun && !reaches.get(path)?.isWatched;
  };
  return {
    tested: packages.filter((each) => tested.has(each)),
    touched: new Set([...reaches.values()].flatMap((reach) => reach.touched)),
    runsAll,
    unreached: files.filter(({ path, status }) => status !== 'deleted' && isUnreached(path)).map(({ path }) => path),
  };
}

/** The changed source files that lie in a tested package, but are not compiled here. */
export async function unbuiltFiles({ files, head }: ChangedSources): Promise<string[]> {
  const verdicts = files.map(async ({ path, status }) => {
    const leavesOut = ECOSYSTEMS.find(({ sources }) => sources.test(path))?.leavesOut;
    return status !== 'deleted' && leavesOut?.(path, await head.read(path)) ? [path] : [];
  });
  return (await Promise.all(verdicts)).flat();
}

interface Reach {
  touched: GraphPackage[];
  tested: GraphPackage[];
  /** It belongs to some project. */
  isOwned: boolean;
  /** Some project's tests could run it. */
  isReached: boolean;
  /** A project with tests names it, in `also` or as a dependency. */
  isWatched: boolean;
}

/** A file belongs to the nearest package above it. Where no tests reach that one, it belongs to the next too. */
function reachIn(packages: GraphPackage[], head: CommitFiles): (path: string) => Reach {
  const inFolder = groupBy(packages, ({ path }) => path);
  const edges = packages.flatMap((dependent) => dependent.dependencies.map((used) => ({ used, dependent })));
  const edgesTo = groupBy(edges, ({ used }) => used);
  const withDependents = (some: GraphPackage[]): GraphPackage[] =>
    reachable(some, (each) => edgesTo.get(each)?.map(({ dependent }) => dependent) ?? []);
  const watchers = packages
    .filter(({ also }) => also.length > 0)
    .map((each) => ({ each, matches: picomatch(each.also.flatMap(withContents), { dot: true }) }));
  const groups = [...groupBy(packages, ({ group }) => group)];
  const isDeclared = ({ tests }: GraphPackage): boolean => tests === 'declared';
  const testFiles = byNearestFolder([...inFolder.keys()], head.paths.filter(isTestFile));
  const hasTestFiles = ({ path, ecosystem }: GraphPackage): boolean =>
    Boolean(testFiles.get(path)?.some((file) => ecosystem.sources.test(file)));
  const lodgers = groupBy(
    packages.filter(({ usesEnclosing }) => usesEnclosing),
    (each) => enclosing(each, inFolder)[0],
  );

  return (path) => {
    const isData = !isCode(path);
    const runsIt = (each: GraphPackage) => isData || Boolean(each.compilesNative) || each.ecosystem.sources.test(path);
    const watching = withDependents(watchers.filter(({ matches }) => matches(path)).map(({ each }) => each));
    const levels = upFrom(path).flatMap((folder) => (inFolder.has(folder) ? [inFolder.get(folder) ?? []] : []));

    const owners: GraphPackage[] = [];
    const isReachedByOwners = (): boolean => withDependents(owners.filter(runsIt)).some(isDeclared);
    for (const level of levels) {
      if (isReachedByOwners()) break;
      owners.push(
        ...level.filter(
          ({ ecosystem }) => !(ecosystem.sealed && owners.some((inner) => inner.ecosystem === ecosystem)),
        ),
      );
    }
    // Neither of these leads on to its dependents, or a change to one nested package would run all those beside it.
    const around = owners.flatMap((each) =>
      enclosing(each, inFolder).filter((outer) => outer.group !== each.group && hasTestFiles(outer)),
    );
    const nearest = owners.filter((each) => runsIt(each) && levels[0]?.includes(each));
    const inside = reachable(nearest, (each) => lodgers.get(each) ?? []);
    const owning = [...withDependents(owners), ...watching, ...around, ...inside];
    const isWatched = watching.some(isDeclared);
    const isReached = isReachedByOwners() || isWatched || inside.some(isDeclared);
    const guessed = guessFor(levels[0] ?? [], isReached, runsIt);

    // A workspace's lockfile, and the settings at its root, serve each of its packages.
    const isShared = (root: string, manifests: string[]) =>
      folderOf(path) === root || (manifests.includes(path) && !isWithin(root, path));
    const sharing = groups.flatMap(([{ root, manifests }, members]) => (isShared(root, manifests) ? members : []));
    const isManifest = sharing.some((each) => isDeclared(each) && each.group.manifests.includes(path));
    const touched = [...owning, ...withDependents(sharing)];
    return {
      touched,
      tested: [...touched.filter(isDeclared), ...guessed],
      isOwned: owning.some(isDeclared) || guessed.length > 0 || isManifest,
      isReached: isReached || guessed.length > 0,
      isWatched,
    };
  };
}

/** The packages of its kind around a package, nearest first, where the two could import each other's files. */
function enclosing({ path, ecosystem, installs }: GraphPackage, inFolder: Map<string, GraphPackage[]>): GraphPackage[] {
  if (ecosystem.sealed || installs) return [];
  const above = upFrom(path).slice(1);
  return above.flatMap((folder) => inFolder.get(folder) ?? []).filter((outer) => outer.ecosystem === ecosystem);
}

/** A guess in the file's own folder counts where that folder declares no tests that could run the file. */
function guessFor(
  nearest: GraphPackage[],
  isReached: boolean,
  runsIt: (each: GraphPackage) => boolean,
): GraphPackage[] {
  const hasDeclared = nearest.some(({ tests }) => tests === 'declared');
  if (hasDeclared && isReached) return [];
  // A Makefile that stands alone may test anything. Beside a manifest, it most often only calls that tool.
  const guesses = nearest.filter(
    (each) => each.tests === 'guessed' && (runsIt(each) || (each.ecosystem === make && !hasDeclared)),
  );
  return bestPerFolder(guesses).filter((each) => !isReached || each.ecosystem === make);
}

function bestPerFolder(guesses: GraphPackage[]): GraphPackage[] {
  return [...groupBy(guesses, ({ path }) => path).values()].flatMap(
    (some) => some.find(({ testCommand }) => testCommand) ?? some.slice(0, 1),
  );
}

/** A glob that names a folder stands for what is in it. */
function withContents(glob: string): string[] {
  const bare = glob.replace(/^\.?\/|\/$/g, '') || '**';
  return [bare, `${bare}/**`];
}
