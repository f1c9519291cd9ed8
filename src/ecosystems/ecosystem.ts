import type { Environment } from '../core/settings/settings.ts';
import type { ChangedFile } from '../git/diff.ts';
import type { ProjectEnvironment } from '../sandbox/checkout.ts';
import type { CiCommands } from './ci-commands.ts';
import type { ProgramLanguage } from './programs.ts';
import type { CommitFiles } from './repository/commit-files.ts';
import type { Runners } from './runners.ts';
import type { Marks } from './syntax/marks.ts';
import type { Toolchain } from './toolchain.ts';

/** A folder with a manifest: a package, a module or a crate. Paths are from the repository's root. */
export interface Package {
  path: string;
  /** The folders of the repository that its manifest depends on. */
  dependsOn: string[];
  /** The folders of the packages that it imports, listed or not, and so needs installed and built. */
  imports?: string[];
  /** What other code calls it, apart from its folder's name. */
  names?: string[];
  /**
   * `declared`: its manifest or its tool's convention says how to test it. `guessed`: it seems to have tests, which a
   * declared project around it may run. `lint`: its command runs no test that can be named, as with a linter.
   */
  tests: 'declared' | 'guessed' | 'lint' | 'none';
  /** Null where it has no tests, or nothing says how to run them. */
  testCommand: string | null;
  /** The scripts that its test command runs, and all that its manifest has. */
  scripts?: { run: string[]; all: string[] };
  /** Works offline, after the install. */
  buildCommand?: string | null;
  /** Steps that its framework is known to need before the tests. `refuter doctor` tries them where tests fail. */
  knownSteps?: string[];
  /** Its tests also run code in other languages, through a native extension. */
  compilesNative?: boolean;
}

export type PackageTests = Pick<Package, 'tests' | 'testCommand' | 'scripts'>;

/** Packages that are installed together: a workspace, a multi-module build, or one package alone. */
export interface PackageGroup {
  root: string;
  packages: Package[];
  /** The manifests and lockfiles that say what is installed. They need not exist. */
  manifests: string[];
  /** Installs the package manager itself, where the machine lacks it. */
  toolCommand?: string | null;
  /** Installs what these packages need, from `root`. */
  installCommand?(needed: Package[]): string | null;
  /** The name of the folder, in each package, that holds what was installed. */
  installsInto?: string;
  /** Fills the build cache in the home, which is frozen after setup. */
  warmCommand?: string;
  /** The workspace's installed dependencies hold a copy of the group's own code, so they fit no other commit. */
  installCopiesSource?: boolean;
  /** Goes before a test command from the settings, so that it finds the installed programs. */
  activation?: string;
  /** A folder of the repository with installed programs, which every command should find on PATH. */
  programs?: string;
  /** Tests every package of a workspace in one run, from `root`. */
  testAllCommand?: string;
  /** Set where one run of the tool tests several packages best. The chosen ones then make one project, at `root`. */
  together?(chosen: Package[], change: ChangedSources | null): Promise<{ setupCommand: string; testCommand: string }>;
}

export interface ChangedSources {
  files: ChangedFile[];
  head: CommitFiles;
}

/** The machine and the user's checkout, as detection sees them. */
export interface Host {
  hasProgram(name: string): boolean;
  /** What one of its own programs prints, such as its version. Empty if that fails. */
  outputOf(command: string[]): Promise<string>;
  /** The checkout's absolute path. */
  root: string;
  /** Its ignored entries that could serve as installed dependencies. Folders end in a slash. */
  installed: string[];
  workingDirectory: string;
}

/** A manifest that holds scripts beside what belongs with the source. Each `text` is that of such a file. */
export interface ScriptManifest {
  manifest: string;
  /** Matches a command that may call its scripts. */
  callers: RegExp;
  /** Each script's command, by its name. */
  scriptsIn(text: string): Map<string, string>;
  /** The steps of the scripts that a command calls. */
  stepsRunBy(command: string, text: string): string[];
  /** The manifest with an older one's way of running the tests. Null if either cannot be read. */
  withTestsOf(older: string, text: string): string | null;
}

