import type { InstalledToolchain } from '../sandbox/toolchains.ts';
import type { CommitFiles } from './repository/commit-files.ts';
import { pathFrom, upFrom } from './repository/layout.ts';

/** A language's own programs: how a job gets them, and what the sandbox must show of them. */
export interface Toolchain extends InstalledToolchain {
  /** Those of its source files. Git shows them as text, whatever bytes they hold. */
  extensions: string[];
  /**
   * The steps that `refuter init` writes to install it, for projects in these folders. Their caches stay off: a
   * comment's run shares the default branch's cache, and handles a fork's code.
   */
  workflowSteps?(folders: string[], files: CommitFiles): Promise<string[]>;
}

export function uses(action: string, ...inputs: string[]): string {
  return [
    `- uses: ${action}`,
    ...(inputs.length > 0 ? ['  with:'] : []),
    ...inputs.map((input) => `    ${input}`),
  ].join('\n');
}

/** The first file of one of these names in a project's folder, or above it. */
export function nearest(names: string[], folders: string[], files: CommitFiles): string | undefined {
  return folders
    .flatMap(upFrom)
    .flatMap((folder) => names.map((name) => pathFrom(folder, name)))
    .find(files.has);
}

export function versionInput(tool: string, file: string | undefined, fallback: string): string {
  return file ? `${tool}-version-file: ${JSON.stringify(file)}` : `${tool}-version: ${JSON.stringify(fallback)}`;
}
