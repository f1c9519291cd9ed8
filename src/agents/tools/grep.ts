import { posix } from 'node:path';
import * as z from 'zod/v4';
import { shellWord } from '../../core/shell.ts';
import { excerpt } from '../../core/truncate.ts';
import type { Tool } from '../role.ts';
import type { AgentCheckout } from './agent-checkout.ts';
import { locate } from './files.ts';

const MODES = { files_with_matches: '--files-with-matches', content: '--line-number', count: '--count' };
const lines = z.int().min(0).optional();

const input = z.object({
  pattern: z.string().min(1),
  path: z.string().optional(),
  glob: z.string().max(500).optional(),
  output_mode: z.enum(['files_with_matches', 'content', 'count']).default('files_with_matches'),
  '-i': z.boolean().optional(),
  '-A': lines,
  '-B': lines,
  '-C': lines,
  head_limit: lines,
});

export function grepTool(tree: AgentCheckout): Tool<z.output<typeof input>> {
  return {
    name: 'Grep',
    description: 'Searches files for a Perl-style regular expression. Skips ignored files, unless path names them.',
    input,
    async run(call, signal) {
      const checkout = await tree.open();
      const { stats } = await locate(checkout, call.path || '.');
      const target = posix.resolve(checkout.root, call.path || '.');
      // An attachment lies outside the repository, and git searches only below where it runs.
      const isOutside = posix.relative(checkout.root, target).startsWith('../');
      const from = isOutside ? posix.dirname(target) : checkout.root;
      const path = posix.relative(from, target) || '.';
      const limit = call.head_limit || 250;
      const grep = ['git', '-c', 'core.quotePath=false', 'grep', ...flagsOf(call), '-e', call.pattern];
      const paths = pathspecs(path, stats.isDirectory() ? call.glob : undefined);
      const script = `set -o pipefail; cd ${shellWord(from)}
${path === '.' ? '' : `git check-ignore -q -- ${shellWord(path)} 2>/dev/null ||`} ignored=--exclude-standard
${grep.map(shellWord).join(' ')} $ignored -- ${paths.map(shellWord).join(' ')} | head -n ${limit + 1}`;

      const { exitCode, stopped, stdout, stderr } = await checkout.run(script, { timeoutMs: 60_000, signal });
      if (stopped) throw new Error(`The search passed the limit on ${stopped}. Narrow it.`);
      if (!stdout)
        return exitCode === 1 ? { text: 'No matches.' } : { text: stderr || 'The search failed.', isError: true };
      const found = stdout
        .trimEnd()
        .split('\n')
        .map((line) => excerpt(line, 500));
      return { text: (found.length > limit ? [...found.slice(0, limit), '[There are more.]'] : found).join('\n') };
    },
  };
}

function flagsOf(call: z.output<typeof input>): string[] {
  const context = (['-C', '-A', '-B'] as const).flatMap((flag) => (call[flag] ? `${flag}${call[flag]}` : []));
  return ['--no-index', '--perl-regexp', '-I', MODES[call.output_mode], ...(call['-i'] ? ['-i'] : []), ...context];
}

/** As in ripgrep, a glob with no slash matches at any depth, and one that starts with `!` excludes. */
function pathspecs(path: string, glob: string | undefined): string[] {
  if (!glob) return [`:(literal)${path}`];
  const folder = path.replace(/[*?[\\]/g, '\\$&');
  const specs = (magic: string, globs: string[]) =>
    globs.map((one) => `:(${magic})${one.startsWith(`${path}/`) ? one : posix.join(folder, '**', one)}`);
  if (!glob.startsWith('!')) return specs('glob', expandBraces(glob));
  return [`:(literal)${path}`, ...specs('glob,exclude', expandBraces(glob.slice(1)))];
}

/** Git's globs have no braces. */
function expandBraces(glob: string): string[] {
  let globs = [''];
  for (const [index, piece] of glob.split(/\{([^{}]*)\}/).entries()) {
    globs = globs.flatMap((start) => (index % 2 ? piece.split(',') : [piece]).map((choice) => start + choice));
    if (globs.length > 100) throw new Error('The glob has too many alternatives.');
  }
  return globs;
}
