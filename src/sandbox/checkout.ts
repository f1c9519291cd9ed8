import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { NewFile } from './new-files.ts';

export interface RunOptions {
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Added to the command's otherwise empty environment. */
  env?: Record<string, string>;
  stdin?: string;
  /** Relative to the repository's root, which is the default. */
  cwd?: string;
  /**
   * Runs it as the project's tests run: with the `test-env` variables and the `network` setting, after
   * `reset-command`, and alone while the network is shared.
   */
  asTest?: boolean;
  /** Gets all output, both streams together, with secrets and colours removed. */
  logFile?: string;
  /** Gets each piece of output as it comes, with secrets removed. */
  onOutput?: (text: string, stream: 'stdout' | 'stderr') => void;
}

export type StopCause = 'timeout' | 'output' | 'processes' | 'memory';

export interface CommandResult {
  /** 137 when the command was stopped. */
  exitCode: number;
  /** The limit that the command passed, if any. */
  stopped: StopCause | null;
  /** Both streams in order of arrival. Like the next two: 30,000 characters at most, cut in the middle. */
  output: string;
  stdout: string;
  stderr: string;
  durationMs: number;
}

/** A tree that commands run in. */
export interface Checkout {
  /** The repository's root, as commands see it. */
  readonly root: string;
  /** False under `sandbox: none`, where nothing keeps a command from writing. */
  readonly confined: boolean;
  /**
   * Runs a Bash command. Its failure is a value. Throws `Unfinished` when the sandbox cannot start or
   * `reset-command` fails, and the signal's reason when the run is aborted.
   */
  run(command: string, options?: RunOptions): Promise<CommandResult>;
  /** Starts a server that speaks on its standard streams. Killing it ends all its children. */
  start(argv: string[], options?: Pick<RunOptions, 'env' | 'cwd'>): ChildProcessWithoutNullStreams;
  /**
   * Where Refuter itself can open a path that a command or a model named, relative to `root` or absolute. The file need
   * not exist. Throws when the path, with its links followed, leaves the checkout and its `exchange` folder.
   */
  hostPath(path: string): Promise<string>;
}

/** A writable checkout that is thrown away. */
export interface Copy extends Checkout {
  /** An empty, writable folder outside the repository, at the same path for commands and for Refuter. */
  readonly exchange: string;
  dispose(): Promise<void>;
}

/** Base or head: a private tree at that commit, with its dependencies and a home of its own. Made on first use. */
export interface Side {
  readonly name: 'base' | 'head';
  readonly commit: string;
  /**
   * Runs `setup-command`, with a second try if it fails, since installing needs the network. Later calls get the same
   * result, which is null when there is no command. The methods below wait for it.
   */
  setUp(): Promise<CommandResult | null>;
  /** With `blankHome`, nothing that ran on this side earlier can reach the command. */
  readOnly(options?: { blankHome?: boolean }): Promise<Checkout>;
  copy(): Promise<Copy>;
  /**
   * Runs one command in a tree that is thrown away, with some files added. Where overlays work it copies nothing,
   * at the price that existing folders cannot be renamed; `exact` always copies.
   */
  runOnce(command: string, options: RunOptions & { files?: NewFile[]; exact?: boolean }): Promise<CommandResult>;
}

export interface Sides {
  base: Side;
  head: Side;
}

/** What a project needs in order to run in quarantine. */
export interface Provisions {
  setupCommand: string | null;
  /** Takes its place on head. The two differ when the change alters how the project is installed. */
  headSetupCommand?: string | null;
  /** The variables that every command gets, given its private home and whether it is setup. */
  env(context: { home: string; isSetup: boolean }): Record<string, string>;
  /**
   * The host's package caches that seed each side's home, so that what is already downloaded works offline.
   * `host` is absolute and need not exist; `home` is relative to the private home.
   */
  caches: { host: string; home: string }[];
}
