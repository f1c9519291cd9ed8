import { setImmediate as nextTurn } from 'node:timers/promises';
import { Unfinished } from '../core/errors.ts';
import { LIMITS } from '../core/settings/limits.ts';
import { tooLargeToRead } from './file-tree.ts';
import type { Store } from './store.ts';

/** Throws `too-large`, naming the path, past the limit on one file. */
export type ReadBlob = (object: string, path: string) => Promise<Buffer>;

/** Reads each blob once. Those that are asked for together, such as a monorepo's manifests, share one git process. */
export function blobReader(store: Store): ReadBlob {
  const read = new Map<string, Promise<Buffer>>();
  const waiting: string[] = [];
  let batch: Promise<Map<string, Buffer>>;

  async function readBlob(object: string, path: string): Promise<Buffer> {
    if (waiting.length === 0) batch = nextTurn().then(() => readTogether(store, waiting.splice(0)));
    waiting.push(object);
    const limit = { bytes: LIMITS.fileBytes, message: tooLargeToRead(path) };
    return (await batch).get(object) ?? store.catFile(['blob', object], { limit });
  }

  return (object, path) => {
    const content = read.get(object) ?? readBlob(object, path);
    read.set(object, content);
    return content;
  };
}

/** Leaves out what git cannot find, and everything when the batch is too large. Reading each alone then says why. */
async function readTogether(store: Store, objects: string[]): Promise<Map<string, Buffer>> {
  const options = { input: `${objects.join('\n')}\n`, limit: { bytes: LIMITS.fileBytes, message: '' } };
  const output = await store.catFile(['--batch'], options).catch((error) => {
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
