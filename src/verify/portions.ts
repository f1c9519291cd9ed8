import { basename } from 'node:path';
import type { ChangedFile } from '../git/changed-file.ts';

/** About 45,000 tokens: it leaves a verifier most of its context for reading and probing. */
const PORTION_CHARACTERS = 160_000;

const LOCKFILE =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json|go\.sum|go\.work\.sum|gradle\.lockfile|(yarn|bun|deno|uv|poetry|pdm|Pipfile|Cargo|Gemfile|composer|mix|pubspec|Podfile|flake)\.lock)$/;

/** The part of a change that one verifier answers for. */
interface Portion {
  paths: string[];
  diff: string;
}

/** Why a file's diff need not be put before a verifier, if it need not. */
export function exemption({ path, basePath, kind }: ChangedFile, generated: Set<string>): string | null {
  // A rename must not carry a source file out of sight.
  const both = (test: (path: string) => boolean): boolean => test(path) && test(basePath);
  if (kind === 'binary') return 'binary';
  if (both((name) => LOCKFILE.test(basename(name)))) return 'lockfile';
  return both((name) => generated.has(name)) ? 'generated' : null;
}

/** Always at least one portion. Files stay in order, so that neighbours meet the same verifier. */
export function portionsOf(files: ChangedFile[], size = PORTION_CHARACTERS): Portion[] {
  let current: Portion = { paths: [], diff: '' };
  const portions = [current];
  for (const { path, patch } of files) {
    for (const piece of piecesOf(path, patch, size)) {
      if (current.diff && current.diff.length + piece.length > size) {
        current = { paths: [], diff: '' };
        portions.push(current);
      }
      if (current.paths.at(-1) !== path) current.paths.push(path);
      current.diff += piece;
    }
  }
  return portions;
}

/** A file too large for one verifier is cut between lines, or within one that is itself too large. */
function piecesOf(path: string, patch: string, size: number): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < patch.length; ) {
    const room = patch.slice(start, start + size);
    const piece = start + size >= patch.length ? room : room.slice(0, room.lastIndexOf('\n') + 1) || room;
    pieces.push(start === 0 ? piece : `[the diff of ${JSON.stringify(path)} goes on]\n${piece}`);
    start += piece.length;
  }
  return pieces;
}
