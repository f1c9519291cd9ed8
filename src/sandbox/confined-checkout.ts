import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { lstat, readlink } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { followLinks, ifMissing, isInside } from '../git/paths.ts';
import type { Checkout } from './checkout.ts';
import type { Place, Quarantine } from './quarantine.ts';

export function checkoutAt(place: Place, quarantine: Quarantine): Checkout {
  const root = quarantine.rootOf(place);
  return {
    root,
    confined: quarantine.confined,
    run: (command, options) => quarantine.run(place, command, options),
    start(argv, options): ChildProcessWithoutNullStreams {
      const { child, kill } = quarantine.start(place, argv, options);
      const { signal } = quarantine.options;
      signal.addEventListener('abort', kill);
      child.once('close', () => signal.removeEventListener('abort', kill));
      return child;
    },
    hostPath: (path) => hostPath(place, root, path),
  };
}

/** Follows links as a command would see them, since on the host the change could aim one at any file. */
async function hostPath({ tree, exchange }: Place, root: string, path: string): Promise<string> {
  const onHost = (seen: string): string | null => {
    if (exchange && isInside(exchange, seen)) return seen;
    return isInside(root, seen) ? tree + seen.slice(root.length) : null;
  };
  const real = await followLinks(isAbsolute(path) ? path : `${root}/${path}`, async (step) => {
    const file = onHost(step);
    return file && (await lstat(file).catch(ifMissing))?.isSymbolicLink() ? readlink(file) : null;
  });
  const file = real && onHost(real);
  if (!file) throw new Error(`${path} is outside the repository.`);
  // Opening a named pipe would wait for ever.
  if ((await lstat(file).catch(ifMissing))?.isFIFO()) throw new Error(`${path} is not a regular file.`);
  return file;
}
