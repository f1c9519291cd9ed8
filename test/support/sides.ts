import { Secrets } from '../../src/core/secrets.ts';
import { resolveSettings } from '../../src/core/settings/resolve.ts';
import { TOOLCHAINS } from '../../src/ecosystems/all.ts';
import { Repository } from '../../src/git/repository.ts';
import { ignoredFolders } from '../../src/git/snapshot.ts';
import { setupAccess } from '../../src/sandbox/network/access.ts';
import { Sandbox } from '../../src/sandbox/sandbox.ts';
import { createSide } from '../../src/sandbox/side.ts';
import { bareEnvironment } from './command-line.ts';
import { temporaryFolder } from './repository.ts';

const NO_PROJECT = { env: () => ({}), caches: [] };

/** Real sides of a repository, in the real sandbox. `headAt` makes one more, of any commit. */
export async function sidesOf(
  { root },
  {
    base = 'HEAD',
    head = 'HEAD',
    settings: given = {},
    project = {},
    env: extraEnv = {},
    signal = undefined,
    steps = undefined,
    services = undefined,
    onProgress = undefined,
  } = {},
) {
  const env = { ...bareEnvironment(), ...extraEnv };
  const [scratch, out] = [temporaryFolder(), temporaryFolder()];
  const settings = resolveSettings(given, env);
  const secrets = new Secrets(env, settings);
  const repository = await Repository.open(root, scratch, env);
  const sandbox = await Sandbox.open(
    {
      repository,
      scratch,
      settings,
      env,
      toolchains: TOOLCHAINS,
      secrets,
      signal: signal ?? new AbortController().signal,
    },
    { ...NO_PROJECT, ...project },
  );
  const ignored = await ignoredFolders(repository);
  const setup = project.setupCommand
    ? [{ projects: ['.'], cwd: settings.workingDirectory, command: project.setupCommand }]
    : [];
  const side = async (name, ref) =>
    createSide({
      name,
      commit: await repository.resolve(ref),
      sandbox,
      access: setupAccess({ setupHosts: [], named: async () => [], setUpBase: async () => {} }).trusted,
      borrowed: ignored,
      setup: steps ?? setup,
      services:
        services ?? Object.entries(settings.services ?? {}).map(([id, one]) => ({ ...one, name: id, projects: [] })),
      out,
      onProgress,
    });
  const headAt = (ref) => side('head', ref);
  return { base: await side('base', base), head: await headAt(head), headAt, repository, settings, secrets, out };
}
