import { posix } from 'node:path';
import picomatch from 'picomatch';
import { shellWord } from '../../core/shell.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { type Field, json, jsonc, yaml } from '../repository/formats.ts';
import { folderOf, isWithin, pathFrom, relativeTo, upFrom } from '../repository/layout.ts';

const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];
const IMPORTING = ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs', 'vue', 'svelte'];
const RUNNER_CONFIG = /^(jest|vitest)\.config\.\w+$/;

/** One package of a workspace, or its root. */
export interface Member {
  path: string;
  manifest: Field;
  /** Nx's project.json, or the `nx` field of package.json. */
  nx: Field;
}

export function dependenciesOf(manifest: Field): [name: string, range: Field][] {
  return DEPENDENCY_FIELDS.flatMap((field) => manifest.at(field).entries);
}

export async function memberAt(path: string, files: CommitFiles): Promise<Member> {
  const [text, project] = await Promise.all(
    ['package.json', 'project.json'].map((name) => files.read(pathFrom(path, name))),
  );
  const manifest = json(text ?? '');
  return { path, manifest, nx: project ? jsonc(project) : manifest.at('nx') };
}

/** The folders of the packages that a workspace's root lists. */
export async function memberFolders({ path: root, manifest }: Member, files: CommitFiles): Promise<string[]> {
  const [pnpm, lerna] = await Promise.all(
    ['pnpm-workspace.yaml', 'lerna.json'].map((name) => files.read(pathFrom(root, name))),
  );
  const lists = [manifest.at('workspaces'), manifest.at('workspaces', 'packages'), yaml(pnpm ?? '').at('packages')];
  const declared = lists.flatMap(({ texts }) => texts);
  const globs = declared.length > 0 ? declared : json(lerna ?? '').at('packages').texts;
  const usesNx = files.has(pathFrom(root, 'nx.json'));
  if (globs.length === 0 && !usesNx) return [];

  const matcher = (list: string[]) => picomatch(list.map((glob) => pathFrom(glob.replace(/^!/, ''))).filter(Boolean));
  const isIncluded = matcher(globs.filter((glob) => !glob.startsWith('!')));
  const isExcluded = matcher(globs.filter((glob) => glob.startsWith('!')));
  const isListed = (path: string): boolean => isIncluded(relativeTo(root, path)) && !isExcluded(relativeTo(root, path));
  const listed = files
    .named(/^package\.json$/)
    .map(folderOf)
    .filter(isListed);
  const folders = new Set([...listed, ...(usesNx ? files.foldersWith(/^project\.json$/) : [])]);
  return [...folders].filter((path) => path !== root && isWithin(root, path)).sort();
}

/** For each member, the folders that it depends on: by its manifest, and by what Turborepo and Nx add. */
export async function dependencyGraph(
  root: string,
  members: Member[],
  files: CommitFiles,
): Promise<Map<string, string[]>> {
  const names = members.flatMap(({ path, manifest, nx }) =>
    [manifest.at('name').text, nx.at('name').text].filter(Boolean).map((name) => [name, path] as const),
  );
  const folders = new Map(names);
  const [turbo, imports] = await Promise.all([
    files.read(pathFrom(root, 'turbo.json')).then(jsonc),
    files.has(pathFrom(root, 'nx.json')) ? nxImports(root, members, folders, files) : [],
  ]);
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
    return [
      ...declared,
      ...[...byTasks, ...implicit].flatMap((name) => folders.get(name) ?? []),
      ...imports.filter(({ from }) => from === path).map(({ to }) => to),
    ];
  };
  return new Map(members.map((member) => [member.path, dependsOn(member)]));
}

/** Nx takes its graph from the imports in the source, through package names and TypeScript's path aliases. */
async function nxImports(
  root: string,
  members: Member[],
  folders: Map<string, string>,
  files: CommitFiles,
): Promise<{ from: string | undefined; to: string }[]> {
  const paths = new Set(members.map(({ path }) => path));
  const ownerOf = (path: string): string | undefined => upFrom(path).find((folder) => paths.has(folder));
  const configs = await Promise.all(
    ['tsconfig.base.json', 'tsconfig.json'].map((name) => files.read(pathFrom(root, name))),
  );
  const targets = new Map(folders);
  for (const [alias, places] of configs.flatMap((text) => jsonc(text).at('compilerOptions', 'paths').entries)) {
    const owner = ownerOf(pathFrom(root, places.texts[0] ?? ''));
    if (owner !== undefined) targets.set(alias.replace(/\/?\*$/, ''), owner);
  }
  const spellings = [...targets.keys()].flatMap((name) => [`'${name}'`, `"${name}"`, `'${name}/`, `"${name}/`]);
  return (await files.search(spellings, IMPORTING)).flatMap(({ path, text }) => {
    const to = targets.get(text.slice(1, -1));
    return to === undefined ? [] : [{ from: ownerOf(path), to }];
  });
}

/** For each of these packages, the others whose files it imports by a path that starts with `../`. */
export async function relativeImports(packages: string[], files: CommitFiles): Promise<Map<string, string[]>> {
  const imports = new Map(packages.map((path) => [path, new Set<string>()]));
  const ownerOf = (path: string): string | undefined =>
    upFrom(path).find((folder) => imports.has(folder) || files.has(`${folder}/package.json`));
  const pattern = `(from|import|require)[ (]*['"]\\.\\./[^'"]*`;
  for (const { path, text } of packages.length > 1 ? await files.search({ pattern }, IMPORTING) : []) {
    const [from, to] = [ownerOf(path), ownerOf(pathFrom(folderOf(path), text.replace(/^.*['"]/, '')))];
    if (from !== undefined && to !== undefined && to !== from && imports.has(to)) imports.get(from)?.add(to);
  }
  return new Map([...imports].map(([path, others]) => [path, [...others]]));
}

/** For a project whose `test` target is declared to Nx, or inferred by Nx from a runner's configuration. */
export function nxTestCommand({ path, manifest, nx }: Member, files: CommitFiles): string | null {
  const isInferred = files.named(RUNNER_CONFIG).some((config) => folderOf(config) === path);
  if (!nx.at('targets', 'test').exists && !isInferred) return null;
  const name = nx.at('name').text || manifest.at('name').text || posix.basename(path);
  return `npx nx run ${shellWord(`${name}:test`)} --skip-nx-cache`;
}
