import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const SYSTEM_PATH = '/usr/bin:/bin:/usr/sbin:/sbin';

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

/** Go's module cache and overlays leave folders that not even their owner may change. */
export function removeFolder(folder: string): Promise<void> {
  return hostScript('rm -rf "$1" || { chmod -R u+rwX "$1"; rm -rf "$1"; }', [folder]);
}
