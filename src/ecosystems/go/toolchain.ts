import { linesLike, type Registries } from '../../sandbox/network/registries.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { pathFrom } from '../repository/layout.ts';
import { type Toolchain, uses, versionInput } from '../toolchain.ts';

const SETUP_GO = 'actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0';

const registries: Registries = {
  // The proxy sends large modules and toolchains from the last of these.
  hosts: ['proxy.golang.org', 'sum.golang.org', 'storage.googleapis.com'],
  variables: /^GO((NO)?(PROXY|SUMDB)|PRIVATE|INSECURE)$/,
  userSettings: [
    {
      path: '.config/go/env',
      variable: /^GOENV$/,
      registryPart: linesLike(/^GO((NO)?(PROXY|SUMDB)|PRIVATE|INSECURE)=/),
    },
  ],
};

export const goToolchain: Toolchain = {
  extensions: ['go'],
  inherited: /^(CGO_ENABLED|GO(FLAGS|DEBUG|EXPERIMENT|MAXPROCS))$/,
  registries,
  programs: ['go'],
  homes: ['GOROOT'],
  parts: [['go.env', /^(api|misc|pkg|src|go\.env|VERSION)$/]],
  versionRecords: ['VERSION'],
  workflowSteps: async (folders, files) => [
    uses(SETUP_GO, versionInput('go', await newestGoMod(folders, files), 'stable'), 'cache: false'),
  ],
};

/** A newer Go builds the older modules too. */
async function newestGoMod(folders: string[], files: CommitFiles): Promise<string | undefined> {
  const read = async (folder: string) => {
    const path = pathFrom(folder, 'go.mod');
    return { path, needs: /^go +([\d.]+)/m.exec(await files.read(path))?.[1] ?? '' };
  };
  const modules = await Promise.all(folders.map(read));
  return modules.sort((one, other) => other.needs.localeCompare(one.needs, 'en', { numeric: true }))[0]?.path;
}
