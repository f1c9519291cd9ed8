import { linesLike, type Registries } from '../../sandbox/network/registries.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { nearest, type Toolchain, uses, versionInput } from '../toolchain.ts';
import CONNECT from './hooks/connect.cjs?raw';
import { packageManagerAt } from './managers.ts';

const SETUP_NODE = 'actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0';
/** An editor's debugger or a tracing agent is loaded this way, from a file that the sandbox does not show. */
const LOADS_HOST_FILE = /(--(require|import|(experimental-)?loader)|(^|\s)-r)[=\s]+"?(\/|file:)/;

const registries: Registries = {
  // node-gyp gets its headers from Node's own site.
  hosts: ['registry.npmjs.org', 'registry.yarnpkg.com', 'repo.yarnpkg.com', 'jsr.io', 'npm.jsr.io', 'nodejs.org'],
  variables: /^((p?npm|bun)_config_(@.+:)?registry|YARN_(REGISTRY|NPM_REGISTRY_SERVER)|COREPACK_NPM_REGISTRY)$/i,
  files: /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|bunfig\.toml)$/,
  userSettings: [
    {
      path: '.npmrc',
      variable: /^npm_config_userconfig$/i,
      machineFiles: ['/etc/npmrc', '/usr/etc/npmrc', '/usr/local/etc/npmrc'],
      registryPart: linesLike(
        /^\s*(((@\S+:)?registry|always-auth)\s*=|(\/\/\S+:)?(_auth(Token)?|_password|username)\s*=\s*"?\$\{\w+\}"?\s*$)/,
      ),
    },
    { path: '.yarnrc', registryPart: linesLike(/^"?(@\S+:)?registry"? /) },
    { path: '.yarnrc.yml', registryPart: linesLike(/^(npmRegistryServer|npmAuthToken: *["']?\$\{\w+\}["']?\s*$)/) },
  ],
  // Yarn stops at a variable that is not set, and pnpm ignores the whole file.
  references: { files: /(^|\/)\.(npmrc|yarnrc\.yml)$/, name: /(?<=\$\{)[A-Za-z_]\w*(?=\})/g },
  throughProxy: (proxy) => ({
    // For where a step replaces NODE_OPTIONS. They also win over a proxy in a repository's own files.
    variables: {
      npm_config_proxy: proxy.url,
      npm_config_https_proxy: proxy.url,
      YARN_HTTP_PROXY: proxy.url,
      YARN_HTTPS_PROXY: proxy.url,
    },
    options: { NODE_OPTIONS: `--require ${proxy.folder}/connect.cjs` },
    files: { 'connect.cjs': CONNECT, 'proxy.json': JSON.stringify(proxy) },
  }),
};

export const nodeToolchain: Toolchain = {
  extensions: ['js', 'jsx', 'cjs', 'mjs', 'ts', 'tsx', 'cts', 'mts', 'vue', 'svelte'],
  inherited:
    /^((NODE|BABEL)_ENV|NODE_(OPTIONS|NO_WARNINGS)|PUPPETEER_SKIP_(CHROMIUM_)?DOWNLOAD|PLAYWRIGHT_(SKIP_BROWSER_DOWNLOAD|BROWSERS_PATH)|CYPRESS_INSTALL_BINARY)$/,
  withholds: (name, value, { isSetup }) =>
    LOADS_HOST_FILE.test(value) ||
    // Any other value is a folder of the host.
    (name === 'PLAYWRIGHT_BROWSERS_PATH' && value !== '0') ||
    // With "production", an install would leave out the test runner.
    (name === 'NODE_ENV' && isSetup),
  certificates: /^NODE_EXTRA_CA_CERTS$/,
  registries,
  programs: ['node'],
  // The shims there are scripts, which name files elsewhere in that folder.
  programFolders: ['PNPM_HOME'],
  async workflowSteps(folders, files) {
    const version = versionInput('node', nearest(['.nvmrc', '.node-version'], folders, files), 'lts/*');
    return [uses(SETUP_NODE, version, 'package-manager-cache: false'), ...(await packageManagerSteps(folders, files))];
  },
};

/** A job can have one version of each package manager. Refuter installs any other that a project needs. */
async function packageManagerSteps(folders: string[], files: CommitFiles): Promise<string[]> {
  const managers = await Promise.all(folders.map((folder) => packageManagerAt(folder, files)));
  const [pnpm, bun, yarn] = ['pnpm', 'bun', 'yarn'].map((wanted) => managers.find(({ name }) => name === wanted));
  return [
    ...(pnpm ? [`pnpm@${pnpm.version}`] : []),
    ...(bun ? [`--allow-scripts=bun bun@${bun.version}`] : []),
    ...(yarn?.isPinned ? ['--force corepack'] : []),
  ].map((what) => `- run: npm install --global ${what}`);
}
