import { posix } from 'node:path';
import { shellWord } from '../../core/shell.ts';
import type { ChangedSources } from '../ecosystem.ts';
import { type Field, toml } from '../repository/formats.ts';
import { pathFrom, upFrom } from '../repository/layout.ts';

const GUARDED_MODULE = '#\\[cfg\\(feature = "[^"]+"\\)\\]';
const FEATURE = /#!?\[cfg\((?:all\(|any\()?(?:test, *)?feature *= *"([^"]+)"/g;

/** Switches on the features that a changed file asks for, or that guard a module on the way to it. */
export async function featureFlag(
  crates: string[],
  manifests: Map<string, Field>,
  { files, head }: ChangedSources,
  prefixOf: (crate: string) => string,
): Promise<string | null> {
  const parents = new Set((await head.search(GUARDED_MODULE, ['rs'])).map(({ path }) => path));
  const declarations = (await Promise.all([...parents].map(head.read))).join('\n');
  const wanted = new Set<string>();
  for (const { path } of files.filter((file) => file.path.endsWith('.rs'))) {
    const crate = upFrom(path).find((folder) => manifests.has(folder));
    if (crate === undefined || !crates.includes(crate)) continue;
    const modules = upFrom(path).map((each) => posix.parse(each).name.replace(/\W/g, '_'));
    const guards = declarations.match(new RegExp(`${GUARDED_MODULE}\\s*(pub\\S* )?mod (${modules.join('|')});`, 'g'));
    const onHead = toml(await head.read(pathFrom(crate, 'Cargo.toml'))).at('features');
    for (const [, name = ''] of `${await head.read(path)} ${guards}`.matchAll(FEATURE)) {
      if (!onHead.at(name).exists || onHead.at('default').texts.includes(name) || /nightly|^unstable$/.test(name))
        continue;
      // Base cannot be asked by name for a feature that the change adds.
      if (!manifests.get(crate)?.at('features', name).exists) return '--all-features';
      wanted.add(prefixOf(crate) + name);
    }
  }
  return wanted.size > 0 ? `--features ${shellWord([...wanted].sort().join(','))}` : null;
}
