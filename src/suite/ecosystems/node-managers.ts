import type { Project } from './ecosystem.ts';

export interface PackageManager {
  name: 'npm' | 'pnpm' | 'yarn';
  /** Installs the manager itself into the private home, unless the one on PATH will do. */
  obtain: string | null;
  install: string;
  /** Where it can, it lets a change remove the script. */
  build: string;
  /** Runs a script in every package of a workspace that has it. */
  inEachPackage(script: string): string;
}

const LOCKFILES = ['pnpm-lock.yaml', 'yarn.lock', 'package-lock.json', 'npm-shrinkwrap.json'];
/** The last major version of pnpm that reads each older lockfile. */
const PNPM_FOR_LOCKFILE: Record<string, string> = { 5: '7', 6: '8' };

/** The manager that package.json pins, or else the one whose lockfile is nearest. */
export async function packageManagerOf(ancestry: Project[], pin: string): Promise<PackageManager> {
  const [, pinned, version] = /^(npm|pnpm|yarn)@(\d[\w.-]*)/.exec(pin) ?? [];
  const root = ancestry.find((folder) => LOCKFILES.some(folder.has)) ?? (ancestry[0] as Project);
  const obtain = (program: string, from: string, fallback: string) =>
    version || !root.onPath(program) ? `npm install --global --prefix ~/.local ${from}@${version ?? fallback}` : null;

  if (pinned ? pinned === 'pnpm' : root.has('pnpm-lock.yaml') || root.has('pnpm-workspace.yaml')) {
    const format = /^lockfileVersion: '?(\d+)/.exec(await root.read('pnpm-lock.yaml'))?.[1] ?? '';
    return {
      name: 'pnpm',
      obtain: obtain('pnpm', 'pnpm', PNPM_FOR_LOCKFILE[format] ?? '10'),
      install: root.has('pnpm-lock.yaml') ? 'pnpm install --frozen-lockfile' : 'pnpm install',
      build: 'pnpm run --if-present build',
      inEachPackage: (script) => `pnpm --recursive --if-present${script === 'test' ? ' --no-bail' : ''} run ${script}`,
    };
  }
  if (pinned ? pinned === 'yarn' : root.has('yarn.lock')) {
    const isModern = version ? !version.startsWith('1.') : /^__metadata:/m.test(await root.read('yarn.lock'));
    return isModern
      ? {
          name: 'yarn',
          obtain: obtain('yarn', '@yarnpkg/cli-dist', '4'),
          install: 'yarn install --immutable',
          build: 'yarn run build',
          inEachPackage: (script) => `yarn workspaces foreach --all --topological-dev run ${script}`,
        }
      : {
          name: 'yarn',
          obtain: obtain('yarn', 'yarn', '1'),
          install: 'yarn install --frozen-lockfile',
          build: 'yarn run build',
          // Yarn 1 fails on a package that lacks the script.
          inEachPackage: inEachNpmPackage,
        };
  }
  const isLocked = root.has('package-lock.json') || root.has('npm-shrinkwrap.json');
  const install = `npm ${isLocked ? 'ci' : 'install --no-package-lock'} --no-audit --no-fund`;
  return {
    name: 'npm',
    obtain: null,
    // Many projects have a conflict among their peer dependencies, and install with this flag.
    install: `(${install} || ${install} --legacy-peer-deps)`,
    build: 'npm run --if-present build',
    inEachPackage: inEachNpmPackage,
  };
}

function inEachNpmPackage(script: string): string {
  return `npm run ${script} --workspaces --if-present`;
}
