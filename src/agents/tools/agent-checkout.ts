import { copyFile, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { Unfinished } from '../../core/errors.ts';
import { LIMITS, MB } from '../../core/settings/limits.ts';
import type { Checkout, Layer, Side } from '../../sandbox/checkout.ts';
import type { Grant } from '../definitions/grant.ts';

/** The tree that an agent's tools work in: the side itself, read-only, or a copy of its own. Made on first use. */
export class AgentCheckout {
  /** Where calls can write, they run in the order that they were made. */
  readonly queue: LimitFunction;
  readonly writable: boolean;
  readonly #side: Side;
  readonly #tracked: boolean;
  #copy: Promise<Layer> | undefined;
  #startingTree: Promise<string> | undefined;

  constructor(side: Side, { writable, worktree }: Grant) {
    this.queue = pLimit(writable ? 1 : 10);
    this.writable = writable;
    this.#side = side;
    this.#tracked = worktree;
  }

  open(): Promise<Checkout> {
    return this.writable ? this.#ownCopy() : this.#side.readOnly();
  }

  /** Puts host files within the tools' reach, and gives their paths there. */
  attach(files: string[]): Promise<string[]> {
    return Promise.all(
      files.map(async (file) => {
        const path = join((await this.#ownCopy()).sharedFolder, basename(file));
        await copyFile(file, path);
        return path;
      }),
    );
  }

  /** What a worktree's agent has changed, as a patch. Null for nothing. */
  async changes(): Promise<Buffer | null> {
    const tree = await this.#startingTree;
    return tree ? this.queue(async () => diffSince(await this.#ownCopy(), tree)) : null;
  }

  async close(): Promise<void> {
    // A copy that could not be made has already been reported to whoever needed it.
    const copy = await this.#copy?.catch(() => undefined);
    await copy?.dispose();
  }

  async #ownCopy(): Promise<Layer> {
    this.#copy ??= this.#side.layer({ copyTree: true });
    const copy = await this.#copy;
    // Records the copy as it is, with whatever setup left in it.
    if (this.#tracked) this.#startingTree ??= git(copy, 'git write-tree');
    await this.#startingTree;
    return copy;
  }
}

/** An index and objects of our own, so that the patch is right whatever the agent stages, commits or resets. */
const STAGE_ALL = `set -e
export GIT_ALTERNATE_OBJECT_DIRECTORIES="$(git rev-parse --path-format=absolute --git-path objects)"
export GIT_OBJECT_DIRECTORY="$STORE/objects" GIT_INDEX_FILE="$STORE/index"
[ -d "$STORE" ] || { mkdir -p "$STORE/objects"; git read-tree HEAD; }
git add --all`;

async function diffSince(copy: Layer, tree: string): Promise<Buffer | null> {
  await git(copy, `git diff-index --cached --patch --binary ${tree} > "$STORE/patch"`);
  const path = await copy.hostPath(`${copy.sharedFolder}/.worktree/patch`);
  const { size } = await stat(path);
  if (size > LIMITS.diffBytes)
    throw new Unfinished('too-large', `Its patch is over ${LIMITS.diffBytes / MB} MB. Give it a smaller task.`);
  return size > 0 ? readFile(path) : null;
}

async function git(copy: Layer, command: string): Promise<string> {
  const env = { STORE: `${copy.sharedFolder}/.worktree` };
  const { exitCode, stdout, stderr } = await copy.run(`${STAGE_ALL}\n${command}`, { env, timeoutMs: 300_000 });
  if (exitCode !== 0) throw new Unfinished('error', `Its worktree cannot be read: ${stderr.trim()}`);
  return stdout.trim();
}
