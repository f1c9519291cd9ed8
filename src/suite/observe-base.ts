import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { type Cache, cacheKey } from '../core/cache.ts';
import type { Environment, Settings } from '../core/settings/settings.ts';
import type { Project, ProjectPlan } from '../ecosystems/plan/project.ts';
import type { Repository } from '../git/repository.ts';
import type { Side } from '../sandbox/checkout.ts';
import { toolchainFingerprint } from '../sandbox/fingerprint.ts';
import { wantOf } from './failures.ts';
import { type Observation, ranToItsEnd } from './observation.ts';
import { runTests, type TestTarget } from './run/run-tests.ts';
import type { Selection, TestRun } from './run/test-run.ts';
import { fatalAmong, setupFailed, setupFailuresOf } from './setup.ts';
import { timeLeft } from './time-limits.ts';

/** Raise it when a reader or a reporter comes to name tests in another way. */
const OBSERVATION_FORMAT = 1;

export interface BaseRequest {
  project: Project;
  plan: ProjectPlan;
  side: Side;
  repository: Repository;
  settings: Settings;
  env: Environment;
  cache: Cache;
  /** The output folder. */
  out: string;
  signal: AbortSignal;
  /** In milliseconds since the epoch. */
  deadline: number;
  onProgress(text: string): void;
}

/** Base's run of a project's tests, from the cache if it is there. Throws `Unfinished` when base cannot be set up. */
export async function observeBase(request: BaseRequest): Promise<Observation> {
  return (await cachedBase(request)) ?? runBase(request);
}

export async function cachedBase(request: BaseRequest): Promise<Observation | null> {
  const key = await keyOf(request);
  const stored = key && (await request.cache.read(key));
  try {
    return stored ? { ...(JSON.parse(stored) as TestRun), tree: 'base' } : null;
  } catch {
    return null;
  }
}

/** With `within`, only those tests run, and nothing is cached. */
export async function runBase(
  request: BaseRequest,
  { within, laterLimitMs }: { within?: Selection; laterLimitMs?: Promise<number> } = {},
): Promise<Observation> {
  const { project, plan, side, out, signal, deadline } = request;
  const failure = fatalAmong(await setupFailuresOf(side, project));
  if (failure) throw setupFailed(failure, side.name);

  request.onProgress(`Running base's tests: ${project.testCommand}`);
  const log = logOf(project, plan, 'base');
  const options = { log: join(out, log), timeoutMs: timeLeft(deadline), signal, select: within, laterLimitMs };
  const run = await runTests(side, targetOf(project), options);

  const isSound = ranToItsEnd(run) && !run.commandFailed && !run.tests?.some((test) => wantOf(test) === 'disk space');
  const key = isSound && !within && (await keyOf(request));
  if (key) await request.cache.write(key, JSON.stringify(run));
  return { ...run, tree: 'base', log };
}

export function targetOf({ path, testCommand, testReports }: Project): TestTarget {
  return { path, testCommand: testCommand ?? '', testReports };
}

/** From the output folder. */
export function logOf(project: Project, { projects }: ProjectPlan, label: string): string {
  const own =
    projects.length > 1 ? `${projects.indexOf(project) + 1}-${project.name.replace(/\W+/g, '-').slice(0, 80)}-` : '';
  return `logs/tests-${own}${label}.log`.replace(/-+/g, '-');
}

/** All that base's run depends on. Null where base holds something of head's, or the change could write the cache. */
async function keyOf({ project, plan, side, repository, settings, env }: BaseRequest): Promise<string | null> {
  if (plan.staleBase || settings.sandbox === 'none') return null;
  const { network, resetCommand, testEnv, setupEnv } = settings;
  const { setup, borrowed } = plan.sides.base;
  return cacheKey(
    ['base', OBSERVATION_FORMAT, manifest.version],
    await repository.treeId(side.commit),
    targetOf(project),
    setup.filter(({ projects }) => projects.includes(project.name)).map(({ cwd, command }) => [cwd, command]),
    borrowed,
    [network, resetCommand, testEnv, setupEnv],
    toolchainFingerprint(env),
  );
}
