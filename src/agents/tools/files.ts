import type { Stats } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { LIMITS, MB } from '../../core/settings/limits.ts';
import type { Checkout } from '../../sandbox/checkout.ts';

/** Finds a path that the model named. Errors name it as the model did, never by where it lies on the host. */
export async function locate(checkout: Checkout, path: string): Promise<{ host: string; stats: Stats }> {
  const host = await checkout.hostPath(path);
  const stats = await stat(host).catch(() => null);
  if (!stats) throw new Error(`${path} does not exist.`);
  return { host, stats };
}

export async function readTextFile(checkout: Checkout, path: string): Promise<Buffer> {
  const { host, stats } = await locate(checkout, path);
  if (!stats.isFile()) throw new Error(`${path} is not a file. Use Glob to list a folder.`);
  if (stats.size > LIMITS.fileBytes) throw new Error(`${path} is over ${LIMITS.fileBytes / MB} MB. Use Grep on it.`);
  const bytes = await readFile(host);
  if (bytes.subarray(0, 8000).includes(0)) throw new Error(`${path} is binary, and has ${bytes.length} bytes.`);
  return bytes;
}
