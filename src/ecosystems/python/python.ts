import { join } from 'node:path';
import picomatch from 'picomatch';
import { isWithin } from '../../core/paths.ts';
import { shellWord, spaced } from '../../core/shell.ts';
import { type Ecosystem, type Host, type Package, type PackageGroup, testFilesLike } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { ini, toml } from '../repository/formats.ts';
import { byNearestFolder, folderOf, pathFrom, relativeTo } from '../repository/layout.ts';
import { ciJobs } from '../repository/workflows.ts';
import { overlookedAmong, PYTEST_FILE, pythonTestCommand } from './command.ts';
import { holdsLocalCopy, installerOf, installInto, installWithUv, obtainInstaller } from './install.ts';
import { localDependencies, type PythonManifests, pythonManifestsAt } from './manifests.ts';
import { pythonRunners } from './runners.ts';
import { pythonToolchain } from './toolchain.ts';

const MANIFEST = /^(pyproject\.toml|setup\.(py|cfg)|requirements(-dev)?\.txt|Pipfile|pytest\.ini|tox\.ini|manage\.py)$/;
const INSTALLED_FROM = [
  'pyproject.toml',
  'setup.py',
  'setup.cfg',
  'uv.lock',
  'poetry.lock',
  'pdm.lock',
  'Pipfile',
  'Pipfile.lock',
];
const TEST_FILE = /^(test[^/]*|[^/]*_tests?)\.py$/;
const NATIVE = /\b(ext[-_]modules|maturin|setuptools[-_]rust|scikit[-_]build|mesonpy|cffi|[Cc]ython)\b/;

/** The Python projects of one commit. */
interface Survey {
  projects: PythonManifests[];
  /** Each project's own test files, from the repository's root. */
  testFiles: Map<string, string[]>;
  /** The test files that pytest would pass over. */
  overlooked: string[];
  files: CommitFiles;
  host: Host;
}

