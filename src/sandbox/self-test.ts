import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isInside } from '../git/paths.ts';
import { messageOf } from '../settings/errors.ts';
import { Secrets } from '../settings/secrets.ts';
import type { Environment } from '../settings/settings.ts';
import { bubblewrap, noSandbox } from './bubblewrap.ts';
import { BASH, type Launcher } from './launcher.ts';
import { supervise } from './supervise.ts';
import { systemView } from './system-view.ts';
import { searchPath } from './toolchains.ts';

/** Bubblewrap, once it has run a command and hidden a file from it. Nothing in the workspace is trusted or shown. */
export async function testedSandbox(
  env: Environment,
  scratch: string,
  toolchains: string[] = [],
  workspace?: string,
): Promise<Launcher> {
  const outside = (paths: string[]): string[] => paths.filter((path) => !workspace || !isInside(workspace, path));
  const emptyFile = join(scratch, 'empty');
  writeFileSync(emptyFile, '');
  const view = systemView(outside(toolchains), emptyFile);
  const tested = (extra: string[]): Promise<Launcher> => hiding(emptyFile, bubblewrap(outside(searchPath(env)), extra));
  return tested(['--disable-userns', ...view]).catch((error) => {
    // It came with bubblewrap 0.8, and Ubuntu 22.04 has 0.6.
    if (messageOf(error).includes('Unknown option --disable-userns')) return tested(view);
    throw error;
  });
}

async function hiding(file: string, launcher: Launcher): Promise<Launcher> {
  const launch = { argv: [...BASH, '! test -e "$0"', file], env: {}, cwd: '/', mounts: [], network: false };
  const { exitCode } = await supervise(() => launcher.launch(launch), { timeoutMs: 30_000 }, new Secrets());
  if (exitCode !== 0) throw noSandbox(`it failed its self-test with status ${exitCode}`);
  return launcher;
}
