import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { catFile, type GitOptions, runGit } from './run-git.ts';
import type { Workspace } from './workspace.ts';

/**
 * A private repository that borrows the workspace's objects. Fetches and snapshots are written here, so the user's
 * clone never changes; and diffs are made here, where no attributes or settings can hide a file.
 */
export interface Store {
  workspace: Workspace;
  folder: string;
  /** Every folder that its objects are read from, its own first. */
  objectFolders: string[];
  /** With `offline`, what a filtered checkout lacks is not fetched, and counts as missing. */
  git(args: string[], options?: StoreOptions): Promise<string>;
  catFile(args: string[], options?: Partial<GitOptions>): Promise<Buffer>;
  /** From now on, sends the token with every request to the URL's server, and to no other. */
  authorize(url: string, token: string): void;
}

type StoreOptions = Partial<GitOptions> & { offline?: boolean };

/** The settings that fetches need, including the lazy fetches of a partial clone. */
const NETWORK_SETTING =
  /^(remote\..+\.(url|lfsurl|promisor|partialclonefilter)|lfs\.url|http\..+|credential\..+|url\..+\.insteadof)$/;

const OWN_SETTINGS: [string, string][] = [
  ['core.attributesFile', '/dev/null'],
  // Git would otherwise wait for ever on a stalled fetch.
  ['http.lowSpeedLimit', '1'],
  ['http.lowSpeedTime', '120'],
];

/** Code and settings that belong to no language with a toolchain. */
const TEXT_EXTENSIONS = 'bash css dart ex exs html json lua pl ps1 sh sql swift tf toml xml yaml yml'.split(' ');

/** One NUL in a comment would make git call a file binary, and hide it from the verifier. Source is always text. */
export function createStore(workspace: Workspace, parent: string, sourceExtensions: string[]): Store {
  const folder = join(parent, 'store');
  const usersObjects = join(workspace.commonFolder, 'objects');
  // In the sandbox a copy covers the workspace's path, so its objects need a second name.
  const borrowed = join(parent, 'borrowed');
  layOutRepository(folder, workspace, { borrows: borrowed, shallowFrom: workspace.commonFolder });
  symlinkSync(usersObjects, borrowed);
  mkdirSync(join(folder, 'info'));
  const alwaysText = [...TEXT_EXTENSIONS, ...sourceExtensions];
  writeFileSync(join(folder, 'info/attributes'), alwaysText.map((name) => `*.${name} diff\n`).join(''));

  const alternatesFile = join(usersObjects, 'info/alternates');
  const alternates = existsSync(alternatesFile) ? readFileSync(alternatesFile, 'utf8') : '';
  const inherited = alternates.match(/^[^#\n].*/gm)?.map((path) => resolve(usersObjects, path)) ?? [];
  const network = workspace.config.filter(([key]) => NETWORK_SETTING.test(key));
  const env = { ...workspace.env, GIT_DIR: folder, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const inStore = (options?: StoreOptions): GitOptions => ({
    cwd: folder,
    ...options,
    env: { ...env, ...options?.env },
    config: [...OWN_SETTINGS, ...(options?.offline ? [] : network), ...(options?.config ?? [])],
  });
  return {
    workspace,
    folder,
    objectFolders: [join(folder, 'objects'), borrowed, ...inherited],
    git: (args, options) => runGit(args, inStore(options)),
    catFile: (args, options) => catFile(args, inStore(options)),
    authorize(url, token) {
      const { origin, hostname } = new URL(url);
      const header = `http.${origin}/.extraheader`;
      // What actions/checkout left behind may reach further than this token, and GitHub refuses a request with two.
      if (!network.some(([key]) => key === header)) network.push([header, authorizationHeader(token)]);
      network.push([`url.${origin}/.insteadof`, `git@${hostname}:`]);
    },
  };
}

export function authorizationHeader(token: string): string {
  return `Authorization: Basic ${btoa(`x-access-token:${token}`)}`;
}

interface Layout {
  borrows: string;
  /** The repository whose history ends where this one's does. */
  shallowFrom: string;
  /** Without one, the repository is bare. */
  head?: string;
}

/** What `git init` would write, with no process and none of the machine's templates or hooks. */
export function layOutRepository(folder: string, workspace: Workspace, { borrows, shallowFrom, head }: Layout): void {
  const { objectFormat } = workspace;
  const isSha1 = objectFormat === 'sha1';
  // A copy of a file keeps its size and its time. With git's other checks, the copied index would call it modified.
  const core = `[core]\nrepositoryformatversion = ${isSha1 ? 0 : 1}\nbare = ${!head}\ncheckStat = minimal\n`;
  for (const name of ['objects/info', 'refs']) mkdirSync(join(folder, name), { recursive: true });
  writeFileSync(join(folder, 'HEAD'), `${head ?? 'ref: refs/heads/unborn'}\n`);
  writeFileSync(join(folder, 'config'), isSha1 ? core : `${core}[extensions]\nobjectformat = ${objectFormat}\n`);
  writeFileSync(join(folder, 'objects/info/alternates'), `${borrows}\n`);
  if (existsSync(join(shallowFrom, 'shallow'))) copyFileSync(join(shallowFrom, 'shallow'), join(folder, 'shallow'));
}
