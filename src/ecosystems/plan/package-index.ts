import picomatch from 'picomatch';
import { groupBy } from '../../core/group-by.ts';
import { isWithin } from '../../core/paths.ts';
import { upFrom } from '../repository/layout.ts';
import { type GraphPackage, reachable } from './graph.ts';

/** Finds a repository's packages by the files that they hold, and by what their manifests depend on. */
export class PackageIndex {
  readonly packages: GraphPackage[];
  readonly #inFolder: Map<string, GraphPackage[]>;
  readonly #edgesTo: Map<GraphPackage, { user: GraphPackage }[]>;
  readonly #watchers: { watcher: GraphPackage; matches(path: string): boolean }[];

  constructor(packages: GraphPackage[]) {
    this.packages = packages;
    this.#inFolder = groupBy(packages, ({ path }) => path);
    const edges = packages.flatMap((user) => [...user.dependencies, ...user.imported].map((used) => ({ used, user })));
    this.#edgesTo = groupBy(edges, ({ used }) => used);
    this.#watchers = packages
      .filter(({ also }) => also.length > 0)
      .map((watcher) => ({ watcher, matches: picomatch(watcher.also.flatMap(withContents), { dot: true }) }));
  }

  /** The packages in the first folder above the file that has any. */
  nearest(path: string): GraphPackage[] {
    return this.#inFolder.get(upFrom(path).find((folder) => this.#inFolder.has(folder)) ?? '') ?? [];
  }

  /** Every package above the file, but for one whose tool leaves it to a nearer package. */
  holdersOf(path: string): GraphPackage[] {
    const above = upFrom(path).flatMap((folder) => this.#inFolder.get(folder) ?? []);
    return above.filter(
      (each) => !each.ecosystem.sealed || each === above.find(({ ecosystem }) => ecosystem === each.ecosystem),
    );
  }

  /** Those that name the file in `also`, or depend on a folder that is no package. */
  watchersOf(path: string): GraphPackage[] {
    return this.#watchers.filter(({ matches }) => matches(path)).map(({ watcher }) => watcher);
  }

  /** The packages that may use the file, as far as manifests tell. A workspace's members may use what its root holds. */
  usersOf(path: string): GraphPackage[] {
    const members = this.nearest(path).flatMap((root) => this.membersOf(root));
    return this.withDependents([...this.holdersOf(path), ...this.watchersOf(path), ...members]);
  }

  /** The other packages of its workspace that lie inside it. */
  membersOf(root: GraphPackage): GraphPackage[] {
    return this.packages.filter((each) => each.group === root.group && each !== root && isWithin(root.path, each.path));
  }

  withDependents(some: GraphPackage[]): GraphPackage[] {
    return reachable(some, (each) => this.#edgesTo.get(each)?.map(({ user }) => user) ?? []);
  }
}

/** A glob that names a folder stands for what is in it. */
function withContents(glob: string): string[] {
  const bare = glob.replace(/^\.?\/|\/$/g, '') || '**';
  return [bare, `${bare}/**`];
}
