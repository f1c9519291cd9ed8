import { type Endpoint, endpointsIn } from '../core/hosts.ts';
import { isLockfile, TOOLCHAINS } from './all.ts';
import type { CommitFiles } from './repository/commit-files.ts';
import { folderOf } from './repository/layout.ts';

/** Comments, and what a lockfile repeats of a package's own description. Any package's author can put a host there. */
const DESCRIPTION = new RegExp(
  [
    /(^|[ \t])[#;].*/,
    /"(funding|authors|support)":\s*(\[[^\]]*\]|\{[^}]*\}|"[^"]*")/,
    /^[ \t]*"?(deprecated|description|homepage|license|summary)"?[ \t]*[:=].*/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

/** Where a commit's lockfiles and registry settings say that its packages come from. */
export async function hostsNamedIn(files: CommitFiles): Promise<Endpoint[]> {
  const namesHosts = (path: string): boolean =>
    isLockfile(path) || TOOLCHAINS.some(({ registries }) => registries?.files?.test(path));
  // A fixture's lockfile installs nothing. A tool's hidden folder belongs to the project around it.
  const isInProject = (path: string): boolean => !files.isExcluded(folderOf(path).replace(/(^|\/)\..*/, ''));
  const texts = await Promise.all(files.paths.filter((path) => namesHosts(path) && isInProject(path)).map(files.read));
  return texts.flatMap((text) => endpointsIn(text.replace(DESCRIPTION, '')));
}
