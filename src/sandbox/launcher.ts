import type { ChildProcessWithoutNullStreams } from 'node:child_process';

/** A host folder, and where a command sees it. */
export interface Mount {
  host: string;
  inside: string;
  writable: boolean;
}

/** One program to start, and all that it may see. */
export interface Launch {
  argv: string[];
  env: Record<string, string>;
  cwd: string;
  mounts: Mount[];
  network: boolean;
  /** Mounts `changes` over `original` at `merged` first, for this command alone. */
  overlay?: Overlay;
}

export interface Overlay {
  original: string;
  changes: string;
  work: string;
  merged: string;
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  /** Ends it, with all its children. */
  kill(): void;
  /** The /proc that lists its processes and no others, where there is one. */
  processFolder(): string | null;
  /** Once it has closed: whether the program itself ever ran, or only the launcher, which then failed. */
  began(): boolean;
}

/** Bubblewrap, or its absence. */
export interface Launcher {
  readonly confined: boolean;
  launch(launch: Launch): Running;
}

export const BASH = ['/bin/bash', '--noprofile', '--norc', '-c'];

/**
 * Node hands a child sockets, which cannot be opened by name, so `echo > /dev/stderr` would fail. This gives it pipes.
 * The relays stay outside the sandbox, and so deliver the last output of a command that is killed.
 */
export function withPipes(argv: string[]): string[] {
  return [...BASH, 'exec "$@" < <(exec cat 2>&- 3>&- 4<&-) > >(exec cat) 2> >(exec cat >&2)', 'refuter', ...argv];
}

export function killQuietly(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has already ended.
  }
}
