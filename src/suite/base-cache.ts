import manifest from '../../package.json' with { type: 'json' };
import { type Cache, cacheKey } from '../core/cache.ts';
import type { Environment } from '../core/settings/settings.ts';
import { secretNames } from '../core/settings/variables.ts';
import { TOOLCHAINS } from '../ecosystems/all.ts';
import type { Project } from '../ecosystems/plan/project.ts';
import { json } from '../ecosystems/repository/formats.ts';
import { toolchainFingerprint } from '../sandbox/fingerprint.ts';
import { knownFailureMatcher } from './known-failures.ts';
import { failuresIn, type Observation, ranToItsEnd } from './observation.ts';
import type { SuiteSubject } from './subject.ts';

/** Raise it when a reader or a reporter comes to name tests in another way. */
const OBSERVATION_FORMAT = 2;

/** Base's whole runs, kept from one change to the next. */
export interface BaseCache {
  read(project: Project): Promise<Observation | null>;
  write(project: Project, run: Observation): Promise<void>;
}

export function baseCache(cache: Cache, subject: SuiteSubject, env: Environment): BaseCache {
  const { repository, sides } = subject;
  let shared: Promise<string[]> | undefined;
  // The fingerprint looks at every program on PATH, which is too slow to repeat for each project.
  const keyFor = (project: Project): Promise<string | null> => {
    shared ??= repository.treeId(sides.base.commit).then((tree) => [tree, toolchainFingerprint(env, TOOLCHAINS)]);
    return shared.then((treeAndMachine) => keyOf(project, subject, env, treeAndMachine));
  };
  return {
    async read(project) {
      const key = await keyFor(project);
      return ((key && json((await cache.read(key)) ?? '').value) as Observation | undefined) || null;
    },
    async write(project, { log: _, ...run }) {
      // A failure that came by chance, or of a full disk, must not speak for base in later runs.
      const isKnownFailure = knownFailureMatcher(subject.settings.knownFailures, project.path);
      const isSound = ranToItsEnd(run) && !run.commandFailed && failuresIn(run).every(isKnownFailure);
      const key = isSound && (await keyFor(project));
      if (key) await cache.write(key, JSON.stringify(run));
    },
  };
}

/** All that base's run depends on. Null where base holds something of head's. */
function keyOf(project: Project, subject: SuiteSubject, env: Environment, treeAndMachine: string[]): string | null {
  const { plan, settings } = subject;
  const { network, resetCommand, testEnv, setupEnv, anthropicApiKey } = settings;
  const values = secretNames([...testEnv, ...setupEnv]).map((name) => env[name]);
  // Others can list a workflow's cache. Unless the key signs an entry's name, they could try guesses at a value on it.
  if (plan.staleBase || (env.GITHUB_ACTIONS && !anthropicApiKey && values.some(Boolean))) return null;
  const { setup, borrowed, services } = plan.sides.base;
  return cacheKey(
    ['base', OBSERVATION_FORMAT, manifest.version],
    treeAndMachine,
    [project.path, project.testCommand, project.testReports],
    setup.filter(({ projects }) => projects.includes(project.name)).map(({ cwd, command }) => [cwd, command]),
    [borrowed, services],
    [network, resetCommand, testEnv, setupEnv, values],
  );
}
