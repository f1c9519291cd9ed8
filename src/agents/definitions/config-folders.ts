import { statSync } from 'node:fs';
import { isAbsolute, join, posix, resolve } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import type { Environment, Settings } from '../../core/settings/settings.ts';
import { type FileTree, folderTree } from '../../git/file-tree.ts';
import type { AgentSource } from '../public-types.ts';

/** A folder laid out like `.claude`, with `agents`, `skills`, `rules` and `CLAUDE.md`. */
export interface ConfigFolder {
  source: AgentSource;
  tree: FileTree;
  /** Inside the tree. */
  folder: string;
  /** How to name the tree's root to the user. */
  label: string;
}

export interface CatalogOptions {
  /** The files that agents and instructions come from. */
  policy: FileTree;
  settings: Settings;
  env: Environment;
  /** Whether `~/.claude` counts. */
  user: boolean;
}

/** In order of precedence. */
export async function findConfigFolders({ policy, settings, env, user }: CatalogOptions): Promise<ConfigFolder[]> {
  const managed = settings.managedDir ? [await givenFolder('managed', settings.managedDir, policy)] : [];
  const home = user ? (env.CLAUDE_CONFIG_DIR ?? (env.HOME && join(env.HOME, '.claude'))) : undefined;
  return [
    ...managed.flatMap((configFolder) => [
      configFolder,
      { ...configFolder, folder: posix.join(configFolder.folder, '.claude') },
    ]),
    ...ancestry(settings.workingDirectory)
      .reverse()
      .map((folder) => projectFolder(policy, folder)),
    ...(home && isFolder(home) ? [hostFolder('user', home)] : []),
    ...(await Promise.all(settings.pluginDirs.map((folder) => givenFolder('plugin', folder, policy)))),
  ];
}

export function projectFolder(policy: FileTree, folder: string): ConfigFolder {
  return { source: 'project', tree: policy, folder: posix.join(folder, '.claude'), label: '' };
}

/** `a/b` gives the root, `a` and `a/b`. */
export function ancestry(folder: string): string[] {
  const names = folder.split('/').filter((name) => name && name !== '.');
  return ['', ...names.map((_, index) => names.slice(0, index + 1).join('/'))];
}

export async function markdownFiles({ tree, folder }: ConfigFolder, subfolder: string): Promise<string[]> {
  return (await tree.list(posix.join(folder, subfolder))).filter((path) => /\.md$/i.test(path));
}

/** A folder of the repository is read from the policy's commit, where the change cannot edit it. */
async function givenFolder(source: 'managed' | 'plugin', given: string, policy: FileTree): Promise<ConfigFolder> {
  const setting = source === 'managed' ? 'managed-dir' : 'plugin-dirs';
  const folder = posix.join(given, '.').replace(/^\.$|\/$/, '');
  if (isAbsolute(given) || folder.startsWith('..')) {
    if (isFolder(given)) return hostFolder(source, resolve(given));
    throw new UsageError(`${setting} names ${given}, which is not a folder. Correct the path.`);
  }
  if ((await policy.list(folder)).length > 0) return { source, tree: policy, folder, label: '' };
  throw new UsageError(
    `${setting} names ${given}, which is not committed on base. Commit it, or give an absolute path.`,
  );
}

function hostFolder(source: AgentSource, folder: string): ConfigFolder {
  return { source, tree: folderTree(folder), folder: '', label: folder };
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
