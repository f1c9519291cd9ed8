import { relative, resolve } from 'node:path';
import * as z from 'zod/v4';
import type { Secrets } from '../../core/secrets.ts';
import { excerpt } from '../../core/truncate.ts';
import type { Instructions } from '../context/instructions.ts';
import type { Tool } from '../role.ts';
import type { AgentCheckout } from './agent-checkout.ts';
import { readTextFile } from './files.ts';
import type { LongOutputs } from './long-outputs.ts';

const MOST_LINES = 2000;
const LONGEST_LINE = 2000;
const MOST_CHARACTERS = 30_000;
/** An output's long line is folded, since it cannot be searched as a file's can. */
const LINE_PIECE = /.{1,1000}|^$/gmu;

const input = z.object({
  file_path: z.string(),
  offset: z.int().min(0).optional().describe('First line'),
  limit: z.int().min(1).optional(),
});

export function readTool(
  tree: AgentCheckout,
  outputs: LongOutputs,
  secrets: Secrets,
  instructions: Instructions | null,
): Tool<z.output<typeof input>> {
  return {
    name: 'Read',
    description: "Reads a text file, with line numbers. Paths may be relative to the repository's root.",
    input,
    async run({ file_path: path, offset, limit = MOST_LINES }) {
      const output = outputs.get(path)?.match(LINE_PIECE)?.join('\n');
      if (output !== undefined) return { text: pageOf(output, offset || 1, limit, secrets) };
      const checkout = await tree.open();
      const bytes = await readTextFile(checkout, path);
      const page = pageOf(new TextDecoder().decode(bytes), offset || 1, limit, secrets);
      const rules = await instructions?.forFile(relative(checkout.root, resolve(checkout.root, path)));
      return { text: rules ? `${page}\n\n${rules}` : page };
    },
  };
}

function pageOf(text: string, first: number, limit: number, secrets: Secrets): string {
  // A log can have millions of lines, and one beyond the page tells that there is more.
  const lines = text ? text.replace(/\r?\n$/, '').split(/\r?\n/, first + Math.min(limit, MOST_CHARACTERS)) : [];
  let page = '';
  for (const [index, line] of lines.slice(first - 1).entries()) {
    const number = first + index;
    // Redacted first, since half of a secret would not be recognised.
    const numbered = `${number}\t${excerpt(secrets.redact(line), LONGEST_LINE)}\n`;
    if (number >= first + limit || page.length + numbered.length > MOST_CHARACTERS)
      return `${page}[More from offset ${number}.]`;
    page += numbered;
  }
  return page.slice(0, -1) || `[The file has ${lines.length} lines.]`;
}
