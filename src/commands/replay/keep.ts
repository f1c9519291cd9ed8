import { lstat, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { messageOf } from '../../core/errors.ts';
import { ifMissing } from '../../core/paths.ts';
import type { NewFile } from '../../core/result/result.ts';
import type { KeptFile } from './public-types.ts';

/** Adds the files to the working tree. It replaces nothing, and follows no link. */
export async function keepFiles(root: string, files: NewFile[]): Promise<KeptFile[]> {
  const kept: KeptFile[] = [];
  for (const file of files) {
    const refused = await keepFile(root, file).catch(messageOf);
    kept.push({ path: file.path, ...(refused && { refused }) });
  }
  return kept;
}

async function keepFile(root: string, { path, content }: NewFile): Promise<void> {
  const names = namesOf(path);
  for (let depth = 1; depth <= names.length; depth++) {
    const step = names.slice(0, depth).join('/');
    if ((await lstat(join(root, step)).catch(ifMissing))?.isSymbolicLink()) throw new Error(`${step} is a link`);
  }
  const target = join(root, ...names);
  const existing = await readFile(target, 'utf8').catch(ifMissing);
  if (existing === content) return;
  if (existing !== null) throw new Error('a file with other content is there. Move that away, and replay again');
  await mkdir(dirname(target), { recursive: true });
  await writeFile(target, content, { flag: 'wx', mode: content.startsWith('#!') ? 0o755 : 0o644 });
}

/** The folders and the name of a probe's file. Throws unless they lead to a place in the working tree. */
export function namesOf(path: string): string[] {
  const names = posix.normalize(path).split(/[/\\]/);
  if (names.some((name) => ['', '.', '..', '.git'].includes(name.toLowerCase()))) {
    throw new Error(`${path} lies outside the repository's files`);
  }
  return names;
}
