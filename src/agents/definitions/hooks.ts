import * as z from 'zod/v4';
import { shellWord } from '../../core/shell.ts';

/** Node fires a longer timer at once. A timeout written in milliseconds by mistake can be this long. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface Hook {
  event: string;
  matches(name: string): boolean;
  type: string;
  /** Unset for the types that are not run. */
  command?: string;
  timeoutMs: number;
  /** It runs beside the agent, and nothing that it does or says has any effect. */
  background: boolean;
  /** A rule such as `Bash(git push *)`, which narrows the calls that it sees. */
  condition?: string;
}

const matcher = z
  .string()
  .nullish()
  .transform((pattern, context) => {
    try {
      return matcherFor(pattern?.trim() ?? '');
    } catch {
      context.addIssue({ code: 'custom', message: 'must be names or a regular expression' });
      return z.NEVER;
    }
  });

const flag = z.boolean().or(z.stringbool()).nullish();

const handler = z
  .object({
    type: z.string().default('command'),
    command: z.string().optional(),
    args: z.array(z.coerce.string()).optional(),
    if: z.string().optional(),
    async: flag,
    asyncRewake: flag,
    timeout: z.coerce.number().positive().default(600),
  })
  .refine(({ type, command }) => type !== 'command' || command, 'needs a command');

/** Claude Code's `{Event: [{matcher, hooks: [...]}]}`, as one flat list. */
export const hooksSchema = z
  .record(z.string(), z.array(z.object({ matcher, hooks: z.array(handler) })))
  .transform((events): Hook[] =>
    Object.entries(events).flatMap(([event, groups]) =>
      groups.flatMap((group) =>
        group.hooks.map(({ type, command = '', args, timeout, if: condition, async, asyncRewake }) => ({
          event,
          matches: group.matcher,
          type,
          command: type === 'command' ? commandLine(command, args) : undefined,
          condition,
          background: Boolean(async || asyncRewake),
          timeoutMs: Math.min(timeout * 1000, LONGEST_TIMER_MS),
        })),
      ),
    ),
  );

/** With `args`, each is one word, in which only the project's folder is filled in. */
function commandLine(command: string, args: string[] | undefined): string {
  if (!args) return command;
  return [command, ...args].map((word) => shellWord(word).replace(/\$\{CLAUDE_PROJECT_DIR\}/g, `'"$&"'`)).join(' ');
}

function matcherFor(pattern: string): (name: string) => boolean {
  if (pattern === '' || pattern === '*') return () => true;
  if (/^[\w\s|,-]+$/.test(pattern)) {
    // A guard on `bash` must not pass every call to Bash unseen.
    const names = pattern.split(/[|,]/).map((name) => name.trim().toLowerCase());
    return (name) => names.includes(name.toLowerCase()) || (name === 'Agent' && names.includes('task'));
  }
  const expression = new RegExp(pattern);
  return (name) => expression.test(name);
}
