import { isWithin } from '../../core/paths.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { type Field, ini, toml } from '../repository/formats.ts';
import { folderOf, pathFrom, relativeTo } from '../repository/layout.ts';
import { hatchEnvironment, TEST_NAMES, type TestEnvironment, toxEnvironment } from './environments.ts';

const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg', 'tox.ini', 'tox.toml', 'hatch.toml', 'Pipfile'] as const;
const DEV_NAMES = ['dev', 'develop', 'development'];
const REQUIREMENTS =
  /^((dev|tests?)[-_])?requirements([-_.](dev|tests?|testing))?\.txt$|^requirements\/(base|main|tests?|testing)\.txt$|^tests?\/((tests?[-_])?requirements([-_]tests?)?)\.txt$/;
const LOCAL_REQUIREMENT = /(?:^(?:-e +)?(?:file:)?(?=\.\.?\/)|file:\/*\$\{PROJECT_ROOT\}\/|\{root:uri\}\/)([\w./-]+)/gm;

/** What one folder's files say about its Python project. */
export interface PythonManifests {
  path: string;
  name: string;
  pyproject: Field;
  setupPy: string;
  /** It can be installed with pip. */
  isPackage: boolean;
  needs: TestNeeds;
  /** The test commands that tox or Hatch runs. */
  testCommands: string[];
  /** Its settings tell pytest how its test files are named. */
  choosesTestFiles: boolean;
  /** Every text that names its dependencies or configures its tests. */
  texts: string[];
}

/** What to install beside the project itself. */
interface TestNeeds {
  extras: string[];
  groups: string[];
  /** Relative to the project. */
  requirementFiles: string[];
  requirements: string[];
}

export async function pythonManifestsAt(path: string, files: CommitFiles): Promise<PythonManifests> {
  const texts = await files.readIn(path, ...MANIFESTS);
  const [pyprojectText, setupPy, setupCfgText, toxIni, toxToml, hatchToml] = texts;
  const [pyproject, setupCfg] = [toml(pyprojectText), ini(setupCfgText)];
  const tool = pyproject.at('tool');

  const toxConfig = ini(toxIni || tool.at('tox', 'legacy_tox_ini').text || setupCfgText);
  const environments = [
    toxEnvironment(toxConfig, toxToml ? toml(toxToml) : tool.at('tox')),
    hatchEnvironment(hatchToml ? toml(hatchToml) : tool.at('hatch')),
  ];
  const askedGroups = environments.flatMap(({ groups }) => groups);
  const needs: TestNeeds = {
    extras: extrasFor(environments, pyproject, setupCfg, setupPy),
    groups: chosenAmong(pyproject.at('dependency-groups').keys, askedGroups),
    requirementFiles: requirementFilesFor(environments, path, files),
    requirements: requirementsFor(environments, tool.at('pdm', 'dev-dependencies')),
  };
  const describesPackage = [pyproject.at('project'), pyproject.at('build-system'), setupCfg.at('metadata', 'name')];
  const ofPytest = await files.readIn(path, 'pytest.ini', '.pytest.ini', 'pytest.toml', '.pytest.toml');
  return {
    path,
    name: pyproject.at('project', 'name').text,
    pyproject,
    setupPy,
    isPackage:
      (files.has(pathFrom(path, 'setup.py')) || describesPackage.some(({ exists }) => exists)) &&
      tool.at('poetry', 'package-mode').value !== false,
    needs,
    testCommands: unique(environments.flatMap(({ commands }) => commands)),
    choosesTestFiles: [...texts, ...ofPytest].some((text) => /\bpython_files\b/.test(text)),
    texts: [...texts, ...(await files.readIn(path, ...needs.requirementFiles))],
  };
}

function extrasFor(environments: TestEnvironment[], pyproject: Field, setupCfg: Field, setupPy: string): string[] {
  const declared = [
    pyproject.at('project', 'optional-dependencies'),
    pyproject.at('tool', 'poetry', 'extras'),
    pyproject.at('tool', 'setuptools', 'dynamic', 'optional-dependencies'),
    setupCfg.at('options.extras_require'),
  ].flatMap(({ keys }) => keys);
  // setup.py does not show its extras plainly, and pip only warns of one that is missing.
  const possible = setupPy.includes('extras_require') ? (setupPy.match(/(?<=['"])[\w-]+(?=['"])|\w+(?==)/g) ?? []) : [];
  const asked = environments.flatMap(({ extras }) => extras);
  return chosenAmong([...declared, ...possible], asked);
}

/** Of the extras or groups that exist, those for the tests and those that an environment asks for. */
function chosenAmong(existing: string[], asked: string[]): string[] {
  return unique([...forTests(existing), ...asked.filter((name) => existing.includes(name))]);
}

function requirementFilesFor(environments: TestEnvironment[], path: string, files: CommitFiles): string[] {
  const own = files
    .named(/\.txt$/)
    .filter((file) => isWithin(path, file))
    .map((file) => relativeTo(path, file));
  const usual = own.filter((file) => REQUIREMENTS.test(file));
  const fallback = usual.some((file) => /test|dev/.test(file))
    ? []
    : own.filter((file) => /^requirements\/(dev|local)\.txt$/.test(file));
  const referred = environments
    .flatMap(({ requirements }) => requirements)
    .flatMap((line) => /^(?:-r|--requirement)[ =]*(\S+)/.exec(line)?.[1] ?? [])
    .map((file) => pathFrom(file));
  return unique([...usual, ...fallback, ...referred]).filter((file) => files.has(pathFrom(path, file)));
}

/** Only packages of the index: an address, a path or a variable would not mean here what it meant to tox. */
function requirementsFor(environments: TestEnvironment[], pdmGroups: Field): string[] {
  const ofPdm = forTests(pdmGroups.keys).flatMap((name) => pdmGroups.at(name).texts);
  const all = [...environments.flatMap(({ requirements }) => requirements), ...ofPdm];
  return unique(all.filter((line) => /^[A-Za-z][^{}$/]*$/.test(line)));
}

/** Of a project's extras or groups, those that most likely list what the tests need. */
export function forTests(names: string[]): string[] {
  const own = TEST_NAMES.filter((name) => names.includes(name));
  return own.length > 0 ? own : DEV_NAMES.filter((name) => names.includes(name));
}

/** The folders of the repository that its manifests install from. */
export function localDependencies({ path, pyproject, texts }: PythonManifests): string[] {
  const tool = pyproject.at('tool');
  const sources = [tool.at('uv', 'sources'), tool.at('poetry')].flatMap((table) => table.find('path'));
  const installed = texts.flatMap((text) => [...text.matchAll(LOCAL_REQUIREMENT)].map(([, folder = '']) => folder));
  const rust = [tool.at('maturin', 'manifest-path'), ...tool.at('setuptools-rust').find('path')];
  const folders = [...sources.map(({ text }) => text), ...rust.map(({ text }) => folderOf(text)), ...installed];
  return folders.filter(Boolean).map((folder) => pathFrom(path, folder));
}

function unique(items: string[]): string[] {
  return [...new Set(items)];
}
