import { existsSync, readdirSync } from 'node:fs';
import { copyFile, lstat, mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { KB } from '../core/settings/limits.ts';
import type { Environment } from '../core/settings/settings.ts';
import type { ProjectEnvironment } from './checkout.ts';
import { copyFolder, hostScript } from './folders.ts';
import type { Mount } from './launcher.ts';
import { type InstalledToolchain, managerFolder, orNothing } from './toolchains.ts';

/** A cache can hold gigabytes, nearly all in files that are only read. The small ones are indexes, which get rewritten. */
const LARGEST_COPIED_FILE = 256 * KB;

const LINK_CACHE = `
mkdir -p "$2"; cp -Rs "$1/." "$2"; cd "$1"
find . -type f -size -${LARGEST_COPIED_FILE / KB}k -exec cp --preserve=mode,timestamps --parents --remove-destination -t "$2" {} +`;

/** Each tool's variable for its browsers, and the folder that it uses without one. */
const BROWSER_CACHES = {
  PLAYWRIGHT_BROWSERS_PATH: 'ms-playwright',
  PUPPETEER_CACHE_DIR: 'puppeteer',
  CYPRESS_CACHE_FOLDER: 'Cypress',
  SE_CACHE_PATH: 'selenium',
};

/** Playwright keeps browser profiles, with their cookies, beside its browsers. */
const NOT_A_BROWSER = /^(\.|mcp-|daemon)|profile/i;

/** Deep enough for a version manager to add a component or a target to a toolchain that the host has. */
const TOOLCHAIN_DEPTH = 6;

export interface BrowserCache {
  variable: string;
  /** From the private home. */
  home: string;
  /** The host's folders, one for each browser or version. */
  browsers: string[];
}

export function findBrowserCaches(host: Environment): BrowserCache[] {
  const cacheHomes = [host.XDG_CACHE_HOME, host.HOME && join(host.HOME, '.cache')];
  return Object.entries(BROWSER_CACHES).flatMap(([variable, name]) => {
    const folder = [host[variable], ...cacheHomes.map((parent) => parent && join(parent, name))].find(
      (path) => path?.startsWith('/') && existsSync(path),
    );
    if (!folder) return [];
    const names = orNothing(() => readdirSync(folder)).filter((entry) => !NOT_A_BROWSER.test(entry));
    return [{ variable, home: `.cache/${name}`, browsers: names.map((entry) => join(folder, entry)) }];
  });
}

/** Fills a private home from the host's package caches. Only a sandbox can keep a link from being written through. */
export async function seedCaches(caches: ProjectEnvironment['caches'], home: string, confined: boolean): Promise<void> {
  for (const cache of caches.filter(({ host }) => existsSync(host))) {
    const target = join(home, cache.home);
    // A cache only saves a download, so one that cannot be read in full is used as far as it goes.
    await (confined ? hostScript(LINK_CACHE, [cache.host, target]) : copyFolder(cache.host, target)).catch(() => {});
  }
}

/** Links the host's browsers into a private home, where setup can add others. Gives the variables that find them. */
export async function seedBrowsers(caches: BrowserCache[], home: string): Promise<Record<string, string>> {
  for (const cache of caches) {
    for (const browser of cache.browsers) await mirror(browser, join(home, cache.home, basename(browser)), 1);
  }
  return Object.fromEntries(caches.map((cache) => [cache.variable, cache.home]));
}

/** Gives a private home the version managers that a commit's paths call for, and gives the variables that find them. */
export async function seedManagers(
  toolchains: InstalledToolchain[],
  paths: string[],
  host: Environment,
  home: string,
): Promise<Record<string, string>> {
  const variables: Record<string, string> = {};
  for (const manager of toolchains.flatMap((each) => each.manager ?? [])) {
    const { variable, folder, neededBy, linked, settings } = manager;
    const [from, to] = [managerFolder(manager, host), join(home, folder)];
    if (!from || !paths.some((path) => neededBy.test(path))) continue;
    await mkdir(to);
    // With the slash, each counts as a folder even if it is a link.
    await Promise.all(linked.map((part) => mirror(join(from, part, '/'), join(to, part, '/'), TOOLCHAIN_DEPTH)));
    const text = await readFile(join(from, settings.file), 'utf8').catch(() => null);
    if (text !== null) await writeFile(join(to, settings.file), settings.adapt(text));
    variables[variable] = folder;
  }
  return variables;
}

/** Makes real folders down to `depth`, and copies their small files. All else becomes a link to the host's. */
async function mirror(from: string, to: string, depth: number): Promise<void> {
  const stats = await lstat(from).catch(() => null);
  if (!stats) return;
  await mkdir(dirname(to), { recursive: true });
  if (stats.isDirectory() && depth > 0) {
    const names = await readdir(from).catch(() => []);
    await Promise.all(names.map((name) => mirror(join(from, name), join(to, name), depth - 1)));
  } else if (stats.isFile() && stats.size < LARGEST_COPIED_FILE && !(stats.mode & 0o111)) {
    await copyFile(from, to).catch(() => symlink(from, to));
  } else {
    await symlink(from, to);
  }
}

/** Java, ssh and `~name` take a user's home from /etc/passwd, and not from HOME. This writes a copy that agrees with HOME. */
export async function userDatabaseWith(home: string, user: number | undefined, file: string): Promise<Mount> {
  const inside = '/etc/passwd';
  const ownHome = new RegExp(`(?<=^[^:\\n]*:[^:]*:${user}:[^:]*:[^:]*:)[^:]*`, 'm');
  const entries = await readFile(inside, 'utf8');
  await writeFile(
    file,
    entries.replace(ownHome, () => home),
  );
  return { host: file, inside, writable: false };
}
