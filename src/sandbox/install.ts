import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '../core/errors.ts';
import type { Environment } from '../core/settings/settings.ts';
import { NoSandbox } from './bubblewrap.ts';
import { createScratch } from './scratch.ts';
import { testedBubblewrap } from './self-test.ts';
import { searchPath } from './toolchains.ts';

const INSTALLERS: Record<string, string> = {
  // Skipping the update has ended in 404s on hosted runners.
  'apt-get': 'apt-get update -qq; DEBIAN_FRONTEND=noninteractive apt-get install -y -qq bubblewrap',
  dnf: 'dnf install -y bubblewrap',
  zypper: 'zypper --non-interactive install bubblewrap',
  pacman: 'pacman -S --noconfirm bubblewrap',
  apk: 'apk add bubblewrap bash coreutils',
};
/** A runner's mirror can stall for minutes. */
const INSTALL_SECONDS = 240;

const USER_NAMESPACES = 'kernel.apparmor_restrict_unprivileged_userns';
const ALLOW_USER_NAMESPACES = `sysctl -w ${USER_NAMESPACES}=0`;

/** Gets bubblewrap working, and says what it does. Throws `no-sandbox` when it cannot. */
export async function ensureSandbox(env: Environment, log: (text: string) => void): Promise<void> {
  if (process.platform !== 'linux')
    throw new NoSandbox('bubblewrap runs only on Linux', 'Choose "sandbox: none" here.');
  const onPath = (program: string): boolean => searchPath(env).some((folder) => existsSync(join(folder, program)));

  if (!onPath('bwrap')) {
    const command = Object.entries(INSTALLERS).find(([program]) => onPath(program))?.[1];
    if (!command) throw new NoSandbox('no known package manager is on PATH', 'Install the bubblewrap package by hand.');
    log(`bubblewrap is missing. Installing it: ${command}`);
    await asRoot(command, env);
  }

  let fault = await selfTest(env);
  // Ubuntu 26.04 also restricts user namespaces, but its profile for bubblewrap lets the self-test pass.
  if (fault && restrictsUserNamespaces()) {
    // The setting guards the whole machine, so it is changed only on one that is thrown away after the job.
    if (env.RUNNER_ENVIRONMENT !== 'github-hosted') {
      const remedy = `Give bwrap an AppArmor profile that allows userns, or run: sudo ${ALLOW_USER_NAMESPACES}`;
      throw new NoSandbox('AppArmor keeps bubblewrap from making a user namespace', remedy);
    }
    log(`Allowing user namespaces on this runner: ${ALLOW_USER_NAMESPACES}`);
    await asRoot(ALLOW_USER_NAMESPACES, env);
    fault = await selfTest(env);
  }
  if (fault) {
    const remedy = 'A container must allow user namespaces; where it cannot, choose "sandbox: none".';
    throw new NoSandbox(fault, remedy);
  }
  log('bubblewrap is installed, and passes its self-test.');
}

/** Why the self-test fails, or null if it passes. */
async function selfTest(env: Environment): Promise<string | null> {
  const scratch = await createScratch(env);
  return testedBubblewrap(env, scratch.path)
    .then(
      () => null,
      (error) => (error instanceof NoSandbox ? error.detail : messageOf(error)),
    )
    .finally(scratch.remove);
}

async function asRoot(command: string, { PATH, TERM, http_proxy, https_proxy }: Environment): Promise<void> {
  const elevate = process.getuid?.() === 0 ? [] : ['sudo', ...(process.stdin.isTTY ? [] : ['--non-interactive'])];
  const [program = '', ...args] = [...elevate, 'timeout', String(INSTALL_SECONDS), 'sh', '-c', command];
  await promisify(execFile)(program, args, { env: { PATH, TERM, http_proxy, https_proxy } }).catch((error) => {
    const cause = error.stderr?.trim().split('\n').at(-1) || messageOf(error);
    throw new NoSandbox(cause, `Run this as root, and try again: ${command}`);
  });
}

function restrictsUserNamespaces(): boolean {
  const file = `/proc/sys/${USER_NAMESPACES.replace('.', '/')}`;
  return existsSync(file) && readFileSync(file, 'utf8').trim() === '1';
}
