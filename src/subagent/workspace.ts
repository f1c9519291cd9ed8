import { copyFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Checkout, Copy, Side } from '../sandbox/checkout.ts';
import type { Grant } from './definitions/grant.ts';
import { diffSince, snapshotTree } from './worktree.ts';

/** The tree that an agent's tools work in: the side itself, read-only, or a copy of its own. Made on first use. */
export class Workspace {
  /** Where calls can write, they run in the order that they were made. */
  readonly queue: LimitFunction;
  readonly writable: boolean;
  readonly #side: Side;
  readonly #tracked: boolean;
  #copy: Promise<Copy> | undefined;
  #startingTree: Promise<string> | undefined;

  constructor(side: Side, { writable, worktree }: Grant) {
    this.queue = pLimit(writable ? 1 : 10);
    this.writable = writable;
    this.#side = side;
    this.#tracked = worktree;
  }

  checkout(): Promise<Checkout> {
    return this.writable ? this.#ownCopy() : this.#side.readOnly();
  }

  /** Puts host files within the tools' reach, and gives their paths there. */
  attach(files: string[]): Promise<string[]> {
    return Promise.all(
      files.map(async (file) => {
        const path = join((await this.#ownCopy()).exchange, basename(file));
        await copyFile(file, path);
        return path;
      }),
    );
  }

  /** What a worktree's agent has changed, as a patch. Null for nothing. */
  async changes(): Promise<Buffer | null> {
    if (!this.#startingTree) return null;
    return this.queue(async () => diffSince(await this.#ownCopy(), await (this.#startingTree as Promise<string>)));
  }

  async close(): Promise<void> {
    // A copy that could not be made has already been reported to whoever needed it.
    const copy = await this.#copy?.catch(() => undefined);
    await copy?.dispose();
  }

  async #ownCopy(): Promise<Copy> {
    this.#copy ??= this.#side.copy();
    const copy = await this.#copy;
    if (this.#tracked) this.#startingTree ??= snapshotTree(copy);
    await this.#startingTree;
    return copy;
  }
}
