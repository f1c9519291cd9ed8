import { join } from 'node:path';
import type { Repository } from './repository.ts';
import { entriesOf } from './run-git.ts';

/** Those of the paths that the commit's `.gitattributes` files call generated. */
export async function generatedPaths(repository: Repository, commit: string, paths: string[]): Promise<Set<string>> {
  const hasAttributes = (await repository.tree(commit).list()).some((path) => path.endsWith('.gitattributes'));
  if (!hasAttributes || paths.length === 0) return new Set();

  const { store } = repository;
  const env = { GIT_INDEX_FILE: join(store.folder, `attributes-${commit}`) };
  await store.git(['read-tree', commit], { env });
  const input = paths.map((path) => `${path}\0`).join('');
  const triples = entriesOf(
    await store.git(['check-attr', '--cached', '-z', '--stdin', 'linguist-generated'], { env, input }),
  );
  return new Set(paths.filter((_, index) => ['set', 'true'].includes(triples[3 * index + 2] ?? '')));
}
