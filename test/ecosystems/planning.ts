import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { resolveSettings } from '../../src/core/settings/resolve.ts';
import { discoverPackages } from '../../src/ecosystems/plan/graph.ts';
import { planProjects } from '../../src/ecosystems/plan/plan.ts';
import { filesInTree } from '../../src/ecosystems/read-commit.ts';
import { changedFiles } from '../../src/git/diff.ts';
import { Repository } from '../../src/git/repository.ts';
import { inMemory, treeOf } from '../git/in-memory.ts';
import { makeRepository, temporaryFolder, writeFiles } from '../support/repository.ts';

/** Plans a change to these files, or their one commit. */
export const plan = async (...request) => planProjects(await planRequest(...request));

export const IN_GIT = { inGit: true };

/**
 * The commits are held in memory, unless the options say `inGit`, or give what only a checkout has. `ignored` are files
 * that are not in git, and each of them stands for the outermost such folder of its path.
 */
export async function planRequest(files, change = null, options = {}) {
  const { settings = {}, onPath = ['pnpm', 'yarn', 'uv', 'poetry', 'pdm', 'bun'], inGit, ignored, links } = options;
  const programs = temporaryFolder();
  writeFiles(programs, Object.fromEntries(onPath.map((name) => [name, ''])));
  const env = { HOME: '/home/dev', PATH: options.path ?? programs };
  const commits = inGit || ignored || links ? await committed(files, change, options) : inMemory(files, change);
  return { ignored: [], ...commits, settings: resolveSettings(settings, env), env };
}

async function committed(files, change, { ignored, links, atBase, afterwards }) {
  const made = makeRepository(files);
  for (const [path, target] of Object.entries(links ?? {})) symlinkSync(target, join(made.root, path));
  const base = links ? made.commit({}) : made.base;
  const head = change ? made.commit(change) : base;
  if (atBase) made.git('checkout', '--quiet', base);
  made.write(ignored ?? {});
  afterwards?.(made);
  const others = ignored ? made.git('ls-files', '--others', '--directory').split('\n') : [];

  const repository = await Repository.open(made.root, temporaryFolder(), { PATH: process.env.PATH });
  return {
    repository,
    revisions: { base, head, policy: null, uncommitted: false },
    files: change && (await changedFiles(repository, base, head)),
    ignored: others.filter((entry) => entry.endsWith('/')),
  };
}

/** The commands that detection finds for each package. It needs no repository. */
export async function detected(files) {
  const host = { hasProgram: () => false, root: '/', installed: [], workingDirectory: '' };
  const commandsOf = async ({ group, testCommand, buildCommand }) => {
    const together = Object.values((await group.together?.(group.packages, null)) ?? {});
    return [group.toolCommand, group.installCommand?.(group.packages), buildCommand, testCommand, ...together].join(
      ' ',
    );
  };
  return Promise.all((await discoverPackages(await filesInTree(treeOf(files), []), host)).map(commandsOf));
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
