import { posix } from 'node:path';
import type { FileTree } from '../git/file-tree.ts';
import { SCRIPT_MANIFESTS } from './all.ts';

/** A named command of a manifest. */
interface Script {
  name: string;
  command: string;
  /** Matches a command that may call it. */
  callers: RegExp;
}

/** The scripts of the manifests in a folder. One that cannot be read has none. */
export async function scriptsIn(tree: FileTree, folder: string): Promise<Script[]> {
  const lists = SCRIPT_MANIFESTS.map(async ({ manifest, callers, scriptsIn: read }) => {
    const text = await tree.read(posix.join(folder, manifest)).catch(() => null);
    return [...read(text ?? '')].map(([name, command]) => ({ name, command, callers }));
  });
  return (await Promise.all(lists)).flat();
}
