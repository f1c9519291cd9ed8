import { isUtf8 } from 'node:buffer';
import { mkdir, stat, writeFile } from 'node:fs/promises';
import { dirname, sep } from 'node:path';
import * as z from 'zod/v4';
import type { Checkout } from '../../sandbox/checkout.ts';
import type { Tool } from '../role.ts';
import type { AgentCheckout } from './agent-checkout.ts';
import { readTextFile } from './files.ts';

const editInput = z.object({
  file_path: z.string(),
  old_string: z.string().min(1),
  new_string: z.string(),
  replace_all: z.boolean().optional(),
});
const writeInput = z.object({ file_path: z.string(), content: z.string() });

export function editTool(tree: AgentCheckout): Tool<z.output<typeof editInput>> {
  return {
    name: 'Edit',
    description: 'Replaces exact text in a file of your copy. The text must occur once, unless replace_all is set.',
    input: editInput,
    async run({ file_path: path, old_string: before, new_string: after, replace_all: all }) {
      const checkout = await tree.open();
      const bytes = await readTextFile(checkout, path);
      if (!isUtf8(bytes)) throw new Error(`${path} is not UTF-8, and editing it would damage it.`);
      const text = bytes.toString();
      // Read shows no carriage returns, so the model writes none.
      const asInFile = (part: string) => (text.includes('\r\n') ? part.replace(/\r?\n/g, '\r\n') : part);
      const pieces = text.split(text.includes(before) ? before : asInFile(before));
      if (pieces.length === 1) throw new Error(`old_string is not in ${path}.`);
      if (pieces.length > 2 && !all)
        throw new Error(`old_string is in ${path} ${pieces.length - 1} times. Give more of it.`);
      await write(checkout, path, pieces.join(asInFile(after)));
      return { text: `Edited ${path}.` };
    },
  };
}

export function writeTool(tree: AgentCheckout): Tool<z.output<typeof writeInput>> {
  return {
    name: 'Write',
    description: 'Creates or replaces a file in your copy.',
    input: writeInput,
    async run({ file_path: path, content }) {
      await write(await tree.open(), path, content);
      return { text: `Wrote ${path}.` };
    },
  };
}

async function write(checkout: Checkout, path: string, content: string): Promise<void> {
  const host = await checkout.hostPath(path);
  // Git's settings name commands to run, which would give Bash to an agent that has none.
  if (host.split(sep).includes('.git')) throw new Error(`${path} belongs to git, and cannot be written.`);
  if ((await stat(host).catch(() => null))?.isFile() === false) throw new Error(`${path} is not a file.`);
  await mkdir(dirname(host), { recursive: true });
  await writeFile(host, content);
}
