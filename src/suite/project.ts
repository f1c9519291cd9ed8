import { existsSync } from 'node:fs';
import { delimiter, join, posix } from 'node:path';
import type { FileTree } from '../git/file-tree.ts';
import type { Project } from './ecosystems/ecosystem.ts';

export interface ProjectSource {
  tree: FileTree;
  otherSide: FileTree;
  /** Relative to the repository's root. */
  installed: string[];
  searchPath: string;
}

/** One folder of the repository, as detection sees it. */
export async function projectAt(folder: string, source: ProjectSource): Promise<Project> {
  const prefix = folder && `${folder}/`;
  const within = (paths: string[]) =>
    paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  const files = within(await source.tree.list(folder || undefined));
  const known = new Set(files);
  const project: Project = {
    files,
    has: (path) => known.has(path),
    read: async (path) => (await source.tree.read(prefix + path)) ?? '',
    readOtherSide: async (path) => (await source.otherSide.read(prefix + path)) ?? '',
    async ancestry() {
      if (!folder) return [project];
      const parent = await projectAt(folder.includes('/') ? posix.dirname(folder) : '', source);
      return [project, ...(await parent.ancestry())];
    },
    installed: within(source.installed),
    onPath: (program) => source.searchPath.split(delimiter).some((place) => place && existsSync(join(place, program))),
  };
  return project;
}
