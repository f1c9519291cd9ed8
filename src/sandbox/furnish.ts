import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Provisions } from './checkout.ts';
import { copyFolder, hostScript } from './folders.ts';

const CREDENTIAL_FILES = ['.env*', '.npmrc', 'gha-creds-*.json', '.netrc', '.pypirc', '.git-credentials'];
const IS_CREDENTIAL = [...CREDENTIAL_FILES.map((name) => `-name '${name}'`), "-path '*/.git/config'"].join(' -o ');

const CARRY = `
cd "$1"; xargs -0 sh -c 'tar -cf - "$@" | tar -xpf - -C "$0"' "$2"
find "$2" ! -type d \\( ${IS_CREDENTIAL} \\) -exec rm -f {} +`;

/** Copies the workspace's ignored entries, less credentials, into a folder that the change has not yet written to. */
export async function carryIgnored(workspace: string, entries: string[], folder: string): Promise<void> {
  if (entries.length > 0) await hostScript(CARRY, [workspace, folder], entries.map((path) => `./${path}\0`).join(''));
}

// A cache can hold gigabytes, nearly all in archives that are only read. The small files are indexes, which are rewritten.
const SEED = `
mkdir -p "$2"; cp -Rs "$1/." "$2"; cd "$1"
find . -type f -size -256k -exec cp -p --parents --remove-destination -t "$2" {} +`;

/** Fills a private home from the host's package caches. Only a sandbox can keep a link from being written through. */
export async function seedCaches(caches: Provisions['caches'], home: string, confined: boolean): Promise<void> {
  for (const cache of caches.filter(({ host }) => existsSync(host))) {
    const target = join(home, cache.home);
    // A cache only saves a download, so one that cannot be read in full is used as far as it goes.
    await (confined ? hostScript(SEED, [cache.host, target]) : copyFolder(cache.host, target)).catch(() => {});
  }
}
