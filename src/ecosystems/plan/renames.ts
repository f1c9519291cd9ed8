import { posix } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import type { CommitTree } from '../../git/commit-tree.ts';
import type { ChangedFile } from '../../git/diff.ts';
import { pathFrom, relativeTo } from '../repository/layout.ts';
import { type GraphPackage, twinOf } from './graph.ts';
import type { BySide } from './project.ts';

/** The new names and folders that a change gives to packages. */
export class Renames {
  /** Head's folder of each package that moves, by base's. */
  readonly moves = new Map<string, string>();
  /** The changed files. Where git sees one leave a moving package and another arrive, they are one renamed file. */
  readonly files: ChangedFile[];
  readonly #words = new Map<string, string>();

  constructor(packages: BySide<GraphPackage[]>, changed: ChangedFile[]) {
    const gone = changed.filter(({ status }) => status === 'deleted' || status === 'renamed');
    const come = new Map(
      changed.filter(({ status }) => status === 'added' || status === 'renamed').map((file) => [file.path, file]),
    );
    const added = packages.head.filter((each) => !twinOf(each, packages.base));
    for (const old of packages.base) {
      const arrivals = ({ path }: GraphPackage): number =>
        gone.filter(({ basePath }) => come.has(moved(basePath, old.path, path))).length;
      const successor = (): GraphPackage | undefined =>
        added
          .filter((each) => each.ecosystem === old.ecosystem && arrivals(each) > 0)
          .sort((one, other) => arrivals(other) - arrivals(one))[0];
      const next = twinOf(old, packages.head) ?? successor();
      if (!next) continue;
      if (next.path !== old.path) this.moves.set(old.path, next.path);
      const [before, after] = [namesOfPackage(old), namesOfPackage(next)];
      for (const [at, word] of before.entries()) {
        const newWord = after[at];
        if (word && newWord && !after.includes(word) && !before.includes(newWord)) this.#words.set(word, newWord);
      }
    }
    const arrivalOf = (file: ChangedFile): ChangedFile | undefined =>
      this.#destinations(file.basePath)
        .map((path) => come.get(path))
        .find((other) => file.status === 'deleted' && other?.status === 'added');
    const paired = new Set(changed.map(arrivalOf));
    this.files = changed.flatMap((file) => {
      const path = arrivalOf(file)?.path;
      if (paired.has(file)) return [];
      return path ? { ...file, path, status: 'renamed' } : file;
    });
  }

  /** Whether head's text is base's, but for new names in place of old ones. */
  explain(before: string, after: string): boolean {
    const [old = [], lines = []] = [before, after].map((text) => text.split('\n'));
    if (old.length !== lines.length) return false;
    return old.every((line, at) => line === lines[at] || this.#apply(line) === lines[at]);
  }

  /** The paths, on both sides, of the changed files that only follow the renames. */
  async followers(trees: BySide<CommitTree>): Promise<string[]> {
    if (this.moves.size + this.#words.size === 0) return [];
    const follows = async ({ path, basePath, kind }: ChangedFile): Promise<boolean> => {
      if (!this.explain(basePath, path) && !this.#destinations(basePath).includes(path)) return false;
      if ((await trees.base.objectAt(basePath)) === (await trees.head.objectAt(path))) return path !== basePath;
      const [before, after] = await Promise.all([trees.base.read(basePath), trees.head.read(path)]).catch(() => []);
      return kind === 'text' && Boolean(before && after && this.explain(before, after));
    };
    const verdicts = await Promise.all(this.files.map(follows));
    return this.files.flatMap(({ path, basePath }, at) => (verdicts[at] ? [path, basePath] : []));
  }

  #destinations(path: string): string[] {
    return [...this.moves].map(([from, to]) => moved(path, from, to));
  }

  #apply(line: string): string {
    const words = [...this.#words.keys()].sort((one, other) => other.length - one.length);
    const choices = words.map((word) => word.replace(/\W/g, '\\$&')).join('|');
    return line.replace(new RegExp(`(?<![\\w-])(${choices})(?![\\w-])`, 'g'), (word) => this.#words.get(word) ?? word);
  }
}

function namesOfPackage({ path, names = [] }: GraphPackage): string[] {
  return [path, posix.basename(path), ...names];
}

/** Where a file goes when the folder moves. Empty for one outside it. */
function moved(path: string, from: string, to: string): string {
  return isWithin(from, path) ? pathFrom(to, relativeTo(from, path)) : '';
}
