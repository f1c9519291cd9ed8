import { type Endpoint, endpointsIn, isLocalhost } from '../core/hosts.ts';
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

const NAMES_A_REGISTRY = /(registry|index|proxy|mirror)[\w-]*[ =]+\S+/gi;

/** The hosts in setup's commands and variables. */
export function hostsNamedBy(text: string): Endpoint[] {
  // On the machine's loopback, any server but a registry may be the developer's own, which setup must not reset.
  const elsewhere = endpointsIn(text).filter(({ host }) => !isLocalhost(host));
  return [...elsewhere, ...endpointsIn(text.match(NAMES_A_REGISTRY)?.join('\n') ?? '')];
}

/** Where a commit's lockfiles and registry settings say that its packages come from. */
export async function hostsNamedIn(files: CommitFiles): Promise<Endpoint[]> {
  const namesHosts = (path: string): boolean =>
    isLockfile(path) || TOOLCHAINS.some(({ registries }) => registries?.files?.test(path));
  // A fixture's lockfile installs nothing. A tool's hidden folder belongs to the project around it.
  const isInProject = (path: string): boolean => !files.isExcluded(folderOf(path).replace(/(^|\/)\..*/, ''));
  const texts = await Promise.all(files.paths.filter((path) => namesHosts(path) && isInProject(path)).map(files.read));
  return texts.flatMap((text) => endpointsIn(text.replace(DESCRIPTION, '')));
}
