import { writeFileSync } from 'node:fs';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../core/errors.ts';
import { isWithin } from '../core/paths.ts';
import { Secrets } from '../core/secrets.ts';
import type { Environment } from '../core/settings/settings.ts';
import { bubblewrap, NoSandbox } from './bubblewrap.ts';
import { BASH, type Launcher, type Mount, OVERLAY_METHODS, type OverlayMethod } from './launcher.ts';
import { supervise } from './supervise.ts';
import { systemView } from './system-view.ts';
import { searchPath } from './toolchains.ts';

/** Checks that bubblewrap runs a command, and hides a file from it. Programs inside the workspace are never used. */
export async function testedBubblewrap(
  env: Environment,
  scratch: string,
  toolchains: string[] = [],
  workspace?: string,
): Promise<Launcher> {
  const outside = (paths: string[]): string[] => paths.filter((path) => !workspace || !isWithin(workspace, path));
  const emptyFile = join(scratch, 'empty');
  writeFileSync(emptyFile, '');
  const view = systemView(outside(toolchains), emptyFile);
  const tested = async (extra: () => string[]): Promise<Launcher> => {
    const launcher = bubblewrap(outside(searchPath(env)), extra);
    const status = await statusOf(launcher, '! test -e "$0"', emptyFile);
    if (status !== 0) throw new NoSandbox(`it failed its self-test with status ${status}`);
    return launcher;
  };
  return tested(() => ['--disable-userns', ...view()]).catch((error) => {
    // The option came with bubblewrap 0.8, and Ubuntu 22.04 has 0.6.
    if (messageOf(error).includes('Unknown option --disable-userns')) return tested(view);
    throw error;
  });
}

/** The first way of mounting an overlay that works in the scratch folder, if any does. */
export async function findOverlayMethod(launcher: Launcher, scratch: string): Promise<OverlayMethod | null> {
  if (!launcher.confined) return null;
  for (const method of OVERLAY_METHODS) {
    const folder = await mkdtemp(join(scratch, 'overlay-test-'));
    const lower = join(folder, 'lower');
    await Promise.all(['lower/old', 'upper', 'work'].map((part) => mkdir(join(folder, part), { recursive: true })));
    await writeFile(join(lower, 'old/file'), '');
    const mount = { host: lower, inside: lower, writable: true, overlay: { method, folder } };
    // Replacing a folder needs extended attributes, which a file system may lack even though the mount succeeds.
    const status = await statusOf(launcher, 'rm -r "$0/old" && mkdir "$0/old"', lower, [mount]).catch(() => null);
    if (status === 0) return method;
  }
  return null;
}

async function statusOf(launcher: Launcher, script: string, path: string, mounts: Mount[] = []): Promise<number> {
  const spec = { argv: [...BASH, script, path], env: {}, cwd: '/', mounts, network: false };
  return (await supervise(() => launcher.launch(spec), { timeoutMs: 30_000 }, new Secrets())).exitCode;
}