/** All that Refuter knows of one language or build tool. A new one is a folder that exports this, and a line in all.ts. */
export interface Ecosystem {
  /** Tells apart two projects in one folder. */
  name: string;
  /** Matches a command that plainly runs its tools. */
  tools?: RegExp;
  /** Matches the names of the programs that run the file which follows them. */
  interpreters?: RegExp;
  toolchain?: Toolchain;
  /** How its tools appear in a workflow. Without it, their commands are told by the names of scripts and steps. */
  ci?: CiCommands;
  /** The names of the files that make a folder one of its packages. */
  manifests?: string[];
  /** The names of its lockfiles, whose changes no agent is shown. */
  lockfiles?: string[];
  /** Matches the source files that its tests can run. */
  sources: RegExp;
  /** How to see which of their statements run. Without it, a change to them is unmeasured. */
  marks?: Marks;
  /** Matches the names of the folders that its builds write. Only these and `installsInto` are lent from the workspace. */
  buildFolders?: RegExp;
  /** Matches the paths that look like its tests, beyond the names that every language uses. */
  testPaths?: RegExp;
  /** Matches the paths that its runners take for tests. */
  testName?: RegExp;
  /** Whether a file of such a name holds a test, and is built on this platform. */
  holdsTest?(path: string, text: string): boolean;
  /** Matches the paths that can only be its tests, or their helpers, fixtures and snapshots. */
  testMaterial?: RegExp;
  /** Each match is a test that lies within a source file. The group `name` gives its name, if it has one. */
  inlineTests?: RegExp[];
  /** Its runner may report a source file as a test file, or name no file at all. */
  testsLieInSource?: boolean;
  /** What hints that other files serve the tests: a word in the path, or an import of a library. */
  testHints?: { words?: string[]; libraries: string[] };
  /** Its toolchain tells tests from source, so that a file named `helpers` or one that asserts is source. */
  keepsTestsApart?: boolean;
  /** How its test runners are made to report each test. Without it, a command is judged by its exit status. */
  runners?: Runners;
  /** How a probe's program is shown to run to its end. Without it, a program is only shown to be read. */
  programs?: ProgramLanguage;
  /**
   * How a person runs one test, for each runner that a command may name. `$&` keeps the user's own way to start the
   * runner, such as `uv run pytest`. Without the part in brackets, the command runs a whole FILE.
   */
  oneTest?: [runner: RegExp, command: string][];
  discover(files: CommitFiles, host: Host): Promise<PackageGroup[]>;
  /** A test command that works on both sides, where the change adds or takes away something that the command calls. */
  commandForBoth?(base: Package, head: Package): string | undefined;
  /** A package's tests never run the code of another package inside its folder, unless they depend on it. */
  sealed?: boolean;
  /** Its commands may run any language's tests, and most often only call another ecosystem's tool. */
  wraps?: boolean;
  /** A package that another one links to needs an install and a build of its own. */
  linksPackages?: boolean;
  /** The part of a manifest that says what is installed. By default it is the whole file. */
  dependencyPart?(name: string, text: string): unknown;
  /** For each kind of file name, the part of such a file that says how the tests are run. */
  testSettings?: [name: RegExp, part: (text: string) => unknown][];
  scripts?: ScriptManifest;
  env?: ProjectEnvironment['env'];
  options?: ProjectEnvironment['options'];
  caches?(host: Environment & { HOME: string }): ProjectEnvironment['caches'];
}

/** The tests of a package whose manifest or tool says how to run them. Without a command, it has none. */
export function declared(command: string | false | null | undefined): PackageTests {
  return command ? { tests: 'declared', testCommand: command } : { tests: 'none', testCommand: null };
}

/** A package that is installed by itself. */
export function alone(only: Package, manifests: string[], installCommand: string | null = null): PackageGroup {
  return { root: only.path, packages: [only], manifests, installCommand: () => installCommand };
}
