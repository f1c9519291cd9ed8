/** What the paths of a change mean to the gate. */
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { isWithin } from '../core/paths.ts';
import { SETTINGS_FILES } from '../core/settings/resolve.ts';
import type { Settings } from '../core/settings/settings.ts';
import type { ChangedFile } from '../git/diff.ts';

const STEERS_THE_GATE =
  /^\.github\/(workflows|actions)\/|(^|\/)(\.claude(\/|$)|(CLAUDE(\.local)?\.md|AGENTS\.md|CODEOWNERS|\.mcp\.json|\.gitattributes)$)/;

/** The changed files that decide how this change, or the next, is judged. */
export function gateFiles(files: ChangedFile[], { claimsFile, pluginDirs }: Settings): string[] {
  const named = [...SETTINGS_FILES, claimsFile, ...pluginDirs].map((path) => posix.normalize(path));
  const paths = new Set(files.flatMap(({ basePath, path }) => [basePath, path]));
  return [...paths].filter((path) => STEERS_THE_GATE.test(path) || named.some((own) => isWithin(own, path)));
}

/** Whether every changed file matches `skip-paths`, under both names if it moved. The gate's own files never match. */
export function liesInSkipPaths(files: ChangedFile[], settings: Settings): boolean {
  if (settings.skipPaths.length === 0 || files.length === 0 || gateFiles(files, settings).length > 0) return false;
  // "docs", "docs/" and "./docs" all mean everything in that folder.
  const expand = (glob: string): string[] => {
    const path = glob.replace(/^\.?\/|\/$/g, '');
    if (glob.endsWith('/')) return [`${path}/**/*`];
    return glob.endsWith('*') ? [path] : [path, `${path}/**/*`];
  };
  // Among a list of globs, picomatch would take "!a" for everything else.
  const ignore = settings.skipPaths.flatMap((glob) => (glob.startsWith('!') ? expand(glob.slice(1)) : []));
  const included = settings.skipPaths.flatMap((glob) => (glob.startsWith('!') ? [] : expand(glob)));
  const isSkipped = picomatch(included.filter(Boolean), { dot: true, ignore: ignore.filter(Boolean) });
  return files.every(({ path, basePath }) => isSkipped(path) && isSkipped(basePath));
}
