import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { NewFile } from '../core/result/result.ts';
import type { Service } from '../core/settings/settings.ts';
import type { FileEdit, TreeEdit } from '../git/edited-tree.ts';

export type { FileEdit, TreeEdit };

export interface CommandOptions {
  timeoutMs?: number;
  /** A time limit that becomes known only while the command runs. It too counts from the command's start. */
  laterLimitMs?: Promise<number>;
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
  /**
   * With `asTest`: waits until no other test command of either side runs, and holds new ones back. Neither `timeoutMs`
   * nor `durationMs` counts a command's wait for its turn.
   */
  alone?: boolean;
  /** Starts the services, with the plain values of `test-env`, for a command that is no test. A test always has them. */
  withServices?: boolean;
  /** The names of the projects that it runs for, which choose its services. With none, it gets those of all. */
  projects?: string[];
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
  /** Both streams, in order of arrival. This and the next two keep 30,000 characters, from the start and the end. */
  output: string;
  stdout: string;
  stderr: string;
  durationMs: number;
}

/** A tree that commands run in. */
export interface Checkout {
  /** The repository's root, as commands see it. */
  readonly root: string;
  /**
   * Runs a Bash command. Its failure is a value. Throws `Unfinished` when the sandbox cannot start or
   * a service or `reset-command` fails, and the signal's reason when the run is aborted.
   */
  run(command: string, options?: CommandOptions): Promise<CommandResult>;
  /** Starts a server that speaks on its standard streams. Killing it ends all its children. */
  start(argv: string[], options?: Pick<CommandOptions, 'env' | 'cwd'>): ChildProcessWithoutNullStreams;
  /**
   * Where Refuter itself can open a path that a command or a model named, relative to `root` or absolute. The file need
   * not exist. Throws when the path, with its links followed, leaves the checkout and its shared folder.
   */
  hostPath(path: string): Promise<string>;
}

/**
 * A writable overlay on a side's tree and home, or a copy of them where overlays do not work. Its commands run in turn,
 * and it is thrown away after them. In an overlay, `hostPath` finds only the files that have been written.
 */
export interface Layer extends Checkout {
  /** An empty, writable folder outside the repository, at the same path for commands and for Refuter. */
  readonly sharedFolder: string;
  dispose(): Promise<void>;
}

export interface LayerOptions {
  /** The layer holds what git would check out, had these been part of the side's commit. So does its index. */
  edits?: TreeEdit[];
  /** Untracked files to add. Throws `PathTaken` unless the side has room for each. */
  files?: NewFile[];
  /** Copies the tree even where overlays work. In an overlay, a folder that already exists cannot be renamed (EXDEV). */
  copyTree?: boolean;
}

/** One command that installs or builds. It has a network, through the relay. */
export interface SetupStep {
  /** The names of the projects that need it. After it fails, their later steps are left out. With none, it may fail. */
  projects: string[];
  /** From the repository's root. */
  cwd: string;
  command: string;
  /** Its failure counts, but keeps nothing else from running: a failing test may say more than a build does. */
  optional?: boolean;
}

export interface SetupFailure {
  step: SetupStep;
  result: CommandResult;
  log: string;
}

/** One server, with data of its own. Two may have the same name or port, if they serve different projects. */
export type PlannedService = Service & {
  /** Its key in the settings or the workflow, which is also a name of the sandbox's loopback. */
  name: string;
  /** The names of the projects whose setup and tests it serves. With none, it serves all. */
  projects: string[];
};

/** What a side holds beyond its commit. */
export interface SideContents {
  /** The workspace's ignored folders that it gets a copy of, each with a slash at its end. */
  borrowed: string[];
  /** Those of them that a build wrote. */
  builds?: string[];
  setup: SetupStep[];
  services?: PlannedService[];
}

/**
 * Base or head: a commit, its installed dependencies and its build. It is made on first use. After setup its tree and
 * its home are frozen, so nothing that one command writes can reach another.
 */
export interface Side {
  readonly name: 'base' | 'head';
  readonly commit: string;
  /**
   * Runs the setup steps once, and gives those that failed. A required step gets a second try, since the network may
   * have failed it. Throws `setup-failed` when a service does not start, or a step fails after a host was refused.
   * The methods below wait for this.
   */
  setUp(): Promise<SetupFailure[]>;
  /** Runs them once more, in a new checkout that nothing else uses. It tells a lasting failure from an outage. */
  setUpAgain(): Promise<SetupFailure[]>;
  /** Names the hosts that its setup was refused and did without, and says how to allow them. Null if there were none. */
  refusal(): Promise<string | null>;
  /** Sentences on where its services differ from their images. */
  serviceNotices(): Promise<string[]>;
  /** The paths whose content could not be had: files in Git LFS, and submodules. */
  missingContent(): Promise<string[]>;
  /**
   * What a command writes to its home ends with that command; where overlays do not work, the home is read-only.
   * With `blankHome`, and always under `sandbox: none`, each command gets an empty home instead.
   */
  readOnly(options?: { blankHome?: boolean }): Promise<Checkout>;
  layer(options?: LayerOptions): Promise<Layer>;
  /** Removes secrets from what was read from a report file. A command's own output never holds any. */
  redact<Data>(data: Data): Data;
}

export interface Sides {
  base: Side;
  head: Side;
}

/** What a repository's projects need in order to run in the sandbox. */
export interface ProjectEnvironment {
  /** The variables that every command gets, given its private home, the repository's root and whether it is setup. */
  env(context: { home: string; root: string; isSetup: boolean }): Record<string, string>;
  /** Options for variables such as MAVEN_OPTS. They go after those that the team has set there. */
  options?(context: { home: string }): Record<string, string>;
  /**
   * The host's package caches that seed each side's home, so that what is already downloaded works offline.
   * `host` is absolute and need not exist; `home` is relative to the private home.
   */
  caches: { host: string; home: string }[];
}
