import { spaced } from '../shell.ts';
import type { Environment } from './settings.ts';

/** The entries of `test-env` or `setup-env` that pass on a variable of the job. Their values count as secrets. */
export function secretNames(entries: string[]): string[] {
  return entries.filter((entry) => !entry.includes('='));
}

/** The variables that those entries give a command. One that the job has not set is left out. */
export function grantedVariables(entries: string[], job: Environment): Record<string, string> {
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const [name = '', value = job[name]] = entry.split(/=(.*)/s);
      return value === undefined ? [] : [[name, value]];
    }),
  );
}

/** The variables, with options added to what some of them hold, as for MAVEN_OPTS. */
export function withOptions(
  variables: Record<string, string>,
  options: Record<string, string> = {},
): Record<string, string> {
  const joined = Object.entries(options).map(([name, added]) => [name, spaced(variables[name], added)]);
  return { ...variables, ...Object.fromEntries(joined) };
}
