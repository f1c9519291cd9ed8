import type { ProjectEnvironment, SideContents } from '../../sandbox/checkout.ts';
import type { LeftOutStep } from './left-out-step.ts';

export type BySide<Value> = Record<'base' | 'head', Value>;

/** A part of a repository that is installed and tested by commands of its own. */
export interface Project {
  /** Unique in the repository, and fit for a message: its folder, and its ecosystem where two share a folder. */
  name: string;
  /** Its folder, where its commands run. Empty for the repository's root. */
  path: string;
  /** All that installs and builds it on base, as one command that a user could copy. */
  setupCommand: string | null;
  /** The part of setup that builds. It works offline, and is run again where tests are run from build output. */
  buildCommand: string | null;
  /** Null when none is known. */
  testCommand: string | null;
  /** Globs of the reports that the test command writes, from `path`. Empty when they are detected. */
  testReports: string[];
  /** The inventory: its test files on each side, from the repository's root. A run must report each of them. */
  testFiles: BySide<string[]>;
  /** Where the test command came from. */
  source: 'settings' | 'workflow' | 'manifests';
  setupSource: Project['source'];
  /** The workflow and the job that give its setup, variables and services. */
  job?: { workflow: string; id: string };
  /** Its language or build tool, where it has no test command. */
  language?: string;
  /** Commands that its framework is known to need before the tests, where no workflow or setting gives its setup. */
  knownSteps?: string[];
  /** Set when the change adds or deletes the whole project. */
  onlyOn?: 'base' | 'head';
  /** Set when the change moves it: what takes the place of these on base. */
  onBase?: Pick<Project, 'path' | 'testCommand'>;
}

/** What to install and test for one change, or for one commit. Making it runs nothing. */
export interface ProjectPlan {
  /** The projects that the change touches, and those that depend on them. */
  projects: Project[];
  /** How many others the repository has. */
  leftOut: number;
  sides: BySide<SideContents>;
  environment: ProjectEnvironment;
  /** The jobs' plain variables, which tests, probes and agents get. */
  variables: Record<string, string>;
  leftOutSteps: LeftOutStep[];
  /** Set when base runs with dependencies that were installed for head. A clause that says which. */
  staleBase: string | null;
  /** Changed files that say how the tests are run, such as package.json with another test script. */
  editedScripts: string[];
  /** Changed files that only follow a package to its new name or folder. Tests among them count as unedited. */
  merelyRenamed: string[];
}
