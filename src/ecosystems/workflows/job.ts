import type { Service } from '../../core/settings/settings.ts';
import type { ActionUse } from '../ci-commands.ts';

/** Stands for a value that only a run on GitHub has, such as the output of another step. */
export const UNKNOWN = 'refuter_unknown_value';
export const SECRET_MARK = /refuter_secret_\w+?_value/g;

/** Stands for a secret. It is a valid name and password, so that a service and its clients can agree on it. */
export function secretMark(name: string): string {
  return `refuter_secret_${name.toLowerCase().replace(/\W/g, '_')}_value`;
}

/** Tells a job from the others of its workflow, and from its other parts. */
export function nameOfJob({ id, part }: Job): string {
  return [id, ...part].join(', ');
}

/** One step, with its expressions evaluated. A composite action's steps stand in its place. */
export interface Step {
  /** Empty where it has none. */
  name: string;
  action?: ActionUse;
  script?: string;
  /** From the repository's root. */
  folder: string;
  /** The plain variables that it runs with: the workflow's, the job's, its own, and what earlier steps set. */
  env: Record<string, string>;
  /** The names of its own variables that hold secrets. */
  secrets: string[];
  hasPipefail: boolean;
  mayFail: boolean;
}

/** A Linux job that runs for a pull request, with one entry of its matrix. */
export interface Job {
  file: string;
  /** Its key in the file. */
  id: string;
  /** Where its matrix divides the tests, the values that tell this part from the others. */
  part: string[];
  /** Its name, as people see it. */
  title: string;
  /** The plain variables that all its steps have. */
  env: Record<string, string>;
  services: Record<string, Service>;
  steps: Step[];
  /** The globs of the files for which its workflow runs, where it has a filter. */
  paths: string[];
  mayFail: boolean;
  /** It has an `environment`, or waits for a job that has one. */
  deploys: boolean;
}
