import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cacheKey } from '../core/cache.ts';
import type { Environment } from '../core/settings/settings.ts';
import { jobVariables } from './job-environment.ts';
import { serverFolders } from './services/servers.ts';
import { findToolchains, type InstalledToolchain, orNothing, searchPath } from './toolchains.ts';

/** A version manager's shims stay the same when its toolchains change. These parts of it do not. */
const VERSION_RECORDS = ['version', 'versions', 'installs'];

/**
 * Changes when the machine's image, a program on PATH, a database server or an inherited variable does. It holds no file times, which
 * differ between two fresh runners of one image.
 */
export function toolchainFingerprint(host: Environment, toolchains: InstalledToolchain[]): string {
  const { env, paths } = findToolchains(host, toolchains);
  const records = [...VERSION_RECORDS, ...toolchains.flatMap((each) => each.versionRecords ?? [])];
  return cacheKey(
    [process.platform, process.arch, host.ImageOS, host.ImageVersion, contentOf('/etc/os-release')],
    Object.entries({ ...jobVariables(host, toolchains), ...env, PATH: '' }).sort(),
    // On most machines /bin is a link to /usr/bin, which holds a thousand programs.
    [...new Set([...searchPath(host), ...serverFolders()].flatMap(realPath))].flatMap(programsIn),
    paths.filter((path) => records.includes(basename(path))).map(versionRecord),
  );
}

function programsIn(folder: string): string[] {
  const programs = orNothing(() => readdirSync(folder, { withFileTypes: true })).flatMap((entry) =>
    orNothing(() => {
      const path = `${folder}/${entry.name}`;
      const stats = statSync(path);
      return stats.isFile() ? [`${entry.name} ${entry.isSymbolicLink() ? realPath(path) : path} ${stats.size}`] : [];
    }),
  );
  return programs.sort();
}

function realPath(path: string): string[] {
  return orNothing(() => [realpathSync.native(path)]);
}

function versionRecord(path: string): unknown[] {
  return [contentOf(path), namesIn(path).map((name) => [name, contentOf(join(path, name)), namesIn(join(path, name))])];
}

function namesIn(folder: string): string[] {
  return orNothing(() => readdirSync(folder).sort());
}

function contentOf(file: string): string[] {
  return orNothing(() => [readFileSync(file, 'utf8')]);
}
