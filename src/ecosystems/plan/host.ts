import { execFile } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import type { Environment } from '../../core/settings/settings.ts';
import type { ProjectEnvironment } from '../../sandbox/checkout.ts';
import { ECOSYSTEMS, ecosystemsNamedIn } from '../all.ts';
import type { Host } from '../ecosystem.ts';
import { variablesIn } from '../workflows/shell-text.ts';
import type { Draft } from './drafts.ts';
import type { GraphPackage } from './graph.ts';
import type { SharedVariables } from './jobs/job-commands.ts';

const VERSION_TIMEOUT_MS = 10_000;

/** The programs on this machine's PATH. */
export function programsOf(env: Environment): Pick<Host, 'hasProgram' | 'outputOf'> {
  const outputs = new Map<string, Promise<string>>();
  const { PATH, HOME } = env;
  return {
    hasProgram: (name) => hasProgram(name, env),
    outputOf([name = '', ...words]) {
      // Outside the repository, none of its files can tell a version manager what to run.
      const run = () =>
        promisify(execFile)(name, words, { cwd: '/', env: { PATH, HOME }, timeout: VERSION_TIMEOUT_MS });
      const output =
        outputs.get(name) ??
        run().then(
          ({ stdout }) => stdout,
          () => '',
        );
      outputs.set(name, output);
      return output;
    },
  };
}

/** Corepack's shims do not count: they download the real program when they are first run, which may be offline. */
function hasProgram(name: string, { PATH = '' }: Environment): boolean {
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
  variables: SharedVariables,
): ProjectEnvironment {
  const commands = drafts.map(({ project, givenSetup, job }) =>
    [project.testCommand, givenSetup?.command, ...(job?.setup.map(({ text }) => text) ?? [])].join(' '),
  );
  const used = [...ecosystemsNamedIn(commands.join('\n')), ...packages.map(({ ecosystem }) => ecosystem)];
  const ecosystems = ECOSYSTEMS.filter((ecosystem) => used.includes(ecosystem));
  const folders = drafts.flatMap(({ uses }) => uses).flatMap(({ group }) => group.programs ?? []);
  const programs = root === null ? [] : folders.map((folder) => join(root, folder));
  const hasJobs = drafts.some(({ job }) => job);
  const { HOME } = env;
  return {
    env(context) {
      const each = ecosystems.map((ecosystem) => ecosystem.env?.(context) ?? {});
      const PATH = [
        ...new Set([
          ...each.flatMap(({ PATH }) => PATH?.split(':') ?? []),
          ...programs,
          ...(hasJobs ? [`${context.home}/.local/bin`] : []),
        ]),
      ].join(':');
      const ofJobs = hasJobs && variablesIn(context.home, context.root, variables[context.isSetup ? 'setup' : 'run']);
      return Object.assign({}, ...each, ofJobs, PATH && { PATH });
    },
    options: (context) => Object.assign({}, ...ecosystems.map((ecosystem) => ecosystem.options?.(context))),
    caches: HOME ? ecosystems.flatMap((ecosystem) => ecosystem.caches?.({ ...env, HOME }) ?? []) : [],
  };
}
