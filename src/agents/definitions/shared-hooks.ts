import { posix } from 'node:path';
import * as z from 'zod/v4';
import { messageOf } from '../../core/errors.ts';
import type { ConfigFolder } from './config-folders.ts';
import { type Hook, hooksSchema } from './hooks.ts';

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
