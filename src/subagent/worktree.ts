import { readFile, stat } from 'node:fs/promises';
import type { Copy } from '../sandbox/checkout.ts';
import { Unfinished } from '../settings/errors.ts';
import { LIMITS, MB } from '../settings/limits.ts';

/** An index and objects of our own, so that the patch is right whatever the agent stages, commits or resets. */
const STAGE_ALL = `set -e
export GIT_ALTERNATE_OBJECT_DIRECTORIES="$(git rev-parse --path-format=absolute --git-path objects)"
export GIT_OBJECT_DIRECTORY="$STORE/objects" GIT_INDEX_FILE="$STORE/index"
[ -d "$STORE" ] || { mkdir -p "$STORE/objects"; git read-tree HEAD; }
git add --all`;

/** Records the copy as it is, with whatever setup left in it. */
export function snapshotTree(copy: Copy): Promise<string> {
  return git(copy, 'git write-tree');
}

export async function diffSince(copy: Copy, tree: string): Promise<Buffer | null> {
  await git(copy, `git diff-index --cached --patch --binary ${tree} > "$STORE/patch"`);
  const path = await copy.hostPath(`${copy.exchange}/.worktree/patch`);
  const { size } = await stat(path);
  if (size > LIMITS.diffBytes)
    throw new Unfinished('too-large', `Its patch is over ${LIMITS.diffBytes / MB} MB. Give it a smaller task.`);
  return size > 0 ? readFile(path) : null;
}

async function git(copy: Copy, command: string): Promise<string> {
  const env = { STORE: `${copy.exchange}/.worktree` };
  const { exitCode, stdout, stderr } = await copy.run(`${STAGE_ALL}\n${command}`, { env, timeoutMs: 300_000 });
  if (exitCode !== 0) throw new Unfinished('error', `Its worktree cannot be read: ${stderr.trim()}`);
  return stdout.trim();
}
