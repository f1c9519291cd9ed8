import { repeated, spaced } from '../../core/shell.ts';
import type { Host } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { pathFrom } from '../repository/layout.ts';
import { ciJobs } from '../repository/workflows.ts';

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
const PLAIN_NPM_INSTALL = /^npm (install|i)( -\S+)*$/;

export interface PackageManager {
  name: 'npm' | 'pnpm' | 'yarn' | 'bun';
  /** The one that package.json pins, or else the major version that the lockfile needs. */
  version: string;
  isPinned: boolean;
  /** Installs everything, or only these packages of a workspace and its root. */
  install(only?: string[]): string;
  /** Runs the `test` script of every package of a workspace that has one. */
  testAll: string;
}

/** A workspace's root, as each manager's rules see it. */
interface Root {
  has(name: string): boolean;
  read(name: string): Promise<string>;
  /** The version that package.json pins. */
  pinned: string | undefined;
  /** The lines that the repository's own CI runs there. */
  ci: string[];
}

type Rules = Pick<PackageManager, 'install' | 'testAll'> & { versionForLockfile: string };

/** Each manager with the files that tell of it. npm is for the rest. */
const SIGNS: [PackageManager['name'], string[]][] = [
  ['pnpm', ['pnpm-lock.yaml', 'pnpm-workspace.yaml']],
  ['yarn', ['yarn.lock']],
  ['bun', ['bun.lock', 'bun.lockb', 'bunfig.toml']],
  ['npm', []],
];

/** The manager that package.json pins, or else the one whose lockfile is there. */
export async function packageManagerAt(folder: string, pin: string, files: CommitFiles): Promise<PackageManager> {
  const [, pinnedName, pinned] = /^(npm|pnpm|yarn|bun)@(\d[\w.-]*)/.exec(pin) ?? [];
  const root: Root = {
    has: (name) => files.has(pathFrom(folder, name)),
    read: (name) => files.read(pathFrom(folder, name)),
    pinned,
    ci: (await ciJobs(files)).flat().flatMap((command) => (command.folder === folder ? command.line : [])),
  };
  const [name = 'npm'] = SIGNS.find(([each, signs]) => (pinnedName ? each === pinnedName : signs.some(root.has))) ?? [];
  const { versionForLockfile, ...commands } = await { npm, pnpm, yarn, bun }[name](root);
  return { name, version: pinned ?? versionForLockfile, isPinned: Boolean(pinned), ...commands };
}

async function npm({ has, ci }: Root): Promise<Rules> {
  const isLocked = has('package-lock.json') || has('npm-shrinkwrap.json');
  // npm 12 no longer reads npm-shrinkwrap.json, whose format is that of package-lock.json.
  const rename = isLocked && !has('package-lock.json') && 'cp npm-shrinkwrap.json package-lock.json &&';
  // A project that never runs `npm ci` does not notice when its lockfile falls behind.
  const mayBeBehind = ci.some((line) => PLAIN_NPM_INSTALL.test(line)) && !ci.some((line) => /\bnpm ci\b/.test(line));
  const fromLockfile = mayBeBehind ? 'install --no-save' : 'ci';
  return {
    versionForLockfile: '',
    install(only) {
      const some = only && `--include-workspace-root ${eachFolder('--workspace', only)}`;
      const install = spaced('npm', isLocked ? fromLockfile : 'install --no-package-lock', NPM_FLAGS, some);
      // Many projects have a conflict among their peer dependencies, and install with this flag.
      return spaced(rename, `(${install} || ${install} --legacy-peer-deps)`);
    },
    testAll: NPM_TEST_ALL,
  };
}

async function pnpm({ has, read }: Root): Promise<Rules> {
  // A lockfile can take megabytes, and says its version in the first line.
  const format = /^lockfileVersion: ['"]?(\d+)/m.exec(await read('pnpm-lock.yaml'))?.[1] ?? '';
  const frozen = has('pnpm-lock.yaml') && '--frozen-lockfile';
  return {
    versionForLockfile: PNPM_FOR_LOCKFILE[format] ?? '10',
    install: (only) => spaced('pnpm install', frozen, only && `--filter . ${eachFolder('--filter', only)}`),
    testAll: 'pnpm --recursive --if-present --no-bail run test',
  };
}

async function yarn({ has, read, pinned }: Root): Promise<Rules> {
  const isModern = pinned ? !pinned.startsWith('1.') : /^__metadata:/m.test(await read('yarn.lock'));
  // Yarn 1 fails on a package that lacks the script, so npm runs them.
  if (!isModern)
    return { versionForLockfile: '1', install: () => 'yarn install --frozen-lockfile', testAll: NPM_TEST_ALL };
  return {
    versionForLockfile: '4',
    install: () => `yarn install ${has('yarn.lock') ? '--immutable' : '--no-immutable'}`,
    testAll: 'yarn workspaces foreach --all --topological-dev run test',
  };
}

async function bun({ has }: Root): Promise<Rules> {
  return {
    versionForLockfile: '1',
    install: () => spaced('bun install', (has('bun.lock') || has('bun.lockb')) && '--frozen-lockfile'),
    testAll: "bun run --filter '*' test",
  };
}

function eachFolder(option: string, folders: string[]): string {
  return repeated(
    option,
    folders.map((folder) => `./${folder}`),
  );
}

/** Installs a package manager into the private home, unless the one on PATH will do. */
export function obtainCommand(
  { name, version, isPinned }: Pick<PackageManager, 'name' | 'version' | 'isPinned'>,
  host: Host,
): string | null {
  const major = version.split('.')[0] ?? '';
  const needsOwn = isPinned || (name === 'pnpm' && major !== '10') || (name === 'yarn' && major !== '1');
  if (name === 'npm' || (!needsOwn && host.hasProgram(name))) return null;
  const from = name === 'yarn' && major !== '1' ? '@yarnpkg/cli-dist' : name;
  // Bun's package puts its program in place with an install script.
  return spaced(
    'npm install --global --prefix ~/.local',
    name === 'bun' && '--allow-scripts=bun',
    `${from}@${version}`,
  );
}
