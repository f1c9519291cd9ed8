import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf, Unfinished } from '../core/errors.ts';
import type { Environment } from '../core/settings/settings.ts';
import { NoSandbox } from './bubblewrap.ts';
import { createScratch } from './scratch.ts';
import { testedBubblewrap } from './self-test.ts';
import { searchPath } from './toolchains.ts';

const INSTALLERS = {
  // Skipping the update has ended in 404s on hosted runners.
  'apt-get': 'apt-get update -qq; DEBIAN_FRONTEND=noninteractive apt-get install -y -qq',
  dnf: 'dnf install -y',
  zypper: 'zypper --non-interactive install',
  pacman: 'pacman -S --noconfirm',
  apk: 'apk add',
};

/** What each package manager calls something. */
export type Packages = Partial<Record<keyof typeof INSTALLERS, string>>;

const BUBBLEWRAP: Packages = {
  ...{ 'apt-get': 'bubblewrap', dnf: 'bubblewrap', zypper: 'bubblewrap', pacman: 'bubblewrap' },
  apk: 'bubblewrap bash coreutils',
};
/** A runner's mirror can stall for minutes. */
const INSTALL_SECONDS = 240;

const USER_NAMESPACES = 'kernel.apparmor_restrict_unprivileged_userns';
const ALLOW_USER_NAMESPACES = `sysctl -w ${USER_NAMESPACES}=0`;

/** Gets bubblewrap working, and says what it does. Throws `no-sandbox` when it cannot. */
export async function ensureSandbox(env: Environment, log: (text: string) => void): Promise<void> {
  if (process.platform !== 'linux')
    throw new NoSandbox('bubblewrap runs only on Linux', 'Choose "sandbox: none" here.');
  if (!isOnPath('bwrap', env)) await installPackages('bubblewrap', BUBBLEWRAP, env, log).catch(asNoSandbox);

  let fault = await selfTest(env);
  // Ubuntu 26.04 also restricts user namespaces, but its profile for bubblewrap lets the self-test pass.
  if (fault && restrictsUserNamespaces()) {
    // The setting guards the whole machine, so it is changed only on one that is thrown away after the job.
    if (env.RUNNER_ENVIRONMENT !== 'github-hosted') {
      const remedy = `Give bwrap an AppArmor profile that allows userns, or run: sudo ${ALLOW_USER_NAMESPACES}`;
      throw new NoSandbox('AppArmor keeps bubblewrap from making a user namespace', remedy);
    }
    log(`Allowing user namespaces on this runner: ${ALLOW_USER_NAMESPACES}`);
    await asRoot(ALLOW_USER_NAMESPACES, env).catch(asNoSandbox);
    fault = await selfTest(env);
  }
  if (fault) {
    const remedy = 'A container must allow user namespaces; where it cannot, choose "sandbox: none".';
    throw new NoSandbox(fault, remedy);
  }
  log('bubblewrap is installed, and passes its self-test.');
}

/** Throws `setup-failed` when it cannot install them. `what` names them in messages. */
export async function installPackages(
  what: string,
  packages: Packages,
  env: Environment,
  log: (text: string) => void,
): Promise<void> {
  const [manager, names] = Object.entries(packages).find(([program]) => isOnPath(program, env)) ?? [];
  if (!manager) throw new NotInstalled(`no known package manager on PATH has ${what}`, `Install ${what} by hand.`);
  const command = `${INSTALLERS[manager as keyof Packages]} ${names}`;
  log(`${what} is missing. Installing it: ${command}`);
  await asRoot(command, env);
}

class NotInstalled extends Unfinished {
  constructor(
    readonly detail: string,
    readonly remedy: string,
  ) {
    super('setup-failed', `A missing program cannot be installed: ${detail.replace(/\.$/, '')}. ${remedy}`);
  }
}

function asNoSandbox({ detail, remedy }: NotInstalled): never {
  throw new NoSandbox(detail, remedy);
}

function isOnPath(program: string, env: Environment): boolean {
  return searchPath(env).some((folder) => existsSync(join(folder, program)));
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
    throw new NotInstalled(cause, `Run this as root, and try again: ${command}`);
  });
}

function restrictsUserNamespaces(): boolean {
  const file = `/proc/sys/${USER_NAMESPACES.replace('.', '/')}`;
  return existsSync(file) && readFileSync(file, 'utf8').trim() === '1';
}
