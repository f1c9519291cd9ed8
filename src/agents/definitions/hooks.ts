import { posix } from 'node:path';
import * as z from 'zod/v4';
import { messageOf } from '../../core/errors.ts';
import { shellWord } from '../../core/shell.ts';
import type { ConfigFolder } from './config-folders.ts';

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
          timeoutMs: timeout * 1000,
        })),
      ),
    ),
  );

const settingsSchema = z.object({ hooks: hooksSchema.default([]), disableAllHooks: z.boolean().default(false) });

export interface SharedHooks {
  hooks: Hook[];
  /** A settings file that cannot be read may hold a guard, so no agent runs while there is one. */
  faults: string[];
}

/** The hooks that apply to every agent: the organisation's and the project's. */
export async function loadSharedHooks(configFolders: ConfigFolder[]): Promise<SharedHooks> {
  const shared: SharedHooks = { hooks: [], faults: [] };
  for (const { source, tree, folder, label } of configFolders) {
    if (source !== 'managed' && source !== 'project') continue;
    const path = posix.join(folder, source === 'managed' ? 'managed-settings.json' : 'settings.json');
    try {
      const { hooks, disableAllHooks } = settingsSchema.parse(JSON.parse((await tree.read(path))?.trim() || '{}'));
      if (!disableAllHooks) shared.hooks.push(...hooks);
    } catch (error) {
      const cause = error instanceof z.ZodError ? faultsOf(error) : messageOf(error).replace(/\s+/g, ' ');
      shared.faults.push(
        `${posix.join(label, path)} cannot be read (${cause}). Fix the file. It may hold a hook that guards the agents, so none runs until then.`,
      );
    }
  }
  return shared;
}

function faultsOf({ issues }: z.ZodError): string {
  return issues.map(({ path, message }) => `${path.join('.') || 'the file'}: ${message}`).join('; ');
}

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
