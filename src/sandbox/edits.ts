import { lstat, mkdir, unlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ifMissing } from '../core/paths.ts';
import type { FileEdit } from './checkout.ts';
import { hostScript, removeFolder } from './folders.ts';
import type { Mount } from './launcher.ts';
import { stepsTo } from './new-files.ts';
import { writtenFolder } from './view.ts';

/** This is how overlayfs records a deleted file. Any user may make one. */
const WHITEOUTS = `xargs -0 sh -ec 'for path; do mknod "$path" c 0 0; done' sh`;

/** Edits a layer that no command has run in yet. A link in the way is replaced, as git would, and never followed. */
export async function applyEdits(tree: Mount, edits: FileEdit[]): Promise<void> {
  const folder = writtenFolder(tree);
  const latest = [...new Map(edits.map((edit) => [edit.path, edit])).values()];
  const whiteouts: string[] = [];
  for (const { path } of latest.filter(({ content }) => content === null)) {
    if (!(await holdsFile(tree.host, path))) continue;
    await clearWay(folder, path);
    if (tree.overlay) whiteouts.push(`${join(folder, path)}\0`);
  }
  if (whiteouts.length > 0) await hostScript(WHITEOUTS, [], whiteouts.join(''));

  for (const { path, content, executable } of latest) {
    if (content === null) continue;
    await clearWay(folder, path);
    await writeFile(join(folder, path), content, { mode: executable ? 0o755 : 0o644, flag: 'wx' });
  }
}

/** Whether the path is a file or a link, and is reached without following a link. */
async function holdsFile(root: string, path: string): Promise<boolean> {
  for (const step of stepsTo(path).slice(0, -1)) {
    if (!(await lstat(join(root, step)).catch(ifMissing))?.isDirectory()) return false;
  }
  return (await lstat(join(root, path)).catch(ifMissing))?.isDirectory() === false;
}

/** Leaves real folders on the way to the path, and nothing at its end. */
async function clearWay(root: string, path: string): Promise<void> {
  const steps = stepsTo(path);
  for (const step of steps) {
    const stats = await lstat(join(root, step)).catch(ifMissing);
    if (stats?.isDirectory() && step !== steps.at(-1)) continue;
    if (stats) await (stats.isDirectory() ? removeFolder : unlink)(join(root, step));
    break;
  }
  await mkdir(dirname(join(root, path)), { recursive: true });
}
