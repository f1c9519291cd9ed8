// A mark that stays silent shows nothing if the tests ran a copy of its file that was made before the mark.
import { posix } from 'node:path';
import { groupBy } from '../../core/group-by.ts';
import { shellWord } from '../../core/shell.ts';
import { ecosystemsOf } from '../../ecosystems/all.ts';
import { folderOf, upFrom } from '../../ecosystems/repository/layout.ts';
import { asLines } from '../../ecosystems/runners.ts';
import type { CommitTree } from '../../git/commit-tree.ts';
import { entriesOf } from '../../git/run-git.ts';
import type { Layer } from '../../sandbox/checkout.ts';
import type { MarkedLayer } from './marked-layer.ts';
import type { ChangedCode } from './measurement.ts';

/** Build output that is committed all the same. */
const COMMITTED_BUILD = /(^|\/)dist\//;
/** Takes the names of files on its input, one to a line. */
const HASH_NAMESAKES =
  '{ find . ~ -name .git -prune -o -type f -print0 | grep -zFf <(cat <&3) | xargs -0r sha1sum -z; } 3<&0';

interface UsedLayer {
  layer: Layer;
  marked: MarkedLayer;
  /** Head's own files. */
  tree: CommitTree;
  /** A probe's files, which no build wrote. */
  added: string[];
}

export interface LayerFile {
  path: string;
  /** A command wrote it after the marks were put in. */
  isNew: boolean;
}

/** For each of these files that has such a copy in the layer, a sentence that says where. `stale` are the builds among them. */
export async function unmarkedCopies(
  paths: string[],
  sources: ChangedCode['sources'],
  used: UsedLayer,
): Promise<{ doubts: Map<string, string>; stale: Set<string> }> {
  const [doubts, stale] = [new Map<string, string>(), new Set<string>()];
  if (paths.length === 0) return { doubts, stale };
  const tracked = new Set(await used.tree.list());
  const languages = groupBy(paths, (path) => sources.get(path)?.marks ?? null);

  const files = [...languages.keys()].some(({ outputs }) => outputs) ? await filesIn(used) : [];
  for (const [{ outputs }, own] of languages) {
    const built = files.filter(({ path }) => outputs?.test(path));
    for (const [path, build] of staleBuilds(own, built, tracked)) {
      doubts.set(path, `The tests may run it from ${build}, which nothing built again with marks.`);
      stale.add(build);
    }
  }

  const copied = paths.filter((path) => sources.get(path)?.marks.isCopiedByInstall);
  for (const [path, copy] of copied.length > 0 ? await installedCopies(copied, tracked, used) : [])
    doubts.set(path, `The tests may run a copy of it, in ${copy}.`);
  return { doubts, stale };
}

/**
 * For each source, a build beside or above it of which no output is new. A build is a folder that git does not track,
 * or else the loose outputs of one that it does.
 */
export function staleBuilds(sources: string[], outputs: LayerFile[], tracked: Set<string>): Map<string, string> {
  const written = [...tracked].filter((path) => !COMMITTED_BUILD.test(path));
  const sourceFolders = new Set([...new Set(written.map(folderOf))].flatMap(upFrom));
  const builds = groupBy(outputs, ({ path }) => {
    if (tracked.has(path) && !COMMITTED_BUILD.test(path)) return null;
    const own = upFrom(folderOf(path)).findLast((folder) => !sourceFolders.has(folder));
    return isToolsOwn(own ?? path, sources) ? null : (own ?? folderOf(path));
  });
  const stale = [...builds].filter(([, files]) => !files.some(({ isNew }) => isNew));
  const byPlace = new Map(
    stale.map(([folder, [{ path }]]) => (sourceFolders.has(folder) ? [folder, path] : [folderOf(folder), folder])),
  );
  return new Map(
    sources.flatMap((source) => {
      const build = upFrom(folderOf(source)).flatMap((folder) => byPlace.get(folder) ?? [])[0];
      return build ? [[source, build]] : [];
    }),
  );
}

/** Hidden, as `.yarn` is, and not known for a build, as `.next` is. */
function isToolsOwn(path: string, [source = '']: string[]): boolean {
  const name = posix.basename(path);
  return name.startsWith('.') && !ecosystemsOf(source).some(({ buildFolders }) => buildFolders?.test(name));
}

async function filesIn({ layer, marked, added }: UsedLayer): Promise<LayerFile[]> {
  const installed = String.raw`\( -name .git -o -name node_modules -o -name vendor -o -name venv \)`;
  const each = String.raw`\( -newer ${shellWord(marked.stamp)} -printf '+%P\0' -o -printf '-%P\0' \)`;
  const entries = await listed(layer, `find . -type d ${installed} -prune -o -type f ${each}`);
  const files = entries.map((entry) => ({ path: entry.slice(1), isNew: entry.startsWith('+') }));
  return files.filter(({ path }) => !added.includes(path));
}

/** For each file, the folder of an untracked one with its name and its bytes. */
async function installedCopies(paths: string[], tracked: Set<string>, used: UsedLayer): Promise<[string, string][]> {
  const names = asLines(paths.map((path) => `/${posix.basename(path)}`));
  const found = (await listed(used.layer, HASH_NAMESAKES, names)).map((entry) => {
    const path = entry.slice(entry.indexOf(' ') + 2).replace(/^\.\//, '');
    return { path, key: `${entry.slice(0, entry.indexOf(' '))} ${posix.basename(path)}` };
  });
  const copies = new Map(found.filter(({ path }) => !tracked.has(path)).map(({ key, path }) => [key, path]));
  return paths.flatMap((path) => {
    const copy = copies.get(`${used.marked.originals.get(path)} ${posix.basename(path)}`);
    return copy ? [[path, folderOf(copy).replace(/^\/.*?\/home\//, '~/')]] : [];
  });
}

/** A result keeps only the ends of a long output. */
async function listed(layer: Layer, command: string, stdin?: string): Promise<string[]> {
  const pieces: string[] = [];
  await layer.run(command, { stdin, onOutput: (text, stream) => void (stream === 'stdout' && pieces.push(text)) });
  return entriesOf(pieces.join(''));
}
