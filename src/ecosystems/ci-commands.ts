import type { CommitFiles } from './repository/commit-files.ts';

/** What one command of a language's tools may do. Where two patterns match at one place, the earlier kind holds. */
export const TOOL_KINDS = [
  'publish',
  /** It installs a toolchain or a package manager, which `prepare` or Refuter's own job provides. */
  'toolchain',
  /** It fetches a program for a later command, which then decides. */
  'download',
  /** It installs the project's dependencies. */
  'install',
  'test',
  /** It lints, audits or reports. */
  'check',
  'build',
] as const;

/** A script or a target that a command calls by its name. */
export interface Call {
  name: string;
  /** What tells it from others of its kind, where its name does not. */
  subject?: string;
  /** Where it runs, from the repository's root. */
  folder: string;
  /** Its shell commands, where they can be read. */
  script?: string;
  /** A shell condition, for the repository's root, that holds while the script exists. */
  exists?: string;
}

/** One simple command of a job, and the folder that it runs in. */
export interface Invocation {
  text: string;
  folder: string;
}

/** An action that a job uses, with its inputs. */
export interface ActionUse {
  uses: string;
  inputs: Record<string, string>;
}

export interface JobOutline {
  /** The commands that will run, with those that they call, one to a line. */
  commands: string;
  /** Those that were left out, since they install a toolchain. */
  toolchainCommands: string;
  actions: ActionUse[];
  folder: string;
  /** The packages of this language that it works on. */
  group?: { root: string; installsInto?: string; activation?: string };
}

export interface Preparation {
  command?: string | null;
  /** A value may name `$HOME`, `$PATH` and `$GITHUB_WORKSPACE`. */
  env?: Record<string, string>;
}

/** How a language's tools appear in a workflow, and what they need in order to work in the sandbox. */
export interface CiCommands {
  kinds: Partial<Record<(typeof TOOL_KINDS)[number], RegExp>>;
  /** Matches a test command that, at the root of a workspace, runs every member that it does not name. */
  runsMembers?: RegExp;
  /** Matches a command that pays no heed to where one project ends and the next begins. */
  reachesBelow?: RegExp;
  /** The matrix key that gives its version, and the command that prints this machine's. */
  version?: { key: RegExp; command: string[] };
  calls?(command: Invocation, files: CommitFiles): Promise<Call[]>;
  /** Shell conditions, for the repository's root, that hold now and without which the command would mean nothing. */
  needs?(command: Invocation, files: CommitFiles): Promise<string[]>;
  /** The command as it must be in the sandbox, where the system is read-only and the tests are offline. */
  adapt?(command: Invocation, files: CommitFiles): string | Promise<string>;
  /** A command that downloads and builds what this test command would, and runs no test. */
  warm?(testCommand: string): string | undefined;
  /** Stands in for the job's actions: it provides the package managers, and a place that they can install into. */
  prepare?(
    job: JobOutline,
    files: CommitFiles,
    host: { hasProgram(name: string): boolean },
  ): Preparation | Promise<Preparation>;
}

/** The folders before a script's name, as in `python src/manage.py`. */
const TO_SCRIPT = /(?:[\w./-]*\/(?=[\w-]+\.\w+(?: |$)))?/;

/** Matches one of these as whole words of a command, whatever starts it: a path, `npx`, `uv run`, `bundle exec`. */
export function program(...choices: (string | RegExp)[]): RegExp {
  const sources = choices.flatMap((choice) =>
    typeof choice === 'string' ? choice.trim().split(/\s+/) : choice.source,
  );
  return new RegExp(`(?<=^|[\\s"']|^\\S*/|bin/)${TO_SCRIPT.source}(?:${sources.join('|')})(?=[\\s"'@]|$)`);
}

/** The inputs of the first action whose name matches. */
export function inputsOf(actions: ActionUse[], name: RegExp): Record<string, string> | undefined {
  return actions.find(({ uses }) => name.test(uses))?.inputs;
}
