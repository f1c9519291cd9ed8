import { join } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { allOf, shellWord, spaced } from '../../core/shell.ts';
import type { Ecosystem, Host, Package, PackageGroup } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { ini, toml } from '../repository/formats.ts';
import { byNearestFolder, folderOf, globsIn, pathFrom, relativeTo } from '../repository/layout.ts';
import { pythonCi } from './ci.ts';
import { PYTEST_FILE, pythonTestCommand } from './command.ts';
import { holdsLocalCopy, installerOf, installInto, installWithUv, obtainInstaller, venvInHome } from './install.ts';
import { localDependencies, type PythonManifests, pythonManifestsAt } from './manifests.ts';
import { pythonMarks } from './marks.ts';
import { pythonPrograms } from './programs.ts';
import { pythonRunners } from './runners.ts';
import { pythonToolchain } from './toolchain.ts';

const MANIFEST = /^(pyproject\.toml|setup\.(py|cfg)|requirements(-dev)?\.txt|Pipfile|pytest\.ini|tox\.ini|manage\.py)$/;
const LOCKFILES = ['uv.lock', 'poetry.lock', 'pdm.lock', 'Pipfile.lock'];
const INSTALLED_FROM = ['pyproject.toml', 'setup.py', 'setup.cfg', 'Pipfile', ...LOCKFILES];
const TEST_FILE = /^(test[^/]*|[^/]*_tests?)\.py$/;
const NATIVE = /\b(ext[-_]modules|maturin|setuptools[-_]rust|scikit[-_]build|mesonpy|cffi|[Cc]ython)\b/;

/** The Python projects of one commit. */
interface Survey {
  projects: PythonManifests[];
  /** Each project's own test files, from the repository's root. */
  testFiles: Map<string, string[]>;
  files: CommitFiles;
  host: Host;
}

