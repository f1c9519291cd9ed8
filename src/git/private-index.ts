import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { asEntries, entriesOf } from './run-git.ts';
import type { Store } from './store.ts';

/** Git locks an index and replaces it whole, so two users of one file would race. */
export function newIndexFile({ folder }: Store): string {
  return join(folder, `index-${randomUUID()}`);
}

/** An index in the private store that nothing else reads or writes. */
export class PrivateIndex {
  readonly #store: Store;
  readonly #file: string;

  private constructor(store: Store) {
    this.#store = store;
    this.#file = newIndexFile(store);
  }

  static async of(store: Store, commit: string): Promise<PrivateIndex> {
    const index = new PrivateIndex(store);
    await index.git(['read-tree', commit]);
    return index;
  }

  git(args: string[], input?: string): Promise<string> {
    return this.#store.git(args, { env: { GIT_INDEX_FILE: this.#file }, input });
  }

  /** For each path, the values that the index's `.gitattributes` files give those attributes. */
  async attributes(names: string[], paths: string[]): Promise<string[][]> {
    if (paths.length === 0) return [];
    const triples = entriesOf(await this.git(['check-attr', '--cached', '-z', '--stdin', ...names], asEntries(paths)));
    return paths.map((_, path) => names.map((_, name) => triples[3 * (path * names.length + name) + 2] ?? ''));
  }
}
