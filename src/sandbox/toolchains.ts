import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { isWithin } from '../core/paths.ts';
import type { Environment } from '../core/settings/settings.ts';
import type { Registries } from './network/registries.ts';

/**
 * The parts of an installation that its programs need. Credentials lie beside them (~/.cargo/credentials.toml,
 * ~/.local/share/keyrings), so an installation is never shown whole.
 */
const PARTS = /^(s?bin|lib(32|64|exec)?|include|shims|versions?|plugins|installs)$/;
/** Further parts, of conda's and Homebrew's installations. */
const MANAGERS: Parts[] = [
  ['conda-meta', /^(etc|share|ssl|go|opt|.+-conda-.+)$/],
  ['Cellar', /^(Cellar|opt|share)$/],
];

/** Variables that name a browser. */
const PROGRAM_VARIABLES = [
  'CHROME_BIN',
  'CHROME_PATH',
  'FIREFOX_BIN',
  'PUPPETEER_EXECUTABLE_PATH',
  'CYPRESS_RUN_BINARY',
];
/** Variables that name the folder of a browser's driver. */
const DRIVER_VARIABLES = ['CHROMEWEBDRIVER', 'GECKOWEBDRIVER', 'EDGEWEBDRIVER'];
const BROWSERS = ['google-chrome', 'microsoft-edge', 'firefox'];
const SYSTEM_BIN = /^(\/usr)?\/s?bin$/;

/** Further parts of an installation, where it holds the telltale file. */
type Parts = [telltale: string, parts: RegExp];

/** How to find one language's toolchain on the machine. */
export interface InstalledToolchain {
  /** Matches the job's variables that change how its code builds or behaves. None is meant for a secret. */
  inherited?: RegExp;
  /** Whether one of those is left out, with this value. */
  withholds?(name: string, value: string, context: { isSetup: boolean }): boolean;
  /** Matches the variables that name its trusted certificates. */
  certificates?: RegExp;
  registries?: Registries;
  /** /usr/bin has hundreds of links, and only those to such programs are followed out of /usr. */
  programs?: string[];
  /** Variables that name a folder of its programs. */
  programFolders?: string[];
  /** Variables that name its installation. */
  homes?: string[];
  /** Matches the parts that it needs of any installation. */
  commonParts?: RegExp;
  parts?: Parts[];
  /** The parts of an installation that say which versions it holds. */
  versionRecords?: string[];
  manager?: VersionManager;
}

/** Each side gets its own, which links to the host's toolchains, so that setup can install the one that a commit pins. */
export interface VersionManager {
  /** Names its folder. */
  variable: string;
  /** Its folder in a home, where that variable is not set. */
  folder: string;
  /** Matches the files that show that a repository needs it. */
  neededBy: RegExp;
  /** The folders of the host's that a side starts with. */
  linked: string[];
  settings: { file: string; adapt(hostsText: string): string };
}

interface Toolchains {
  env: Record<string, string>;
  /** The host's files and folders that the programs on PATH need. */
  paths: string[];
}

export function findToolchains(host: Environment, toolchains: InstalledToolchain[]): Toolchains {
  const all = (list: 'programs' | 'programFolders' | 'homes'): string[] =>
    toolchains.flatMap((each) => each[list] ?? []);
  const known = { ...host };
  for (const { manager } of toolchains) if (manager) known[manager.variable] = managerFolder(manager, host);
  const names = [...all('homes'), ...PROGRAM_VARIABLES, ...DRIVER_VARIABLES, 'LD_LIBRARY_PATH'].filter(
    (name) => known[name],
  );
  const env = Object.fromEntries(names.map((name) => [name, known[name] ?? '']));

  const searched = searchPath(host);
  const programFolders = [
    ...new Set([
      ...searched.map((folder) => packagesAround(folder) ?? folder),
      ...searched.flatMap((folder) => linkedFolders(folder, [...all('programs'), ...BROWSERS])),
      ...PROGRAM_VARIABLES.flatMap((name) => (env[name] ? folderOfProgram(env[name]) : [])),
      ...[...DRIVER_VARIABLES, ...all('programFolders')].flatMap((name) => host[name] ?? []).filter(isAbsolute),
    ]),
  ].filter(existsSync);
  const installations = new Set([
    ...programFolders.filter((folder) => /^(s?bin|shims)$/.test(basename(folder))).map(dirname),
    ...all('homes').flatMap((name) => env[name] ?? []),
  ]);
  // The parent of ~/bin or /tmp/bin is no installation, and a program may lie in the home folder itself.
  const isTooWide = (folder: string): boolean => dirname(folder) === '/' || isWithin(folder, host.HOME ?? '/');
  const paths = [
    ...programFolders.filter((folder) => !isTooWide(folder)),
    ...[...installations]
      .filter((folder) => !isTooWide(folder) && !isWithin('/usr', folder))
      .flatMap((folder) => partsOf(folder, toolchains)),
  ];
  return { env: { ...env, PATH: searched.join(':') }, paths };
}

export function managerFolder(manager: VersionManager, host: Environment): string | undefined {
  const folder = host[manager.variable] || join(host.HOME ?? '/', manager.folder);
  return existsSync(folder) ? folder : undefined;
}

/** The absolute folders of PATH. A relative one would mean a folder of the change. */
export function searchPath(host: Environment): string[] {
  const folders = (host.PATH ?? '/usr/local/bin:/usr/bin:/bin').split(':').filter(isAbsolute);
  return [...new Set(folders.map((folder) => join(folder, '.').replace(/(?<=.)\/$/, '')))];
}

function linkedFolders(folder: string, programs: string[]): string[] {
  if (SYSTEM_BIN.test(folder)) return programs.flatMap((name) => folderOfProgram(join(folder, name)));
  const links = orNothing(() => readdirSync(folder, { withFileTypes: true })).filter((entry) => entry.isSymbolicLink());
  return links.flatMap(({ name }) => folderOfProgram(join(folder, name)));
}

/** Empty unless the file is executable, since a link that the change put on PATH could lead to any private file. */
function folderOfProgram(path: string): string[] {
  return orNothing(() => {
    const real = realpathSync.native(path);
    const stats = statSync(real);
    return stats.isFile() && stats.mode & 0o111 ? [packagesAround(real) ?? dirname(real)] : [];
  });
}

/** A script or a shim that npm or pnpm installed needs the packages around it. */
function packagesAround(path: string): string | undefined {
  return path.match(/^.*?\/node_modules(?=\/)/)?.[0];
}

function partsOf(installation: string, toolchains: InstalledToolchain[]): string[] {
  const further =
    basename(installation) === '.local' ? [] : [...MANAGERS, ...toolchains.flatMap((each) => each.parts ?? [])];
  const patterns = [
    PARTS,
    ...toolchains.flatMap((each) => each.commonParts ?? []),
    ...further.flatMap(([telltale, parts]) => (existsSync(join(installation, telltale)) ? parts : [])),
  ];
  return orNothing(() => readdirSync(installation))
    .filter((name) => patterns.some((pattern) => pattern.test(name)))
    .map((name) => join(installation, name));
}

/** PATH often names folders that are missing or closed, and links that lead nowhere. */
export function orNothing<Item>(look: () => Item[]): Item[] {
  try {
    return look();
  } catch {
    return [];
  }
}
