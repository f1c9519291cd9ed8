import { realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Environment } from '../../core/settings/settings.ts';
import type { ProjectEnvironment } from '../../sandbox/checkout.ts';
import { ECOSYSTEMS, ecosystemsNamedIn } from '../all.ts';
import type { Draft } from './drafts.ts';
import type { GraphPackage } from './graph.ts';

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

/** `root` is the checkout's path. It is null without the sandbox, where it would lead to the user's own files. */
export function environmentOf(
  drafts: Draft[],
  packages: GraphPackage[],
  root: string | null,
  env: Environment,
): ProjectEnvironment {
  const commands = drafts.map(({ project, givenSetup }) => `${project.testCommand} ${givenSetup?.command}`);
  const used = [...ecosystemsNamedIn(commands.join('\n')), ...packages.map(({ ecosystem }) => ecosystem)];
  const ecosystems = ECOSYSTEMS.filter((ecosystem) => used.includes(ecosystem));
  const folders = drafts.flatMap(({ uses }) => uses).flatMap(({ group }) => group.programs ?? []);
  const programs = root === null ? [] : folders.map((folder) => join(root, folder));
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
