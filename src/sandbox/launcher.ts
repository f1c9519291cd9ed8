import type { ChildProcessWithoutNullStreams } from 'node:child_process';

/** A host folder, and where a command sees it. */
export interface Mount {
  host: string;
  inside: string;
  writable: boolean;
  /** Takes the command's writes, so that the host folder stays as it is. */
  overlay?: Overlay;
}

export function shownReadOnly(path: string): Mount {
  return { host: path, inside: path, writable: false };
}

export const OVERLAY_METHODS = ['bubblewrap', 'unshare'] as const;
export type OverlayMethod = (typeof OVERLAY_METHODS)[number];

interface Overlay {
  method: OverlayMethod;
  /** Holds the `upper` and `work` folders of overlayfs. */
  folder: string;
  /** The writes stay in memory and end with the command, so commands can share one empty `folder`. */
  temporary?: boolean;
}

/** One program to start, and all that it may see. */
export interface ProcessSpec {
  argv: string[];
  env: Record<string, string>;
  cwd: string;
  mounts: Mount[];
  network: boolean;
  /** The user and group id that it has in a sandbox, in place of Refuter's own. Its rights stay the same. */
  user?: number;
}

export interface RunningProcess {
  child: ChildProcessWithoutNullStreams;
  /** Ends it, with all its children. */
  kill(): void;
  /** The /proc that lists its processes and no others, where there is one. */
  processFolder(): string | null;
  /** Once it has closed: whether the program itself ever ran, or only the launcher, which then failed. */
  began(): boolean;
}

/** Starts programs: under bubblewrap, or unconfined. */
export interface Launcher {
  readonly confined: boolean;
  launch(spec: ProcessSpec): RunningProcess;
}

export const BASH = ['/bin/bash', '--noprofile', '--norc', '-c'];
