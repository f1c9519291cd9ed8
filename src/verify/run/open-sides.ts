import { join } from 'node:path';
import { Unfinished } from '../../core/errors.ts';
import type { Endpoint } from '../../core/hosts.ts';
import type { Environment, Settings } from '../../core/settings/settings.ts';
import { grantedVariables, secretNames } from '../../core/settings/variables.ts';
import { TOOLCHAINS } from '../../ecosystems/all.ts';
import { hostsNamedBy, hostsNamedIn } from '../../ecosystems/named-hosts.ts';
import { planProjects } from '../../ecosystems/plan/plan.ts';
import type { ProjectPlan } from '../../ecosystems/plan/project.ts';
import { filesAt } from '../../ecosystems/read-commit.ts';
import { changedFiles } from '../../git/diff.ts';
import type { Repository } from '../../git/repository.ts';
import { ignoredFolders } from '../../git/snapshot.ts';
import type { SetupStep, Sides } from '../../sandbox/checkout.ts';
import { setupAccess } from '../../sandbox/network/access.ts';
import { Sandbox } from '../../sandbox/sandbox.ts';
import { installServers } from '../../sandbox/services/servers.ts';
import { createSide, type SandboxedSide } from '../../sandbox/side.ts';
import type { Caller } from './caller.ts';
import { isOutput } from './output-folder.ts';
import type { Fork, Target } from './target.ts';

export interface OpenSides {
  plan: ProjectPlan;
  sides: Sides;
  /** Waits for every side that is still being made. */
  settle(): Promise<unknown>;
}

/** Plans the projects while the sandbox tests itself. Each side is made on first use. */
export async function openSides(
  {
    env,
    secrets,
    out,
    signal,
    mayInstall,
  }: Pick<Caller, 'env' | 'secrets' | 'out' | 'mayInstall'> & { signal: AbortSignal },
  target: Target,
  scratch: string,
  onProgress: (text: string) => void,
): Promise<OpenSides> {
  const { repository, revisions, settings, fork } = target;
  if (fork) refuseForFork(settings, fork);

  const planning = planFor(target, env);
  const environment = planning.then((plan) => plan.environment);
  const sandbox = await Sandbox.open(
    { repository, scratch, settings, env, toolchains: TOOLCHAINS, secrets, signal },
    environment,
  );
  const plan = await planning;
  const services = Object.values(plan.sides).flatMap((contents) => contents.services ?? []);
  if (mayInstall) await installServers(services, env, onProgress);

  const trusted = await trustedCommit(target);
  const access = setupAccess({
    setupHosts: settings.setupHosts,
    named: () => namedHosts(sandbox, trusted, plan.sides.base.setup),
    setUpBase: async () => (await baseThatInstalls()).setUp(),
  });
  const made: SandboxedSide[] = [];
  function side(name: 'base' | 'head', commit: string, { sides }: ProjectPlan, logs = out): SandboxedSide {
    const own = commit === trusted ? access.trusted : access.untrusted;
    const created = createSide({ name, commit, sandbox, access: own, ...sides[name], out: logs, onProgress });
    made.push(created);
    return created;
  }
  const head = side('head', revisions.head, plan);
  const base = revisions.base === revisions.head ? head : side('base', revisions.base, plan);

  /** A base that borrows its dependencies downloads none, and so does not show where they come from. */
  async function baseThatInstalls(): Promise<SandboxedSide> {
    if (base.commit === trusted && plan.sides.base.borrowed.length === 0) return base;
    const bare = await planFor({ ...target, revisions: { ...revisions, base: trusted }, bareSides: true }, env);
    return side('base', trusted, bare, scratch);
  }

  return { plan, sides: { base, head }, settle: () => Promise.all(made.map((each) => each.settle())) };
}

/** Base. But a lone commit that may not choose its own settings, as in a replay, has the user's checkout for its base. */
async function trustedCommit({ repository, revisions }: Target): Promise<string> {
  const { base, head, policy, uncommitted } = revisions;
  return base !== head || policy || uncommitted ? base : ((await repository.find('HEAD')) ?? base);
}

/** The public registries, and the hosts that the job, the settings and base's files name for setup. */
async function namedHosts({ registries, options }: Sandbox, base: string, steps: SetupStep[]): Promise<Endpoint[]> {
  const { repository, settings, env } = options;
  const variables = Object.entries(grantedVariables(settings.setupEnv, env)).map((entry) => entry.join('='));
  const inSetup = hostsNamedBy([...variables, ...steps.map(({ command }) => command)].join('\n'));
  const inFiles = await hostsNamedIn(await filesAt(repository, base, [settings.workingDirectory]));
  return [...registries.endpoints, ...inSetup, ...inFiles];
}

export async function planFor(
  { repository, revisions, settings, bareSides }: Target,
  env: Environment,
): Promise<ProjectPlan> {
  const ignored = bareSides ? [] : await projectsIgnored(repository);
  const { base, head } = revisions;
  const files = base === head ? null : await changedFiles(repository, base, head);
  return planProjects({ repository, revisions, files, ignored, settings, env });
}

/** Git ignores Refuter's output too, which may have the name of a build's folder. */
async function projectsIgnored(repository: Repository): Promise<string[]> {
  const kept: string[] = [];
  for (const entry of await ignoredFolders(repository)) {
    if (!(await isOutput(join(repository.root, entry)))) kept.push(entry);
  }
  return kept;
}

function refuseForFork(settings: Settings, { runHasSecrets }: Fork): void {
  const { sandbox, network, testEnv, setupEnv, headReports } = settings;
  if (headReports.length > 0) {
    const remedy = 'Leave that input empty for pull requests from forks, so that Refuter runs the suite itself.';
    throw new Unfinished('error', `head-reports is refused for a fork, whose code could forge the reports. ${remedy}`);
  }
  const exposing = Object.entries({
    'sandbox: none': sandbox === 'none',
    'network: host': network === 'host',
    'test-env': secretNames(testEnv).length > 0,
    'setup-env': secretNames(setupEnv).length > 0,
  }).flatMap(([setting, isSet]) => (isSet ? [setting] : []));
  if (!runHasSecrets || exposing.length === 0) return;
  const remedy = 'Review the change, then push it to a branch of this repository, or override the gate.';
  throw new Unfinished(
    'error',
    `This run holds secrets, so it does not run a fork's code with ${exposing.join(' and ')}. ${remedy}`,
  );
}
