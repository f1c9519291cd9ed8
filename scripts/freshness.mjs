// Tells whether a bundle was built from today's sources, so that the tests never run one that was not.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';

const SOURCE_FOLDERS = ['src', 'agents', 'scripts'];

/** A hash of all that the bundle is built from. The build records it in the bundle's package.json. */
export function hashSources(root = '.') {
  const hash = createHash('sha256');
  const paths = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
  );
  for (const path of ['package-lock.json', ...paths.sort()]) {
    if (statSync(join(root, path)).isFile()) hash.update(`${path}\0`).update(readFileSync(join(root, path)));
  }
  return hash.digest('hex');
}

export function isFresh(bundle, root = '.') {
  const record = resolve(root, bundle, 'package.json');
  return existsSync(record) && JSON.parse(readFileSync(record, 'utf8')).sourcesHash === hashSources(root);
}
