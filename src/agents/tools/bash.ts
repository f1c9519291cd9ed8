import * as z from 'zod/v4';
import type { Tool } from '../role.ts';
import type { AgentCheckout } from './agent-checkout.ts';
import { PrintedText } from './long-outputs.ts';
import { commandFault } from './shell.ts';

const DEFAULT_TIMEOUT_MS = 120_000;
const LONGEST_TIMEOUT_MS = 600_000;

/** Most of an agent's commands only read files. Those need not wait for a database to start. */
const READS_FILES = 'cd pwd ls tree find cat nl head tail sed awk grep rg wc sort uniq cut tr diff stat file git echo'
  .split(' ')
  .map((program) => `${program} *`);

const input = z.object({ command: z.string().min(1), timeout: z.number().min(0).optional().describe('Milliseconds') });

export function bashTool(tree: AgentCheckout, patternLists: string[][]): Tool<z.output<typeof input>> {
  const where = tree.writable ? 'your own copy of the repository' : 'the repository, which is read-only';
  const limits = patternLists.map((patterns) => ` Only these commands: ${patterns.join(', ')}.`).join('');
  return {
    name: 'Bash',
    description: `Runs a command in a new shell at the root of ${where}. No network.${limits}`,
    input,
    async run({ command, timeout }, signal) {
      for (const patterns of patternLists) {
        const fault = commandFault(command, patterns);
        if (fault) throw new Error(`Not allowed: ${fault} You may run only: ${patterns.join(', ')}.`);
      }
      const timeoutMs = Math.min(timeout || DEFAULT_TIMEOUT_MS, LONGEST_TIMEOUT_MS);
      const printed = new PrintedText();
      const withServices = commandFault(command, READS_FILES) !== undefined;
      const options = { timeoutMs, signal, withServices, onOutput: printed.add };
      const { exitCode, stopped, output } = await (await tree.open()).run(command, options);
      const uncut = printed.text.length > output.length + 1 ? { 'this output': printed.text } : undefined;
      if (exitCode === 0) return { text: output, uncut };
      const stop = stopped === 'timeout' ? `Timed out after ${timeoutMs} ms` : `Stopped at the limit on ${stopped}`;
      return { text: `${stopped ? stop : `Exit code ${exitCode}`}\n${output}`, isError: true, uncut };
    },
  };
}
