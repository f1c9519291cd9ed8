import { realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Environment } from '../../core/settings/settings.ts';
import type { ProjectEnvironment } from '../../sandbox/checkout.ts';
import type { Ecosystem } from '../ecosystem.ts';

/** Corepack's shims do not count: they download the real program when they are first run, which may be offline. */
export function hasProgram(name: string, { PATH = '' }: Environment): boolean {
  for (const folder of PATH.split(delimiter).filter(Boolean)) {
    try {
      return !realpathSync(join(folder, name)).includes('/corepack/');
    } catch {
      // It is not in this folder.
    }
  }
  return false;
}

/** `programs` are further folders for PATH. */
export function environmentFor(ecosystems: Ecosystem[], programs: string[], env: Environment): ProjectEnvironment {
  const { HOME } = env;
  return {
    env(context) {
      const each = ecosystems.map((ecosystem) => ecosystem.env?.(context) ?? {});
      const PATH = [...new Set([...each.flatMap(({ PATH }) => PATH?.split(':') ?? []), ...programs])].join(':');
      return Object.assign({}, ...each, PATH && { PATH });
    },
    options: (context) => Object.assign({}, ...ecosystems.map((ecosystem) => ecosystem.options?.(context))),
    caches: HOME ? ecosystems.flatMap((ecosystem) => ecosystem.caches?.({ ...env, HOME }) ?? []) : [],
  };
}
