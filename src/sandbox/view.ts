import { lstat, readlink } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { followLinks, ifMissing, isWithin } from '../core/paths.ts';
import type { Mount } from './launcher.ts';
import type { SideServices } from './services/companions.ts';

/** The folders that a command works in. Without a sandbox nothing is mounted, so each `inside` equals its `host`. */
export interface View {
  tree: Mount;
  home: Mount;
  sharedFolder?: string;
  /** Variables that name a folder in the home, with its path from there. */
  homeVariables?: Record<string, string>;
  /** Variables that its files refer to, and that its tools need set. They are empty unless something gives a value. */
  blankVariables?: string[];
  services?: SideServices;
  /** Covers /etc/passwd, so that it names the same home as HOME does. */
  userDatabase?: Mount;
  /** The user id that commands see, in place of Refuter's own. */
  user?: number;
}

/** Follows links as a command would see them, since on the host the change could aim one at any file. */
export async function hostPath({ tree, sharedFolder }: View, path: string): Promise<string> {
  const root = tree.inside;
  const folders = tree.overlay ? [join(tree.overlay.folder, 'upper'), tree.host] : [tree.host];
  /** Topmost first: what an overlay holds hides what lies below it. */
  const onHost = (seen: string): string[] => {
    if (sharedFolder && isWithin(sharedFolder, seen)) return [seen];
    return isWithin(root, seen) ? folders.map((folder) => folder + seen.slice(root.length)) : [];
  };
  const real = await followLinks(isAbsolute(path) ? path : `${root}/${path}`, async (step) => {
    for (const file of onHost(step)) {
      const stats = await lstat(file).catch(ifMissing);
      if (stats) return stats.isSymbolicLink() ? readlink(file) : null;
    }
    return null;
  });
  const [file] = real ? onHost(real) : [];
  if (!file) throw new Error(`${path} is outside the repository.`);
  // Opening a named pipe would wait for ever.
  if ((await lstat(file).catch(ifMissing))?.isFIFO()) throw new Error(`${path} is not a regular file.`);
  return file;
}
