import { lstat, mkdtemp, readdir, readlink, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { explainFullDisk } from '../core/paths.ts';
import type { Environment } from '../core/settings/settings.ts';
import { discardFolder } from './folders.ts';

/** The one private folder that holds all of a run's copies. Also clears those of earlier runs that were killed. */
export async function createScratch(env: Environment): Promise<{ path: string; remove(): Promise<unknown> }> {
  const parent = await realpath(env.RUNNER_TEMP || env.TMPDIR || '/tmp');
  // A process id means nothing outside its namespace, and containers may share a temporary folder.
  const namespace = (await readlink('/proc/self/ns/pid').catch(() => '0')).replace(/\D/g, '');
  const prefix = `refuter-${namespace}-`;
  const swept = sweep(parent, prefix).catch(() => {});
  const path = await mkdtemp(join(parent, `${prefix}${process.pid}-`)).catch(explainFullDisk);
  // A failure to remove it must not cost the verdict. The next run clears what is left.
  return { path, remove: () => Promise.allSettled([discardFolder(path), swept]) };
}

async function sweep(parent: string, prefix: string): Promise<void> {
  for (const name of await readdir(parent)) {
    const owner = name.startsWith(prefix) && name.slice(prefix.length).match(/^(\d+)-\w{6}$/)?.[1];
    if (!owner || isAlive(Number(owner))) continue;
    const folder = join(parent, name);
    if ((await lstat(folder)).uid === process.getuid?.()) await discardFolder(folder);
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
