import { repeated, spaced } from '../../core/shell.ts';
import type { Host } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { json } from '../repository/formats.ts';
import { pathFrom, upFrom } from '../repository/layout.ts';

export const NODE_LOCKFILES = [
  'pnpm-lock.yaml',
  'yarn.lock',
  'bun.lock',
  'bun.lockb',
  'package-lock.json',
  'npm-shrinkwrap.json',
];
/** The last major version of pnpm that reads each older lockfile. */
const PNPM_FOR_LOCKFILE: Record<string, string> = { 5: '7', 6: '8' };
const NPM_FLAGS = '--no-audit --no-fund';
const NPM_TEST_ALL = 'npm run test --workspaces --if-present';

export interface PackageManager {
  name: 'npm' | 'pnpm' | 'yarn' | 'bun';
  /** The one that package.json pins, or else the major version that the lockfile needs. */
  version: string;
  isPinned: boolean;
  /** Installs everything, or only the workspace's root and these packages, each given as `./folder`. */
  install(only?: string[]): string;
  /** Runs the `test` script of every package of a workspace that has one. */
  testAll: string;
}

/** The manager that package.json pins, or else the one whose lockfile is there, or above it in no other package. */
export async function packageManagerAt(path: string, files: CommitFiles): Promise<PackageManager> {
  const pin = json(await files.read(pathFrom(path, 'package.json'))).at('packageManager').text;
  const holds = (folder: string, ...names: string[]): boolean =>
    names.some((name) => files.has(pathFrom(folder, name)));
  const above = upFrom(path).find(
    (each) => holds(each, ...NODE_LOCKFILES) || (each !== path && holds(each, 'package.json')),
  );
  const folder = pin || above === undefined || holds(above, 'package.json') ? path : above;
  const has = (...names: string[]): boolean => holds(folder, ...names);

  const [, pinnedName, pinned] = /^(npm|pnpm|yarn|bun)@(\d[\w.-]*)/.exec(pin) ?? [];
  const isChosen = (name: string, ...signs: string[]): boolean => (pinnedName ? name === pinnedName : has(...signs));
  const choose = async (): Promise<Unpinned> => {
    const read = (name: string): Promise<string> => files.read(pathFrom(folder, name));
    if (isChosen('pnpm', 'pnpm-lock.yaml', 'pnpm-workspace.yaml')) return pnpm(has, await read('pnpm-lock.yaml'));
    if (isChosen('yarn', 'yarn.lock')) return yarn(has, await read('yarn.lock'), pinned);
    if (isChosen('bun', 'bun.lock', 'bun.lockb', 'bunfig.toml')) return bun(has);
    return npm(has);
  };
  const manager = await choose();
  return { ...manager, version: pinned ?? manager.version, isPinned: Boolean(pinned) };
}

type Unpinned = Omit<PackageManager, 'isPinned'>;
/** Whether the workspace's root holds a file of one of these names. */
type Has = (...names: string[]) => boolean;

function npm(has: Has): Unpinned {
  const isLocked = has('package-lock.json', 'npm-shrinkwrap.json');
  // npm 12 no longer reads npm-shrinkwrap.json, whose format is that of package-lock.json.
  const rename = isLocked && !has('package-lock.json') && 'cp npm-shrinkwrap.json package-lock.json &&';
  const install = (only?: string[]): string => {
    const some = only && `--include-workspace-root ${repeated('--workspace', only)}`;
    const command = spaced('npm', isLocked ? 'ci' : 'install --no-package-lock', NPM_FLAGS, some);
    // Many projects have a conflict among their peer dependencies, and install with this flag.
    return spaced(rename, `(${command} || ${command} --legacy-peer-deps)`);
  };
  return { name: 'npm', version: '', install, testAll: NPM_TEST_ALL };
}

function pnpm(has: Has, lockfile: string): Unpinned {
  // A lockfile can take megabytes, and says its version in the first line.
  const format = /^lockfileVersion: ['"]?(\d+)/m.exec(lockfile)?.[1] ?? '';
  const frozen = has('pnpm-lock.yaml') && '--frozen-lockfile';
  return {
    name: 'pnpm',
    version: PNPM_FOR_LOCKFILE[format] ?? '10',
    install: (only) => spaced('pnpm install', frozen, only && repeated('--filter', ['.', ...only])),
    testAll: 'pnpm --recursive --if-present --no-bail run test',
  };
}

function yarn(has: Has, lockfile: string, pinned: string | undefined): Unpinned {
  if (pinned ? pinned.startsWith('1.') : !/^__metadata:/m.test(lockfile)) {
    // Yarn 1 fails on a package that lacks the script, so npm runs them.
    return { name: 'yarn', version: '1', install: () => 'yarn install --frozen-lockfile', testAll: NPM_TEST_ALL };
  }
  const install = (): string => `yarn install ${has('yarn.lock') ? '--immutable' : '--no-immutable'}`;
  return { name: 'yarn', version: '4', install, testAll: 'yarn workspaces foreach --all --topological-dev run test' };
}

function bun(has: Has): Unpinned {
  const install = (): string => spaced('bun install', has('bun.lock', 'bun.lockb') && '--frozen-lockfile');
  return { name: 'bun', version: '1', install, testAll: "bun run --filter '*' test" };
}

/** Installs a package manager into the private home, unless the one on PATH will do. */
export function obtainCommand(
  { name, version, isPinned }: Pick<PackageManager, 'name' | 'version' | 'isPinned'>,
  host: Pick<Host, 'hasProgram'>,
): string | null {
  const major = version.split('.')[0] ?? '';
  const needsOwn = isPinned || (name === 'pnpm' && major !== '10') || (name === 'yarn' && major !== '1');
  if (name === 'npm' || (!needsOwn && host.hasProgram(name))) return null;
  const from = name === 'yarn' && major !== '1' ? '@yarnpkg/cli-dist' : name;
  // Bun's package puts its program in place with an install script.
  const allowed = name === 'bun' && '--allow-scripts=bun';
  return spaced('npm install --global --prefix ~/.local', allowed, `${from}@${version}`);
}
