import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { asEntries } from '../git/run-git.ts';

const SYSTEM_PATH = '/usr/bin:/bin:/usr/sbin:/sbin';
const LONGEST_WAIT_MS = 2000;

// Go's module cache and overlays leave folders that not even their owner may change.
const REMOVE = 'rm -rf "$1" || { chmod -R u+rwX "$1"; rm -rf "$1"; }';

// In a container job root copies another user's files, and a command could not write to what that user still owned.
// A dependency that was cloned keeps its remote, and any token in that, in its own `.git`.
const COPY_IGNORED = `cd "$1"; xargs -0 sh -c 'tar -cf - --exclude=.git/config "$@" | tar -xpf - --no-same-owner -C "$0"' "$2"`;

/** Runs one of Refuter's own scripts on the host. Names reach it as arguments or input, never as code. */
export async function hostScript(script: string, args: string[], input = ''): Promise<void> {
  const running = promisify(execFile)('/bin/sh', ['-ec', script, 'sh', ...args], { env: { PATH: SYSTEM_PATH } });
  running.child.stdin?.on('error', () => {}).end(input);
  await running;
}

/** Several times quicker than `fs.cp`. Never with hard links, through which a write would reach the original. */
export function copyFolder(from: string, to: string): Promise<void> {
  return hostScript('mkdir -p "$2"; cp -a "$1/." "$2"', [from, to]);
}

export function removeFolder(folder: string): Promise<void> {
  return hostScript(REMOVE, [folder]);
}

/** Waits only briefly. Installed dependencies can take minutes to remove, which goes on even once Refuter has ended. */
export async function discardFolder(folder: string): Promise<void> {
  const options = { env: { PATH: SYSTEM_PATH }, cwd: '/', detached: true, stdio: 'ignore' } as const;
  const removal = spawn('/bin/sh', ['-c', REMOVE, 'sh', folder], options);
  await Promise.race([once(removal, 'exit'), sleep(LONGEST_WAIT_MS, undefined, { ref: false })]);
  removal.unref();
}

/** Copies some of the workspace's ignored folders into a folder that the change has not yet written to. */
export async function copyIgnored(
  workspace: string,
  entries: string[],
  folder: string,
  builds: string[] = [],
): Promise<void> {
  if (entries.length === 0) return;
  await hostScript(COPY_IGNORED, [workspace, folder], asEntries(entries.map((path) => `./${path}`)));
  // A hidden file in a build is its bookkeeping, or settings that it copied from the workspace.
  for (const build of builds) await hostScript(`find "$1" -type f -name '.*' -delete`, [resolve(folder, build)]);
}

/** Like `Promise.all`, but when it throws, nothing is still writing to a folder that is about to be removed. */
export async function allFinished<Work extends unknown[] | []>(
  work: Work,
): Promise<{ [Index in keyof Work]: Awaited<Work[Index]> }> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
