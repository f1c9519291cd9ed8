import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { Unfinished } from '../core/errors.ts';
import type { Launcher, Mount, ProcessSpec, RunningProcess } from './launcher.ts';
import { killQuietly, spawnGroup } from './process-group.ts';

const ISOLATION = [
  ...['--unshare-user', '--unshare-pid', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
  ...['--cap-drop', 'ALL', '--die-with-parent'],
  ...['--proc', '/proc', '--remount-ro', '/proc', '--dev', '/dev', '--tmpfs', '/tmp', '--tmpfs', '/var/tmp'],
  ...['--tmpfs', '/run', '--symlink', '/run', '/var/run'],
];

// Bubblewrap's --new-session would also move the sandbox's init out of our process group. While init is still starting
// it does not die with bubblewrap, so killing the group is the only way to end it.
const NEW_SESSION = '/usr/bin/setsid';

// Each overlay covers its own lower folder, in a mount namespace that only this command has. Without `volatile`, each
// unmount would flush the whole disk. That option leaves a mark in `work` which refuses a second mount.
const MOUNT_OVERLAYS = `
while [ "$1" != -- ]; do
  if [ "$3" = temporary ]; then mount -t tmpfs tmpfs "$2"; mkdir "$2/upper" "$2/work"; fi
  if [ -d "$2/work/work" ]; then rm -rf "$2/work/work"; fi
  mount -t overlay overlay -o "userxattr,volatile,lowerdir=$1,upperdir=$2/upper,workdir=$2/work" "$1"
  shift 3
done
shift; exec "$@"`;

const RUN_SETUP = 'Run "refuter setup", or choose "sandbox: none" where bubblewrap cannot work.';

export class NoSandbox extends Unfinished {
  /** The cause, without the remedy. */
  readonly detail: string;

  constructor(detail: string, remedy = RUN_SETUP) {
    super('no-sandbox', `The sandbox cannot start: ${detail.trim().replace(/\.$/, '')}. ${remedy}`);
    this.detail = detail;
  }
}

/** `extra` gives further arguments for every command, such as those that show the host's programs. */
export function bubblewrap(searchPath: string[], extra: () => string[]): Launcher {
  const program = searchPath.map((folder) => join(folder, 'bwrap')).find(existsSync);
  if (!program) throw new NoSandbox('bubblewrap is not installed');
  return {
    confined: true,
    launch: (spec) => start(program, [...ISOLATION, ...extra(), ...argumentsFor(spec)], spec),
  };
}

function argumentsFor({ env, cwd, mounts, network, user }: ProcessSpec): string[] {
  return [
    ...(network ? [] : ['--unshare-net']),
    ...['--uid', String(user ?? process.getuid?.()), '--gid', String(user ?? process.getgid?.())],
    ...mounts.flatMap(mountArguments),
    ...['--remount-ro', '/', '--chdir', cwd, '--clearenv'],
    ...Object.entries(env).flatMap(([name, value]) => ['--setenv', name, value]),
  ];
}

function mountArguments({ host, inside, writable, overlay }: Mount): string[] {
  if (overlay?.method !== 'bubblewrap') return [writable ? '--bind' : '--ro-bind', host, inside];
  const { folder, temporary } = overlay;
  const changes = temporary ? ['--tmp-overlay'] : ['--overlay', join(folder, 'upper'), join(folder, 'work')];
  return ['--overlay-src', host, ...changes, inside];
}

function start(program: string, options: string[], { argv, mounts }: ProcessSpec): RunningProcess {
  if (options.some((option) => option.includes('\0'))) throw new Error('A path or a variable holds a NUL character.');
  // The options go down a pipe, which keeps the values of `test-env` out of the machine's process list.
  const confined = [program, '--json-status-fd', '4', '--args', '5', '--', NEW_SESSION, ...argv];
  // Bubblewrap's own environment stays readable inside, at /proc/1/environ.
  const env = { PATH: '/usr/bin:/bin' };
  const child = spawnGroup([...overlaysByUnshare(mounts), ...confined], { env, cwd: '/', extraPipes: true });
  const [statusPipe, optionsPipe] = child.stdio.slice(4) as [Readable, Writable];
  optionsPipe.on('error', () => {}).end(`${options.join('\0')}\0`);

  let status = '';
  statusPipe.on('data', (chunk) => {
    status += chunk;
  });
  const init = (): string | undefined => status.match(/"child-pid": ?(\d+)/)?.[1];
  // If bubblewrap is killed while it starts, init survives and holds the pipes open. If init's id is not known yet, the
  // whole group is killed. The delay lets the relays deliver the last output first.
  child.once('exit', () => {
    const sweep = setTimeout(() => killQuietly(init() ? Number(init()) : -Number(child.pid)), 1000);
    child.once('close', () => clearTimeout(sweep));
  });
  return {
    child,
    kill() {
      // Init does not die with bubblewrap until it has fully started, so both are killed.
      if (init() && child.exitCode === null) killQuietly(Number(init()));
      child.kill('SIGKILL');
    },
    // Until it has moved into its own root, the sandbox's /proc is still the host's.
    processFolder: () => (init() && !existsSync(`/proc/${init()}/root/proc/self`) ? `/proc/${init()}/root/proc` : null),
    began: () => status.includes('"exit-code"'),
  };
}

/** Bubblewrap has overlays of its own only from 0.11, which Ubuntu 24.04 lacks. */
function overlaysByUnshare(mounts: Mount[]): string[] {
  const overlays = mounts.flatMap(({ host, overlay }) =>
    overlay?.method === 'unshare' ? [host, overlay.folder, overlay.temporary ? 'temporary' : 'kept'] : [],
  );
  return overlays.length > 0 ? ['unshare', '-Urm', 'sh', '-ec', MOUNT_OVERLAYS, 'sh', ...overlays, '--'] : [];
}
