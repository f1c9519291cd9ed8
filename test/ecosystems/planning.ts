import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { resolveSettings } from '../../src/core/settings/resolve.ts';
import { discoverPackages } from '../../src/ecosystems/plan/graph.ts';
import { planProjects } from '../../src/ecosystems/plan/plan.ts';
import { filesInTree } from '../../src/ecosystems/read-commit.ts';
import { changedFiles } from '../../src/git/diff.ts';
import { Repository } from '../../src/git/repository.ts';
import { makeRepository, temporaryFolder, writeFiles } from '../support/repository.ts';

/**
 * Plans a change to a new repository, or its one commit. `ignored` are files that only the checkout has, and each of
 * them stands for the outermost folder of its path that is not in git.
 */
export async function plan(files, change = null, options = {}) {
  const { ignored = {}, settings = {}, onPath = ['pnpm', 'yarn', 'uv', 'poetry', 'pdm', 'bun'], atBase } = options;
  const made = makeRepository(files);
  for (const [path, target] of Object.entries(options.links ?? {})) symlinkSync(target, join(made.root, path));
  if (options.links) made.base = made.commit({});
  const revisions = {
    base: made.base,
    head: change ? made.commit(change) : made.base,
    policy: null,
    uncommitted: false,
  };
  if (atBase) made.git('checkout', '--quiet', made.base);
  made.write(ignored);
  options.afterwards?.(made);
  const others = Object.keys(ignored).length > 0 ? made.git('ls-files', '--others', '--directory').split('\n') : [];

  const programs = temporaryFolder();
  writeFiles(programs, Object.fromEntries(onPath.map((name) => [name, ''])));
  const env = { HOME: '/home/dev', PATH: options.path ?? programs };
  const repository = await Repository.open(made.root, temporaryFolder(), { PATH: process.env.PATH });
  const changed = change && (await changedFiles(repository, revisions.base, revisions.head));
  return planProjects({
    repository,
    revisions,
    files: changed,
    ignored: others.filter((entry) => entry.endsWith('/')),
    settings: resolveSettings(settings, env),
    env,
  });
}

/** The commands that detection finds for each package. It needs no repository. */
export async function detected(files) {
  const tree = { list: async () => Object.keys(files), read: async (path) => files[path] ?? null };
  const host = { hasProgram: () => false, root: '/', installed: [], workingDirectory: '' };
  const commandsOf = async ({ group, testCommand, buildCommand }) => {
    const together = Object.values((await group.together?.(group.packages, null)) ?? {});
    return [group.toolCommand, group.installCommand?.(group.packages), buildCommand, testCommand, ...together].join(
      ' ',
    );
  };
  return Promise.all((await discoverPackages(await filesInTree(tree, []), host)).map(commandsOf));
}

/** The setup and test commands of the only project. */
export async function commands(...request) {
  const { projects } = await plan(...request);
  expect(projects).toHaveLength(1);
  return [projects[0].setupCommand, projects[0].testCommand];
}

/** Each planned project's test command, by its name. */
export async function testCommands(...request) {
  return Object.fromEntries((await plan(...request)).projects.map(({ name, testCommand }) => [name, testCommand]));
}

export async function names(...request) {
  return Object.keys(await testCommands(...request)).sort();
}

export const stepsOf = ({ setup }) => setup.map(({ cwd, command }) => (cwd ? `${cwd}: ${command}` : command));
export const like = (text) => expect.stringContaining(text);

export const manifest = (fields = {}, folder = '.') => ({
  [`${folder}/package.json`.replace('./', '')]: JSON.stringify(
    { scripts: { test: 'jest' }, devDependencies: { jest: '29' }, ...fields },
    null,
    2,
  ),
});
export const npm = (verb, more = '') =>
  `(npm ${verb} --no-audit --no-fund${more} || npm ${verb} --no-audit --no-fund${more} --legacy-peer-deps)`;
export const NPM_INSTALL = npm('install --no-package-lock');
export const PYTESTS = { 'tests/test_a.py': '' };
export const GO = { 'go.mod': 'module a', 'a_test.go': '' };

/** The same files, in a folder. */
export const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
