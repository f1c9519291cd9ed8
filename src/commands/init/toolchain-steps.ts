import type { Ecosystem } from '../../ecosystems/ecosystem.ts';
import { go } from '../../ecosystems/go/go.ts';
import { gradle } from '../../ecosystems/jvm/gradle.ts';
import { maven } from '../../ecosystems/jvm/maven.ts';
import { packageManagerAt } from '../../ecosystems/node/managers.ts';
import { node } from '../../ecosystems/node/node.ts';
import type { GraphPackage } from '../../ecosystems/plan/graph.ts';
import { python } from '../../ecosystems/python/python.ts';
import type { CommitFiles } from '../../ecosystems/repository/commit-files.ts';
import { json, toml } from '../../ecosystems/repository/formats.ts';
import { folderOf, pathFrom, upFrom } from '../../ecosystems/repository/layout.ts';
import { cargo } from '../../ecosystems/rust/cargo.ts';

const CHECKOUT = 'actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1';
const SETUP_NODE = 'actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0';
const SETUP_PYTHON = 'actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0';
const SETUP_UV = 'astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1';
const SETUP_GO = 'actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0';
const SETUP_JAVA = 'actions/setup-java@b6effb05e454b25005698d916606bdc6ffcbf961 # v5.7.0';

/** Such as `>=3.9,<3.13`. setup-python reads a range as npm would, which agrees with pip on this form. */
const CAPPED_RANGE = /^(>=?[\d.]+,)?<=?3\.[\d.]+(,>=?[\d.]+)?$/;

interface Toolchain {
  ecosystems: Ecosystem[];
  /** `folders` are those of its projects. */
  steps(folders: string[], files: CommitFiles): Promise<string[]>;
}

// Caches stay off: a comment's run shares the default branch's cache, and handles a fork's code.
const TOOLCHAINS: Toolchain[] = [
  {
    ecosystems: [node],
    steps: async (folders, files) => [
      uses(
        SETUP_NODE,
        version('node', nearest(['.nvmrc', '.node-version'], folders, files), 'lts/*'),
        'package-manager-cache: false',
      ),
      ...(await packageManagerSteps(folders, files)),
    ],
  },
  {
    ecosystems: [python],
    steps: async (folders, files) => [
      uses(SETUP_PYTHON, version('python', await pythonVersionFile(folders, files), '3.x')),
      ...(nearest(['uv.lock'], folders, files) ? [uses(SETUP_UV, 'enable-cache: false')] : []),
    ],
  },
  {
    ecosystems: [go],
    steps: async (folders, files) => [
      uses(SETUP_GO, version('go', await newestGoMod(folders, files), 'stable'), 'cache: false'),
    ],
  },
  {
    ecosystems: [maven, gradle],
    steps: async (folders, files) => [
      uses(SETUP_JAVA, version('java', nearest(['.java-version'], folders, files), '21'), 'distribution: temurin'),
    ],
  },
  {
    ecosystems: [cargo],
    async steps(folders, files) {
      const pinned = folders.map((folder) => nearest(['rust-toolchain.toml', 'rust-toolchain'], [folder], files) ?? '');
      return [...new Set(pinned.map(folderOf))].map((folder) => {
        const step = '- run: rustup toolchain install --no-self-update || rustup default stable';
        return folder ? `${step}\n  working-directory: ${JSON.stringify(folder)}` : step;
      });
    },
  },
];

/** Refuter fetches base's submodules and Git LFS files only if the job has checked out head's. */
export async function checkoutStep(files: CommitFiles): Promise<string> {
  const attributes = await Promise.all(files.named(/^\.gitattributes$/).map(files.read));
  return uses(
    CHECKOUT,
    'persist-credentials: false',
    ...((await files.read('.gitmodules')).includes('[submodule') ? ['submodules: recursive'] : []),
    ...(attributes.some((text) => /^[^#\n]*\sfilter=lfs\b/m.test(text)) ? ['lfs: true'] : []),
  );
}

/** Steps that install the toolchains alone. Refuter installs the dependencies itself, in the sandbox. */
export async function toolchainSteps(packages: GraphPackage[], files: CommitFiles): Promise<string[]> {
  const steps = TOOLCHAINS.map(({ ecosystems, steps }) => {
    const own = packages.filter(({ ecosystem }) => ecosystems.includes(ecosystem));
    return own.length > 0 ? steps([...new Set(own.map(({ group }) => group.root))].sort(), files) : [];
  });
  return (await Promise.all(steps)).flat();
}

export function uses(action: string, ...inputs: string[]): string {
  return [`- uses: ${action}`, '  with:', ...inputs.map((input) => `    ${input}`)].join('\n');
}

/** The first file of one of these names in a project's folder, or above it. */
function nearest(names: string[], folders: string[], files: CommitFiles): string | undefined {
  return folders
    .flatMap(upFrom)
    .flatMap((folder) => names.map((name) => pathFrom(folder, name)))
    .find(files.has);
}

function version(tool: string, file: string | undefined, fallback: string): string {
  return file ? `${tool}-version-file: ${JSON.stringify(file)}` : `${tool}-version: ${JSON.stringify(fallback)}`;
}

/** The newest Python will do, unless a file names another or a project refuses it. */
async function pythonVersionFile(folders: string[], files: CommitFiles): Promise<string | undefined> {
  const named = nearest(['.python-version'], folders, files);
  if (named) return named;
  for (const path of folders.map((folder) => pathFrom(folder, 'pyproject.toml'))) {
    const manifest = toml(await files.read(path));
    const range =
      manifest.at('project', 'requires-python').text || manifest.at('tool', 'poetry', 'dependencies', 'python').text;
    if (CAPPED_RANGE.test(range.replaceAll(' ', ''))) return path;
  }
  return undefined;
}

/** A newer Go builds the older modules too. */
async function newestGoMod(folders: string[], files: CommitFiles): Promise<string | undefined> {
  const read = async (folder: string) => {
    const path = pathFrom(folder, 'go.mod');
    return { path, needs: /^go +([\d.]+)/m.exec(await files.read(path))?.[1] ?? '' };
  };
  const modules = await Promise.all(folders.map(read));
  return modules.sort((one, other) => other.needs.localeCompare(one.needs, 'en', { numeric: true }))[0]?.path;
}

/** A job can have one version of each package manager. Refuter installs any other that a project needs. */
async function packageManagerSteps(folders: string[], files: CommitFiles): Promise<string[]> {
  const managerAt = async (folder: string) =>
    packageManagerAt(folder, json(await files.read(pathFrom(folder, 'package.json'))).at('packageManager').text, files);
  const managers = await Promise.all(folders.map(managerAt));
  const [pnpm, bun, yarn] = ['pnpm', 'bun', 'yarn'].map((wanted) => managers.find(({ name }) => name === wanted));
  return [
    ...(pnpm ? [`pnpm@${pnpm.version}`] : []),
    ...(bun ? [`--allow-scripts=bun bun@${bun.version}`] : []),
    ...(yarn?.isPinned ? ['--force corepack'] : []),
  ].map((what) => `- run: npm install --global ${what}`);
}
