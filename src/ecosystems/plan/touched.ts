import { posix } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { isCode } from '../all.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { upFrom } from '../repository/layout.ts';
import type { GraphPackage } from './graph.ts';
import type { PackageIndex } from './package-index.ts';

/**
 * The packages from which a manifest, a link or a mention leads to a changed file, or to one of the `given` packages.
 * Each round follows the manifests to their end, and then searches once for all the names that it has come upon.
 */
export async function touchedBy(
  changed: string[],
  given: GraphPackage[],
  index: PackageIndex,
  head: CommitFiles,
): Promise<Set<GraphPackage>> {
  const touched = new Set<GraphPackage>();
  const [files, words] = [new Set(changed), new Set<string>()];
  const aroundPackages = new Set(index.packages.flatMap(({ path }) => upFrom(path)));
  const aroundOthers = new Set(index.packages.flatMap(({ path }) => upFrom(path).slice(1)));
  /** A file among the packages, such as shared/prices.js, goes by the outermost folder that holds none of them. */
  const looseNameOf = (path: string): string[] => {
    const outermost = upFrom(path).findLast((folder) => !aroundPackages.has(folder));
    return outermost && aroundOthers.has(upFrom(outermost)[1] ?? '') ? [posix.parse(outermost).name] : [];
  };
  /** A workspace's root lists its members, which gives none of them a way to another. */
  const onlyLists = (root: GraphPackage, path: string): boolean =>
    root.tests === 'none' && !isCode(path) && !changed.includes(path) && index.membersOf(root).length > 0;

  for (let found = changed; found.length > 0; ) {
    const holders = found.flatMap((path) => index.holdersOf(path).filter((each) => !onlyLists(each, path)));
    const watchers = found.flatMap((path) => index.watchersOf(path));
    for (const each of index.withDependents([...given, ...holders, ...watchers])) touched.add(each);
    if (index.packages.every((each) => touched.has(each))) break;

    const names = [
      ...[...touched].flatMap(({ path, names = [] }) => [posix.basename(path), ...names]),
      ...found.filter((path) => isCode(path) || changed.includes(path)).flatMap(looseNameOf),
    ];
    const sought = [...new Set(names)].filter((name) => name && !words.has(name));
    const leadsThere = (target: string): boolean =>
      found.some((path) => isWithin(target, path)) ||
      [...touched].some(({ path }) => isWithin(target, path)) ||
      index.nearest(target).some((each) => touched.has(each) && !aroundOthers.has(each.path));
    const [mentioning, links] = await Promise.all([head.mentioning(sought), head.links()]);
    const linking = links.filter(({ target }) => leadsThere(target)).map(({ path }) => path);
    found = [...new Set([...mentioning, ...linking])].filter((path) => !files.has(path));
    for (const name of sought) words.add(name);
    for (const path of found) files.add(path);
  }
  return touched;
}
