import { posix } from 'node:path';
import picomatch from 'picomatch';
import { isWithin } from '../../core/paths.ts';
import { shellWord } from '../../core/shell.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { type Field, json, jsonc, yaml } from '../repository/formats.ts';
import { folderOf, globsIn, pathFrom, upFrom } from '../repository/layout.ts';

const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];
const IMPORTING = ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs', 'vue', 'svelte'];
const RUNNER_CONFIG = /^(jest|vitest)\.config\.\w+$/;

/** One package of a workspace, or its root. */
export interface Member {
  path: string;
  manifest: Field;
  scripts: Field;
  /** Nx's project.json, or the `nx` field of package.json. */
  nx: Field;
}

export function dependenciesOf(manifest: Field): [name: string, range: Field][] {
  return DEPENDENCY_FIELDS.flatMap((field) => manifest.at(field).entries);
}

export async function memberAt(path: string, files: CommitFiles): Promise<Member> {
  const [text, project] = await files.readIn(path, 'package.json', 'project.json');
  const manifest = json(text);
  return { path, manifest, scripts: manifest.at('scripts'), nx: project ? jsonc(project) : manifest.at('nx') };
}

/** The packages that a workspace's root lists. */
export async function membersOf({ path: root, manifest }: Member, files: CommitFiles): Promise<Member[]> {
  const [pnpm, lerna] = await files.readIn(root, 'pnpm-workspace.yaml', 'lerna.json');
  const lists = [manifest.at('workspaces'), manifest.at('workspaces', 'packages'), yaml(pnpm).at('packages')];
  const declared = lists.flatMap(({ texts }) => texts);
  const globs = declared.length > 0 ? declared : json(lerna).at('packages').texts;
  const usesNx = files.has(pathFrom(root, 'nx.json'));
  if (globs.length === 0 && !usesNx) return [];

  const included = globs.filter((glob) => !glob.startsWith('!'));
  const excluded = globs.flatMap((glob) => /^!(.*)/.exec(glob)?.[1] ?? []);
  const [isIncluded, isExcluded] = [globsIn(root, included), globsIn(root, excluded)];
  const packages = files.named(/^package\.json$/).map(folderOf);
  const listed = packages.filter((path) => isIncluded(path) && !isExcluded(path));
  const folders = new Set([...listed, ...(usesNx ? files.foldersWith(/^project\.json$/) : [])]);
  const inside = [...folders].filter((path) => path !== root && isWithin(root, path));
  return Promise.all(inside.sort().map((path) => memberAt(path, files)));
}

/** For each member, the folders that it depends on: by its manifest, and by what Turborepo and Nx add. */
export async function dependencyGraph(
  root: string,
  members: Member[],
  files: CommitFiles,
): Promise<Map<string, string[]>> {
  const folders = foldersByName(members);
  const turbo = jsonc(await files.read(pathFrom(root, 'turbo.json')));
  const tasks = [...turbo.at('tasks').entries, ...turbo.at('pipeline').entries];

  const dependsOn = ({ path, manifest, nx }: Member): string[] => {
    const declared = dependenciesOf(manifest).flatMap(([name, { text: range }]) => {
      const local = /^(?:(?:file|link|portal):|(?:workspace:)?(?=\.\.?\/))(.+)/.exec(range)?.[1];
      const alias = /^workspace:(@?[^@]+)@/.exec(range)?.[1];
      return local ? pathFrom(path, local) : (folders.get(alias ?? name) ?? []);
    });
    const byTasks = tasks
      .filter(([task]) => !task.includes('#') || task.startsWith(`${manifest.at('name').text}#`))
      .flatMap(([, task]) => task.at('dependsOn').texts.flatMap((other) => /^(.+)#/.exec(other)?.[1] ?? []));
    const globs = nx.at('implicitDependencies').texts.filter((name) => !name.startsWith('!'));
    const implicit = globs.length > 0 ? [...folders.keys()].filter((name) => picomatch.isMatch(name, globs)) : [];
    return [...declared, ...[...byTasks, ...implicit].flatMap((name) => folders.get(name) ?? [])];
  };
  return new Map(members.map((member) => [member.path, dependsOn(member)]));
}

function foldersByName(members: Member[]): Map<string, string> {
  return new Map(members.flatMap((member) => memberNames(member).map((name) => [name, member.path] as const)));
}

export function memberNames({ manifest, nx }: Member): string[] {
  return [manifest.at('name').text, nx.at('name').text].filter(Boolean);
}

/** For each package, the others that it imports: by name, by an alias of TypeScript's, or by a path that leaves it. */
export async function importsAmong(members: Member[], files: CommitFiles): Promise<Map<string, string[]>> {
  if (members.length < 2) return new Map();
  const imports = new Map(members.map(({ path }): [string, string[]] => [path, []]));
  const ownerOf = (path: string): string | undefined => upFrom(path).find((folder) => imports.has(folder));
  const targets = foldersByName(members);
  for (const config of files.named(/^tsconfig\.base\.json$/).concat('tsconfig.json')) {
    for (const [alias, places] of jsonc(await files.read(config)).at('compilerOptions', 'paths').entries) {
      targets.set(alias.replace(/\/?\*$/, ''), pathFrom(folderOf(config), places.texts[0] ?? ''));
    }
  }
  const starts = ['\\.\\.', ...[...targets.keys()].filter((name) => /^[\w@/.-]+$/.test(name))];
  const pattern = `(from|import|require)[ (]*['"](${starts.join('|')})(/[^'"]*)?['"]`;
  for (const { path, text } of await files.search(pattern, IMPORTING)) {
    const specifier = text.replace(/^[^'"]*.|.$/g, '');
    const named = targets.get(upFrom(specifier).find((name) => targets.has(name)) ?? '');
    const [from, to] = [ownerOf(path), ownerOf(named ?? pathFrom(folderOf(path), specifier))];
    if (from !== undefined && to !== undefined && to !== from) imports.get(from)?.push(to);
  }
  return new Map([...imports].map(([path, others]) => [path, [...new Set(others)]]));
}

/** For a project whose `test` target is declared to Nx, or inferred by Nx from a runner's configuration. */
export function nxTestCommand({ path, manifest, nx }: Member, files: CommitFiles): string | null {
  const isInferred = files.named(RUNNER_CONFIG).some((config) => folderOf(config) === path);
  if (!nx.at('targets', 'test').exists && !isInferred) return null;
  const name = nx.at('name').text || manifest.at('name').text || posix.basename(path);
  return `npx nx run ${shellWord(`${name}:test`)} --skip-nx-cache`;
}
