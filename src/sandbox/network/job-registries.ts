/** What the job's settings say of registries. Setup gets their addresses, and no credential that `setup-env` does not name. */
import { readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { type Endpoint, endpointsIn } from '../../core/hosts.ts';
import { isWithin } from '../../core/paths.ts';
import type { Environment } from '../../core/settings/settings.ts';
import type { FileTree } from '../../git/file-tree.ts';
import { type InstalledToolchain, orNothing } from '../toolchains.ts';
import type { Registries } from './registries.ts';

export interface JobRegistries {
  languages: Registries[];
  /** The public registries, and those that the job's settings name. */
  endpoints: Endpoint[];
  /** What each side's home starts with, by path. */
  homeFiles: Record<string, string>;
  /** The variables that name the originals of those files, which no command can see. */
  replacedVariables: string[];
}

const LOGIN = /:\/\/[^/\s]+@/;
const CREDENTIAL = /auth\w*\s*[=:](?!\s*(true|false))|password|token/i;

/** A file in the workspace may be the change's own, so it is no setting of the job. */
export function jobRegistries(toolchains: InstalledToolchain[], env: Environment, workspace: string): JobRegistries {
  const registries = toolchains.flatMap((each) => each.registries ?? []);
  const job: JobRegistries = { languages: registries, endpoints: [], homeFiles: {}, replacedVariables: [] };
  const namesLike = (pattern?: RegExp): string[] => Object.keys(env).filter((name) => env[name] && pattern?.test(name));
  const read = (file: string): string[] => orNothing(() => [new TextDecoder().decode(readFileSync(file))]);

  for (const { path, variable, machineFiles = [], registryPart } of registries.flatMap(
    (each) => each.userSettings ?? [],
  )) {
    const inHome = join(env.HOME ?? '/', path);
    // A package manager that starts Refuter sets such a variable to the usual place.
    const file =
      namesLike(variable)
        .map((name) => resolve(workspace, env[name] ?? ''))
        .find((each) => each !== inHome) ?? inHome;
    const [text = ''] = isWithin(workspace, file) ? [] : read(file);
    const part = registryPart(text);
    job.endpoints.push(...endpointsIn([part, ...machineFiles.flatMap(read).map(registryPart)].join('\n')));
    // A developer's own registry would refuse a setup with no login, where the public one serves it.
    const needsLogin = LOGIN.test(part) || (file === inHome && CREDENTIAL.test(text.replace(/^.*\$\{.*/gm, '')));
    if (!part.trim() || needsLogin) continue;
    job.homeFiles[path] = part;
    job.replacedVariables.push(...namesLike(variable));
  }
  const values = registries.flatMap(({ variables }) => namesLike(variables)).map((name) => env[name]);
  const publicOnes = registries.flatMap(({ hosts }) => hosts).map((host) => ({ host, port: 443 }));
  job.endpoints.push(...publicOnes, ...endpointsIn(values.join('\n')));
  return job;
}

/** Writes the job's registry settings into a side's home. Gives the variables that must be set, if only to nothing. */
export async function seedRegistries(
  { languages, homeFiles }: JobRegistries,
  tree: FileTree,
  home: string,
): Promise<string[]> {
  for (const [path, text] of Object.entries(homeFiles)) {
    await mkdir(dirname(join(home, path)), { recursive: true });
    await writeFile(join(home, path), text);
  }
  const paths = [...new Set([...(await tree.list()), ...Object.keys(homeFiles)])];
  const names: string[] = [];
  for (const { files, name } of languages.flatMap((each) => each.references ?? [])) {
    for (const path of paths.filter((each) => files.test(each))) {
      const text = `${homeFiles[path] ?? ''}\n${await tree.read(path).catch(() => '')}`;
      names.push(...(text.match(name) ?? []));
    }
  }
  return [...new Set(names)];
}