export const python: Ecosystem = {
  name: 'Python',
  runners: pythonRunners,
  programs: pythonPrograms,
  tools: /\b(pytest|python[\d.]*|uv|pip3?|tox|nox|poetry|pdm|hatch|pipenv)\b/,
  interpreters: /^python[\d.]*$/,
  toolchain: pythonToolchain,
  ci: pythonCi,
  manifests: ['pyproject.toml', 'setup.py'],
  lockfiles: LOCKFILES,
  sources: /\.(py|pyx)$/,
  marks: pythonMarks,
  buildFolders: /^(build|dist|.+\.egg-info)$/,
  testPaths: /(^|\/)conftest\.py$/,
  testName: /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/,
  holdsTest: (path, text) => (PYTEST_FILE.test(path) && /^(async )?def test/m.test(text)) || holdsTestClass(text),
  inlineTests: [/^[ \t]*>>> .*(?:\n(?![ \t]*(?:"""|'''|$)).*)*/gm],
  testMaterial: /\.ambr$|(^|\/)conftest\.py$/,
  testHints: { libraries: ['pytest', 'unittest'] },
  oneTest: [
    [/[^;&|\n]*?\bpytest\b/, '$& FILE[::NAME]'],
    [/[^;&|\n]*?(-m unittest|manage\.py test)\b/, '$& MODULE.CLASS.NAME'],
    [/\btox\b/, '.tox/ENVIRONMENT/bin/python -m pytest PATH::NAME'],
  ],
  async discover(files, host) {
    const tests = files.named(TEST_FILE);
    const projects = await projectsIn(files, tests, host.workingDirectory);
    const folders = projects.map(({ path }) => path);
    const survey = { projects, testFiles: byNearestFolder(folders, tests), files, host };
    const members = new Map(projects.map((root) => [root, membersOf(root, projects)]));
    const roots = projects.filter((project) => ![...members.values()].flat().includes(project));
    return Promise.all(roots.map((root) => groupOf(root, members.get(root) ?? [], roots.length === 1, survey)));
  },
  dependencyPart(name, text) {
    if (name !== 'pyproject.toml') return text;
    const pyproject = toml(text);
    const tables = [pyproject.at('project'), pyproject.at('tool', 'poetry')].flatMap(({ entries }) => entries);
    const tools = ['uv', 'pdm', 'hatch'].map((tool) => pyproject.at('tool', tool));
    const installed = tables.filter(([key]) => /dependencies|group|extras|scripts|entry-points|plugins/.test(key));
    return [installed, tools, pyproject.at('dependency-groups')];
  },
  testSettings: [
    [/^(pytest\.ini|\.?pytest\.toml|tox\.ini|noxfile\.py)$/, (text) => text],
    [/^conftest\.py$/, (text) => text.match(/\b(collect_ignore|pytest_(collection_modifyitems|ignore_collect)).*/g)],
    [/^pyproject\.toml$/, (text) => toml(text).at('tool', 'pytest')],
    [/^setup\.cfg$/, (text) => ini(text).at('tool:pytest')],
  ],
  env: ({ home, isSetup }) => ({
    PATH: `${home}/venv/bin:${home}/.local/bin`,
    ...(!isSetup && { UV_NO_SYNC: '1', UV_OFFLINE: '1' }),
  }),
};

/** A mixin has methods named like tests too, but neither a test class's name nor its parent. */
function holdsTestClass(text: string): boolean {
  return /^class (Test|\w+\([^)]*Test)/m.test(text) && /^[ \t]+(async )?def test/m.test(text);
}

async function projectsIn(files: CommitFiles, tests: string[], workingDirectory: string): Promise<PythonManifests[]> {
  const folders = files
    .foldersWith(MANIFEST)
    .filter((path) => path === workingDirectory || !files.has(pathFrom(path, '__init__.py')));
  const found = await Promise.all(folders.map((path) => pythonManifestsAt(path, files)));
  // A file of requirements or settings marks a project only where it does not serve a package, or tests, around it.
  const servesOthers = (path: string): boolean =>
    /(^|\/)(tests?|requirements)$/.test(path) || found.some((other) => other.isPackage && isWithin(other.path, path));
  const projects = found.filter(({ path, isPackage }) => isPackage || path === workingDirectory || !servesOthers(path));
  const isLoose = (test: string): boolean =>
    isWithin(workingDirectory, test) &&
    PYTEST_FILE.test(test) &&
    !files.isExcluded(folderOf(test).replace(/(^|\/)tests?(\/.*)?$/, '')) &&
    !projects.some(({ path }) => isWithin(path, test));
  return tests.some(isLoose) ? [await pythonManifestsAt(workingDirectory, files), ...projects] : projects;
}

/** A project's top-level packages, which need not share its name. */
function importNames(project: string, files: CommitFiles): string[] {
  const own = files.paths.filter((path) => path.endsWith('/__init__.py') && isWithin(project, path));
  return own.flatMap((path) => /^(?:src\/)?(?!tests?\/)(\w+)\/__init__/.exec(relativeTo(project, path))?.[1] ?? []);
}

/**
 * The projects that are installed with it: the members of its uv workspace, and those just inside it that name nothing
 * to install, such as a Django site below the requirements.
 */
function membersOf(root: PythonManifests, projects: PythonManifests[]): PythonManifests[] {
  const workspace = root.pyproject.at('tool', 'uv', 'workspace');
  const isIn = (list: string, path: string): boolean => globsIn(root.path, workspace.at(list).texts)(path);
  const installers = projects.filter(({ texts }) => texts.some(Boolean));
  const isMember = ({ path, isPackage }: PythonManifests): boolean =>
    (isPackage && isIn('members', path) && !isIn('exclude', path)) ||
    installers.findLast((other) => isWithin(other.path, path)) === root;
  return projects.filter((project) => project !== root && isMember(project));
}

async function groupOf(
  root: PythonManifests,
  members: PythonManifests[],
  isOnly: boolean,
  survey: Survey,
): Promise<PackageGroup> {
  const { files, host } = survey;
  const all = [root, ...members];
  const installer = installerOf(root, files);
  const present = ['.venv', 'venv'].find((name) => host.installed.includes(`${pathFrom(root.path, name)}/`));
  // ~/venv is on every command's PATH, so only one project can have it.
  const isMain = isOnly || root.path === host.workingDirectory;
  const inHome = isMain ? '~/venv' : venvInHome(root.path);
  const venv = installer === 'uv' ? '.venv' : (present ?? inHome);
  const isPresent = venv === present;
  const interpreter = (path: string): string => {
    if (isPresent) return shellWord(relativeTo(path, pathFrom(root.path, venv, 'bin/python')));
    return installer === 'uv' ? 'uv run python' : spaced(!isMain && `PATH=${venv}/bin:$PATH`, 'python3');
  };
  return {
    root: root.path,
    packages: await Promise.all(all.map((project) => packageOf(project, all, interpreter(project.path), survey))),
    manifests: all.flatMap(({ path, needs }) =>
      [...INSTALLED_FROM, ...needs.requirementFiles].map((name) => pathFrom(path, name)),
    ),
    installCommand(needed) {
      const wanted = members.filter((each) => each.isPackage && needed.some(({ path }) => path === each.path));
      const install = installer === 'uv' ? installWithUv(root, wanted, files) : installInto(venv, installer, root);
      return allOf(obtainInstaller(installer, host), install);
    },
    installsInto: isPresent ? venv : undefined,
    installCopiesSource: isPresent && (await holdsLocalCopy(join(host.root, root.path, venv))),
    programs: isMain && venv !== inHome ? pathFrom(root.path, venv, 'bin') : undefined,
    activation: isMain ? undefined : `export PATH=${venv === inHome ? venv : `"$PWD"/${venv}`}/bin:$PATH`,
  };
}

async function packageOf(
  project: PythonManifests,
  workspace: PythonManifests[],
  interpreter: string,
  { projects, testFiles, files }: Survey,
): Promise<Package> {
  const { path, pyproject, texts } = project;
  const normal = (name: string): string => /^[\w.-]*/.exec(name)?.[0].toLowerCase().replace(/[_.]/g, '-') ?? '';
  const tables = [pyproject.at('project', 'optional-dependencies'), pyproject.at('dependency-groups')];
  const optional = tables.flatMap(({ entries }) => entries.flatMap(([, list]) => list.texts));
  const required = [...pyproject.at('project', 'dependencies').texts, ...optional].map(normal);
  const siblings = workspace.filter(({ name }) => required.includes(normal(name)));
  const nested = projects.filter((other) => other !== project && isWithin(path, other.path));
  const tests = {
    files: (testFiles.get(path) ?? []).map((file) => relativeTo(path, file)),
    apart: nested.filter((other) => testFiles.get(other.path)?.length).map((other) => relativeTo(path, other.path)),
  };
  const testCommand = await pythonTestCommand(project, interpreter, tests, files);
  const hasManifest = files.named(MANIFEST).some((file) => folderOf(file) === path) || texts.some(Boolean);
  const used = [...siblings, ...(project.isPackage ? [] : nested)];
  return {
    path,
    names: [project.name, ...importNames(path, files)],
    dependsOn: [...localDependencies(project), ...used.map((other) => other.path)],
    tests: testCommand ? (hasManifest ? 'declared' : 'guessed') : 'none',
    testCommand,
    knownSteps: files.has(pathFrom(path, 'manage.py'))
      ? ['collectstatic --noinput', 'migrate --noinput'].map((step) => `${interpreter} manage.py ${step}`)
      : files.has(pathFrom(path, 'alembic.ini'))
        ? [`${interpreter} -m alembic upgrade head`]
        : [],
    compilesNative: NATIVE.test(`${project.setupPy} ${JSON.stringify(pyproject.at('build-system').value)}`),
  };
}
