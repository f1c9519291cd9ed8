import { setImmediate as nextTurn } from 'node:timers/promises';
import { Unfinished } from '../core/errors.ts';
import { LIMITS } from '../core/settings/limits.ts';
import { tooLargeToRead } from './file-tree.ts';
import type { Store } from './store.ts';

/** Reads each blob once. Those that are asked for together, such as a monorepo's manifests, share one git process. */
export class Blobs {
  readonly #store: Store;
  readonly #read = new Map<string, Promise<Buffer>>();
  #batch?: { objects: string[]; contents: Promise<Map<string, Buffer>> };

  constructor(store: Store) {
    this.#store = store;
  }

  /** Throws `too-large`, naming the path, past the limit on one file. */
  read(object: string, path: string): Promise<Buffer> {
    const limit = { bytes: LIMITS.fileBytes, message: tooLargeToRead(path) };
    const content =
      this.#read.get(object) ??
      this.#joinBatch(object).then((batch) => batch.get(object) ?? this.#store.catFile(['blob', object], { limit }));
    this.#read.set(object, content);
    return content;
  }

  #joinBatch(object: string): Promise<Map<string, Buffer>> {
    if (!this.#batch) {
      const objects: string[] = [];
      const contents = nextTurn().then(() => {
        this.#batch = undefined;
        return this.#readTogether(objects);
      });
      this.#batch = { objects, contents };
    }
    this.#batch.objects.push(object);
    return this.#batch.contents;
  }

  /** Leaves out what git cannot find, and everything when the batch is too large. Reading each alone then says why. */
  async #readTogether(objects: string[]): Promise<Map<string, Buffer>> {
    const options = { input: `${objects.join('\n')}\n`, limit: { bytes: LIMITS.fileBytes, message: '' } };
    const output = await this.#store.catFile(['--batch'], options).catch((error) => {
      if (error instanceof Unfinished && error.reason === 'too-large') return Buffer.alloc(0);
      throw error;
    });
    const contents = new Map<string, Buffer>();
    for (let at = 0; at < output.length; ) {
      const start = output.indexOf('\n', at) + 1;
      const [object = '', , size] = output.toString('latin1', at, start - 1).split(' ');
      if (size) contents.set(object, output.subarray(start, start + Number(size)));
      at = size ? start + Number(size) + 1 : start;
    }
    return contents;
  }
}