export const python: Ecosystem = {
  name: 'Python',
  runners: pythonRunners,
  tools: /\b(pytest|python[\d.]*|uv|pip3?|tox|nox|poetry|pdm|hatch|pipenv)\b/,
  toolchain: pythonToolchain,
  manifests: ['pyproject.toml', 'setup.py'],
  sources: /\.(py|pyx)$/,
  buildFolders: /^(build|dist|.+\.egg-info)$/,
  ...testFilesLike(
    /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/,
    (path, text) => (PYTEST_FILE.test(path) && /^(async )?def test/m.test(text)) || holdsTestClass(text),
  ),
  async discover(files, host) {
    const tests = files.named(TEST_FILE);
    if (tests.length === 0 && files.named(MANIFEST).length === 0) return [];
    const projects = await projectsIn(files, tests, host.workingDirectory);
    const survey = {
      projects,
      testFiles: byNearestFolder(
        projects.map(({ path }) => path),
        tests,
      ),
      overlooked: await overlookedAmong(tests, files),
      files,
      host,
    };
    const members = new Map(
      projects.map((root) => [root, [...uvMembers(root, projects), ...projectsInstalledBy(root, projects)]]),
    );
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
  env: ({ home, isSetup }) => ({ PATH: `${home}/venv/bin:${home}/.local/bin`, ...(!isSetup && { UV_NO_SYNC: '1' }) }),
};

/** A mixin has methods named like tests too, but neither a test class's name nor its parent. */
function holdsTestClass(text: string): boolean {
  return /^class (Test|\w+\([^)]*Test)/m.test(text) && /^[ \t]+(async )?def test/m.test(text);
}

async function projectsIn(files: CommitFiles, tests: string[], workingDirectory: string): Promise<PythonManifests[]> {
  const jobs = await ciJobs(files);
  const folders = files
    .foldersWith(MANIFEST)
    .filter((path) => path === workingDirectory || !files.has(pathFrom(path, '__init__.py')));
  const found = await Promise.all(folders.map((path) => pythonManifestsAt(path, files, jobs)));
  // A file of requirements or settings marks a project only where it does not serve a package, or tests, around it.
  const isOwnProject = ({ path, isPackage }: PythonManifests): boolean =>
    isPackage ||
    path === workingDirectory ||
    !(
      /(^|\/)(tests?|requirements)$/.test(path) || found.some((other) => other.isPackage && isWithin(other.path, path))
    );
  const projects = found.filter(isOwnProject);
  const isLoose = (test: string): boolean =>
    isWithin(workingDirectory, test) &&
    PYTEST_FILE.test(test) &&
    !files.isExcluded(pathFrom(folderOf(test)).replace(/(^|\/)tests?(\/.*)?$/, '')) &&
    !projects.some(({ path }) => isWithin(path, test));
  return tests.some(isLoose) ? [await pythonManifestsAt(workingDirectory, files, jobs), ...projects] : projects;
}

/** A project's top-level packages, which need not share its name. */
function importNames(project: string, files: CommitFiles): string[] {
  const own = files.paths.filter((path) => path.endsWith('/__init__.py') && isWithin(project, path));
  return own.flatMap((path) => /^(?:src\/)?(?!tests?\/)(\w+)\/__init__/.exec(relativeTo(project, path))?.[1] ?? []);
}

function uvMembers(root: PythonManifests, projects: PythonManifests[]): PythonManifests[] {
  const workspace = root.pyproject.at('tool', 'uv', 'workspace');
  const isIn = (list: string, path: string): boolean =>
    picomatch.isMatch(
      relativeTo(root.path, path),
      workspace
        .at(list)
        .texts.map((glob) => pathFrom(glob))
        .filter(Boolean),
    );
  if (!workspace.exists) return [];
  return projects.filter(
    ({ path, isPackage }) => isPackage && path !== root.path && isIn('members', path) && !isIn('exclude', path),
  );
}

/** The projects just inside it that name nothing to install, such as a Django site below the requirements. */
function projectsInstalledBy(root: PythonManifests, projects: PythonManifests[]): PythonManifests[] {
  const installers = projects.filter(({ texts }) => texts.some(Boolean));
  const hostOf = (path: string) => installers.findLast((other) => isWithin(other.path, path));
  return projects.filter((project) => project !== root && hostOf(project.path) === root);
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
  const inHome = isMain ? '~/venv' : `~/venvs/${shellWord(root.path || 'root')}`;
  const venv = installer === 'uv' ? '.venv' : (present ?? inHome);
  const isPresent = venv === present;
  const interpreter = (path: string): string => {
    if (isPresent) return shellWord(relativeTo(path, pathFrom(root.path, venv, 'bin/python')));
    return installer === 'uv' ? 'uv run python' : spaced(!isMain && `PATH=${venv}/bin:$PATH`, 'python3');
  };
  return {
    root: root.path,
    packages: all.map((project) => packageOf(project, all, interpreter(project.path), survey)),
    manifests: all.flatMap(({ path, needs }) =>
      [...INSTALLED_FROM, ...needs.requirementFiles].map((name) => pathFrom(path, name)),
    ),
    installCommand(needed) {
      const wanted = [
        root,
        ...members.filter((each) => each.isPackage && needed.some(({ path }) => path === each.path)),
      ];
      const install = installer === 'uv' ? installWithUv(root.path, wanted, files) : installInto(venv, installer, root);
      return spaced(obtainInstaller(installer, host)?.concat(' &&'), install);
    },
    installsInto: isPresent ? venv : undefined,
    installCopiesSource: isPresent && (await holdsLocalCopy(join(host.root, root.path, venv))),
    programs: isMain && venv !== inHome ? pathFrom(root.path, venv, 'bin') : undefined,
    activation: isMain ? undefined : `export PATH=${venv === inHome ? venv : `"$PWD"/${venv}`}/bin:$PATH`,
  };
}

function packageOf(
  project: PythonManifests,
  workspace: PythonManifests[],
  interpreter: string,
  survey: Survey,
): Package {
  const { path, pyproject, texts } = project;
  const normal = (name: string): string => /^[\w.-]*/.exec(name)?.[0].toLowerCase().replace(/[_.]/g, '-') ?? '';
  const lists = [pyproject.at('project', 'optional-dependencies'), pyproject.at('dependency-groups')].flatMap(
    ({ entries }) => entries,
  );
  const required = [pyproject.at('project', 'dependencies'), ...lists.map(([, list]) => list)]
    .flatMap(({ texts }) => texts)
    .map(normal);
  const siblings = workspace.filter((other) => required.includes(normal(other.pyproject.at('project', 'name').text)));
  const nested = survey.projects.filter((other) => other !== project && isWithin(path, other.path));
  const testsOf = (other: PythonManifests): string[] => survey.testFiles.get(other.path) ?? [];
  const tests = {
    files: testsOf(project).map((file) => relativeTo(path, file)),
    overlooked: survey.overlooked
      .filter((file) => testsOf(project).includes(file))
      .map((file) => relativeTo(path, file)),
    apart: nested.filter((other) => testsOf(other).length > 0).map((other) => relativeTo(path, other.path)),
  };
  const testCommand = pythonTestCommand(project, interpreter, tests, survey.files);
  const hasManifest = survey.files.named(MANIFEST).some((file) => folderOf(file) === path) || texts.some(Boolean);
  return {
    path,
    names: [pyproject.at('project', 'name').text, ...importNames(path, survey.files)],
    dependsOn: [
      ...localDependencies(project),
      ...[...siblings, ...(project.isPackage ? [] : nested)].map((other) => other.path),
    ],
    tests: testCommand ? (hasManifest ? 'declared' : 'guessed') : 'none',
    testCommand,
    compilesNative: NATIVE.test(`${project.setupPy} ${JSON.stringify(pyproject.at('build-system').value)}`),
  };
}
