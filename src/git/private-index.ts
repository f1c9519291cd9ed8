import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { asEntries, entriesOf } from './run-git.ts';
import type { Store } from './store.ts';

/** Git locks an index and replaces it whole, so two users of one file would race. */
export function newIndexFile({ folder }: Store): string {
  return join(folder, `index-${randomUUID()}`);
}

/** An index of the commit, in the private store, that nothing else reads or writes. */
export async function privateIndex(store: Store, commit: string) {
  const env = { GIT_INDEX_FILE: newIndexFile(store) };
  const git = (args: string[], input?: string): Promise<string> => store.git(args, { env, input });

  /** For each path, the values that the index's `.gitattributes` files give those attributes. */
  async function attributes(names: string[], paths: string[]): Promise<string[][]> {
    if (paths.length === 0) return [];
    const triples = entriesOf(await git(['check-attr', '--cached', '-z', '--stdin', ...names], asEntries(paths)));
    return paths.map((_, path) => names.map((_, name) => triples[3 * (path * names.length + name) + 2] ?? ''));
  }

  await git(['read-tree', commit]);
  return { git, attributes };
}
