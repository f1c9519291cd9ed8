import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { allOf, repeated, shellWord, spaced } from '../../core/shell.ts';
import type { Host } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { json } from '../repository/formats.ts';
import { pathFrom } from '../repository/layout.ts';
import { forTests, type PythonManifests } from './manifests.ts';

type Installer = 'uv' | 'poetry' | 'pdm' | 'pipenv' | 'pip';

export function installerOf({ path, pyproject }: PythonManifests, files: CommitFiles): Installer {
  const has = (name: string): boolean => files.has(pathFrom(path, name));
  const tool = pyproject.at('tool');
  if (has('uv.lock')) return 'uv';
  if (has('poetry.lock')) return 'poetry';
  if (has('pdm.lock')) return 'pdm';
  if (tool.at('uv').keys.some((key) => /^(sources|workspace|dev-dependencies|package)$/.test(key))) return 'uv';
  if (tool.at('poetry').keys.some((key) => /^(group|(dev-)?dependencies)$/.test(key))) return 'poetry';
  return has('Pipfile.lock') || (has('Pipfile') && !has('requirements.txt')) ? 'pipenv' : 'pip';
}

/** Installs the installer in an environment of its own, where its dependencies cannot clash with the project's. */
export function obtainInstaller(installer: string, host: Pick<Host, 'hasProgram'>, version?: string): string | null {
  if (installer === 'pip' || host.hasProgram(installer)) return null;
  const own = `~/.local/share/${installer}`;
  return allOf(
    `python3 -m venv ${own}`,
    `${own}/bin/pip install ${version ? `'${installer}==${version}.*'` : installer}`,
    'mkdir -p ~/.local/bin',
    `ln -sf ${own}/bin/${installer} ~/.local/bin`,
  );
}

/** The environment of a project that is not the main one. */
export function venvInHome(folder: string): string {
  return `~/venvs/${shellWord(folder || 'root')}`;
}

/** Installs a project, and these members of its workspace, into `.venv`. */
export function installWithUv(root: PythonManifests, members: PythonManifests[], files: CommitFiles): string | null {
  const frozen = files.has(pathFrom(root.path, 'uv.lock')) && '--frozen';
  const syncs = [root, ...members].map(({ path, name, needs }) =>
    spaced(
      'uv sync',
      frozen,
      members.length > 0 && '--inexact',
      path !== root.path && `--package ${shellWord(name)}`,
      repeated('--extra', needs.extras),
      repeated('--group', needs.groups),
    ),
  );
  return allOf(...syncs, 'uv pip install pytest');
}

/** Installs one project into the environment, which is a word of the shell. */
export function installInto(venv: string, installer: Installer, project: PythonManifests): string | null {
  const { pyproject, needs, isPackage } = project;
  const activated = `VIRTUAL_ENV=${venv.startsWith('~') ? venv : `"$PWD"/${venv}`}`;
  const byTool = (command: string, ...more: string[]): string | null =>
    allOf(`python3 -m venv ${venv}`, `${activated} ${command}`, spaced(`${venv}/bin/pip install`, ...more, 'pytest'));
  switch (installer) {
    case 'poetry': {
      const groups = [...forTests(pyproject.at('tool', 'poetry', 'group').keys), ...needs.groups];
      return byTool(
        spaced('poetry install --no-interaction', repeated('--with', groups), repeated('--extras', needs.extras)),
      );
    }
    case 'pdm': {
      // The newest PDM may fail on an older lockfile, or with its own newest dependencies. pip reads the same manifest.
      const locked = byTool(spaced('pdm install --frozen-lockfile', repeated('--group', needs.extras)));
      return `{ ${locked} || { ${installWithPip(venv, project)}; }; }`;
    }
    case 'pipenv':
      return byTool('pipenv install --dev', isPackage ? '-e .' : '');
    default:
      return installWithPip(venv, project);
  }
}

function installWithPip(venv: string, { needs, isPackage }: PythonManifests): string | null {
  const pip = `${venv}/bin/pip install`;
  const wanted = spaced(
    isPackage && `-e ${shellWord(needs.extras.length > 0 ? `.[${needs.extras.join(',')}]` : '.')}`,
    repeated('--group', needs.groups),
    ...needs.requirements.filter((name) => name !== 'pytest').map(shellWord),
  );
  return allOf(
    `python3 -m venv --system-site-packages ${venv}`,
    // Each file is installed alone: one with hashes allows nothing beside it, and two may pin a package differently.
    ...needs.requirementFiles.map((file) => `${pip} -r ${shellWord(file)}`),
    needs.groups.length > 0 && `${pip} 'pip>=25.1'`,
    spaced(pip, wanted, 'pytest'),
  );
}

/** Whether an environment of the checkout holds a copy of a local package, as after `pip install .`, and not a link. */
export async function holdsLocalCopy(venv: string): Promise<boolean> {
  const entriesOf = async (folder: string): Promise<string[]> =>
    (await readdir(folder).catch(() => [])).map((name) => join(folder, name));
  const pythons = await entriesOf(join(venv, 'lib'));
  const installed = (await Promise.all(pythons.map((python) => entriesOf(join(python, 'site-packages'))))).flat();
  const origins = installed
    .filter((path) => path.endsWith('.dist-info'))
    .map(async (path) => json(await readFile(join(path, 'direct_url.json'), 'utf8').catch(() => '')));
  return (await Promise.all(origins)).some(
    (origin) => origin.at('url').text.startsWith('file:') && origin.at('dir_info', 'editable').value !== true,
  );
}
