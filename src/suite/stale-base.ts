import type { ChangedFile } from '../git/changed-file.ts';
import { editedDependencies } from './changes.ts';

const NOT_BUILT = /(^|\/)(node_modules|vendor|venv|env|__pycache__|coverage|htmlcov|logs?|te?mp|[^/]*\.egg-info)\//;
const HIDDEN = /(^|\/)\.(?!next\/|nuxt\/|output\/|svelte-kit\/|build\/)/;
const CODE = /\.([cm]?js|ts|py|go|so|dylib|dll|node|wasm|o|a|class|jar)$/;

/** Whether an ignored entry may hold code that was built from the workspace's source. Folders end in a slash. */
export function isBuildOutput(entry: string): boolean {
  return !NOT_BUILT.test(entry) && !HIDDEN.test(entry) && (entry.endsWith('/') || CODE.test(entry));
}

/** What both sides take from the workspace, and no setup makes anew. */
export interface Carried {
  dependencies: boolean;
  buildOutput: string[];
}

/** Why base is partly head. Null when it is really base. */
export function whyStale(files: ChangedFile[], { dependencies, buildOutput }: Carried): string | null {
  const [manifest] = dependencies ? editedDependencies(files) : [];
  if (manifest) return `the change edits the dependencies in ${manifest}, and base ran with the installed ones`;
  return buildOutput[0] ? `base ran with the workspace's build output (${buildOutput[0]})` : null;
}
