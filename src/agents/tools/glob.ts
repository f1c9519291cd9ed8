import { posix } from 'node:path';
import * as z from 'zod/v4';
import { DEPENDENCY_FOLDERS, walk } from '../../core/walk.ts';
import type { Tool } from '../role.ts';
import type { AgentCheckout } from './agent-checkout.ts';
import { locate } from './files.ts';

const MOST_FILES = 200;
/** Entered only when the pattern or the path names them. */
const BULKY = ['.git', ...DEPENDENCY_FOLDERS, '__pycache__'];

const input = z.object({ pattern: z.string().min(1).max(500), path: z.string().optional() });

export function globTool(tree: AgentCheckout): Tool<z.output<typeof input>> {
  return {
    name: 'Glob',
    description: 'Lists the files that match a pattern, such as src/**/*.ts.',
    input,
    async run({ pattern, path = '.' }, signal) {
      const [checkout, { default: picomatch }] = await Promise.all([tree.open(), import('picomatch')]);
      await locate(checkout, path);
      const { base, glob } = splitPattern(pattern);
      const folder = posix.resolve(checkout.root, path, base);
      const inRepository = posix.relative(checkout.root, folder);
      const matches = picomatch(glob, { dot: true, noextglob: true, nonegate: true });
      const skipped = BULKY.filter((name) => !glob.includes(name));
      const depth = glob.includes('**') ? Infinity : glob.split('/').length;

      const found: string[] = [];
      for await (const { path: file } of walk(await checkout.hostPath(folder), { depth, skip: skipped })) {
        signal.throwIfAborted();
        if (!matches(file)) continue;
        if (found.length === MOST_FILES) return { text: `${found.join('\n')}\n[There are more. Narrow the pattern.]` };
        found.push(posix.join(inRepository.startsWith('..') ? folder : inRepository, file));
      }
      return { text: found.join('\n') || 'No files match.' };
    },
  };
}

/** The folder that every match lies in, and the rest of the pattern. */
function splitPattern(pattern: string): { base: string; glob: string } {
  const wildcard = pattern.search(/[*?[{\\]/);
  const cut = pattern.lastIndexOf('/', wildcard < 0 ? Infinity : wildcard) + 1;
  return { base: pattern.slice(0, cut), glob: pattern.slice(cut) || '*' };
}
