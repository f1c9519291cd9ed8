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
