import type { CommitFiles } from '../repository/commit-files.ts';
import { nearest, type Toolchain, uses, versionInput } from '../toolchain.ts';
import { packageManagerAt } from './managers.ts';

const SETUP_NODE = 'actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0';

export const nodeToolchain: Toolchain = {
  inherited: /^((NODE|BABEL)_ENV|NODE_(OPTIONS|NO_WARNINGS))$/,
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
