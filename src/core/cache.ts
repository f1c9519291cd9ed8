import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Environment } from './settings/settings.ts';

/** Text that outlasts a run. It only saves work, so a failure to read or write it is a miss and never an error. */
export interface Cache {
  /** `key` is a hash in hexadecimal. */
  read(key: string): Promise<string | null>;
  write(key: string, text: string): Promise<void>;
}

export const NO_CACHE: Cache = { read: async () => null, write: async () => {} };

const KEPT_DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;

export function cacheKey(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

/** A cache in the user's cache folder, which no sandbox shows. */
export function folderCache({ XDG_CACHE_HOME, HOME }: Environment): Cache {
  const parent = XDG_CACHE_HOME || (HOME && join(HOME, '.cache'));
  if (!parent) return NO_CACHE;
  const folder = join(parent, 'refuter');
  return {
    read: (key) => readFile(join(folder, key), 'utf8').catch(() => null),
    write: (key, text) => store(folder, key, text).catch(() => {}),
  };
}

async function store(folder: string, key: string, text: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const draft = join(folder, `${key}.${randomUUID()}`);
  await writeFile(draft, text);
  await rename(draft, join(folder, key));
  for (const file of (await readdir(folder)).map((name) => join(folder, name))) {
    if ((await stat(file)).mtimeMs < Date.now() - KEPT_DAYS * DAY_MS) await rm(file);
  }
}
