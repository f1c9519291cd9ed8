/** A project's own folder, as `init` sees it. */
export interface Project {
  /** Relative to the repository's root; empty for the root. */
  folder: string;
  files: string[];
  /** The `packageManager` of package.json, such as `pnpm@10.4.1`. */
  packageManager: string;
}

export const CHECKOUT = 'actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1';
const SETUP_NODE = 'actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0';
const SETUP_PYTHON = 'actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0';
const SETUP_UV = 'astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1';
const SETUP_GO = 'actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0';
const SETUP_JAVA = 'actions/setup-java@b6effb05e454b25005698d916606bdc6ffcbf961 # v5.7.0';

interface Toolchain {
  markers: string[];
  steps(project: Project): string[];
}

// Caches stay off: a comment's run shares the default branch's cache, and handles a fork's code.
const TOOLCHAINS: Toolchain[] = [
  {
    markers: ['package.json'],
    steps: (project) => [
      uses(SETUP_NODE, version(project, 'node', 'lts/*', '.nvmrc', '.node-version'), 'package-manager-cache: false'),
      ...packageManagerSteps(project),
    ],
  },
  {
    markers: ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt'],
    steps: (project) => [
      uses(SETUP_PYTHON, version(project, 'python', '3.x', '.python-version')),
      ...(project.files.includes('uv.lock') ? [uses(SETUP_UV, 'enable-cache: false')] : []),
    ],
  },
  { markers: ['go.mod'], steps: (project) => [uses(SETUP_GO, version(project, 'go', '', 'go.mod'), 'cache: false')] },
  {
    markers: ['pom.xml', 'build.gradle', 'build.gradle.kts'],
    steps: (project) => [uses(SETUP_JAVA, version(project, 'java', '21', '.java-version'), 'distribution: temurin')],
  },
  {
    markers: ['Cargo.toml'],
    steps: () => ['- run: rustup toolchain install --no-self-update || rustup default stable'],
  },
];

export function hasToolchain({ files }: Project): boolean {
  return TOOLCHAINS.some(({ markers }) => markers.some((marker) => files.includes(marker)));
}

/** Steps that install the toolchains alone. Refuter installs the dependencies itself, in the sandbox. */
export function toolchainSteps(project: Project): string[] {
  const found = TOOLCHAINS.filter(({ markers }) => markers.some((marker) => project.files.includes(marker)));
  return found.flatMap(({ steps }) => steps(project));
}

export function uses(action: string, ...inputs: string[]): string {
  return [`- uses: ${action}`, '  with:', ...inputs.map((input) => `    ${input}`)].join('\n');
}

function version({ folder, files }: Project, tool: string, fallback: string, ...versionFiles: string[]): string {
  const file = versionFiles.find((name) => files.includes(name));
  if (!file) return `${tool}-version: ${JSON.stringify(fallback)}`;
  return `${tool}-version-file: ${JSON.stringify(folder ? `${folder}/${file}` : file)}`;
}

function packageManagerSteps({ files, packageManager }: Project): string[] {
  if (packageManager.startsWith('yarn@')) return ['- run: npm install --global --force corepack'];
  const pnpm = packageManager.match(/^pnpm@[\d.]+/)?.[0] ?? (files.includes('pnpm-lock.yaml') && 'pnpm');
  return pnpm ? [`- run: npm install --global ${pnpm}`] : [];
}
