import { groupBy } from '../../core/group-by.ts';
import { isWithin } from '../../core/paths.ts';
import { isCode } from '../all.ts';
import type { ChangedSources } from '../ecosystem.ts';
import type { GraphPackage } from './graph.ts';
import { PackageIndex } from './package-index.ts';
import { touchedBy } from './touched.ts';

/** Files that come along with many changes. They never make every project run, unless the change has nothing else. */
const HOUSEKEEPING = /^(\.github\/|\.changeset\/|CHANGELOG[^/]*$)/;

export interface Affected {
  /** The packages whose tests run. */
  tested: GraphPackage[];
  /** Every package from which a manifest, a link or a mention leads to a changed file. */
  touched: Set<GraphPackage>;
}

/** The packages whose tests make up the whole suite. Some may have no command. */
export function wholeSuite(packages: GraphPackage[]): GraphPackage[] {
  const declared = packages.filter(({ tests }) => tests === 'declared');
  // Declared tests answer for the test files below them, and a Makefile near a manifest most often only calls its tool.
  const repeats = (guess: GraphPackage, other: GraphPackage): boolean =>
    guess.ecosystem.wraps
      ? isWithin(other.path, guess.path) || isWithin(guess.path, other.path)
      : isWithin(other.path, guess.path) && (other.ecosystem === guess.ecosystem || Boolean(other.installs));
  const guesses = packages.filter((each) => each.tests === 'guessed' && !declared.some((one) => repeats(each, one)));
  const best = [...groupBy(guesses, ({ path }) => path).values()].flatMap(
    (some) => some.find(({ ecosystem }) => ecosystem.wraps) ?? some,
  );
  return [...declared, ...best, ...packages.filter(({ tests }) => tests === 'lint')];
}

export async function affectedBy({ files, head }: ChangedSources, packages: GraphPackage[]): Promise<Affected> {
  const index = new PackageIndex(packages);
  const paths = [...new Set(files.flatMap(({ path, basePath }) => [path, basePath]))];
  const isAllHousekeeping = paths.every((path) => HOUSEKEEPING.test(path));
  const telling = paths.filter((path) => isAllHousekeeping || !HOUSEKEEPING.test(path));
  const suite = new Set([...wholeSuite(packages), ...telling.flatMap((path) => wrappersOf(path, index))]);
  const isTestedBy = (users: GraphPackage[], path: string): boolean =>
    users.some((each) => suite.has(each) && each.tests !== 'lint' && runsFile(each, path));
  // Manifests do not list every user of a package: a Go workspace needs no `require`.
  const unlisted = paths.filter((path) => !isTestedBy(index.usersOf(path), path) && index.nearest(path)[0]?.path);
  const mentioning = [...(await touchedBy(unlisted, [], index, head))];
  const couldTest = (path: string): boolean =>
    isTestedBy([...index.usersOf(path), ...(unlisted.includes(path) ? mentioning : [])], path);

  // What lies inside a package may read its files, or inherit its settings, without a word.
  const holders = new Set(telling.flatMap((path) => index.nearest(path)));
  const inside = [...holders].flatMap(({ path, group }) =>
    packages.filter((each) => isWithin(path, each.path) && (suite.has(each) || each.group === group)),
  );
  const touched = await touchedBy(paths, inside, index, head);
  // A file that no project could test may matter to any.
  const runsAll = paths.length === 0 || !telling.every(couldTest);
  const tested = packages.filter((each) => suite.has(each) && (runsAll || touched.has(each)));
  return { tested, touched };
}

/** A Makefile that the whole suite leaves out still runs for a file of its own that no manifest beside it tests. */
function wrappersOf(path: string, index: PackageIndex): GraphPackage[] {
  const nearest = index.nearest(path);
  const isDeclared = nearest.some((each) => each.tests === 'declared' && runsFile(each, path));
  return isDeclared ? [] : nearest.filter(({ ecosystem, tests }) => ecosystem.wraps && tests === 'guessed');
}

function runsFile({ ecosystem, compilesNative }: GraphPackage, path: string): boolean {
  return !isCode(path) || ecosystem.sources.test(path) || Boolean(compilesNative || ecosystem.wraps);
}
