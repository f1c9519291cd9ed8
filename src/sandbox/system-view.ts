import { accessSync, constants, existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin } from '../core/paths.ts';
import { orNothing } from './toolchains.ts';

const SYSTEM_FOLDERS = ['/usr', '/etc', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'];
const MACHINE_SETTINGS = ['npmrc', 'pip.conf', 'gitconfig', 'environment'];
const HOLDS_CREDENTIAL = /_auth|authorization|password|secret|token|key|:\/\/[^/\s]+@/i;

/** Gives bubblewrap's arguments for the host's programs: read-only, and without what only this user may read. */
export function systemView(toolchains: string[], emptyFile: string): () => string[] {
  const system = SYSTEM_FOLDERS.filter(existsSync).flatMap((folder) =>
    lstatSync(folder).isSymbolicLink() ? ['--symlink', readlinkSync(folder), folder] : ['--ro-bind', folder, folder],
  );
  const settingsFolders = ['/etc', '/usr/etc', '/usr/local/etc', ...toolchains.filter((path) => path.endsWith('/etc'))];
  const hidden = [...privateEntries('/etc'), ...settingsFolders.flatMap(settingsWithCredentials)];
  const shown = [...system, ...readOnly(toolchains)];
  // Lock files come and go, and bubblewrap cannot cover one that is gone.
  const mask = (path: string): string[] => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return [];
    return stats.isDirectory() ? ['--tmpfs', path] : ['--ro-bind', emptyFile, path];
  };
  return () => [...shown, ...hidden.flatMap(mask)];
}

/** Shows host paths at their own names, each once, leaving out those that the system's folders already hold. */
function readOnly(paths: string[]): string[] {
  const shown = [...SYSTEM_FOLDERS];
  for (const path of paths.toSorted()) if (!shown.some((folder) => isWithin(folder, path))) shown.push(path);
  return shown.slice(SYSTEM_FOLDERS.length).flatMap((path) => ['--ro-bind-try', path, path]);
}

/** Root owns /etc/shadow and the host's keys, and needs no capability to read them. */
function privateEntries(folder: string): string[] {
  return orNothing(() => readdirSync(folder, { withFileTypes: true })).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isSymbolicLink()) return [];
    const mode = lstatSync(path, { throwIfNoEntry: false })?.mode ?? 0;
    if (!(mode & constants.S_IROTH) || entry.isSocket()) return isReadable(path) ? [path] : [];
    return entry.isDirectory() && isReadable(path) ? privateEntries(path) : [];
  });
}

function settingsWithCredentials(folder: string): string[] {
  return MACHINE_SETTINGS.map((name) => join(folder, name)).filter(
    (file) => isReadable(file) && lstatSync(file).isFile() && HOLDS_CREDENTIAL.test(readFileSync(file, 'utf8')),
  );
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
