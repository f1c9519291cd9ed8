import { appendFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Unfinished } from '../core/errors.ts';
import { SETTINGS_FILE } from '../core/settings/resolve.ts';
import type { SetupFailure, Side, SideContents } from './checkout.ts';
import type { Companion } from './companions.ts';
import type { SideFolders } from './layer.ts';
import type { Access } from './network/access.ts';
import { openSetupNetwork } from './network/setup-network.ts';
import type { Sandbox } from './sandbox.ts';

const MOST_HOSTS_SHOWN = 10;

export interface SetupOptions extends SideContents {
  name: Side['name'];
  sandbox: Sandbox;
  access: Access;
  /** The output folder, for the logs of setup. */
  out: string;
  onProgress?: (text: string) => void;
}

interface FinishedSetup {
  folders: SideFolders;
  failures: SetupFailure[];
  refusal: string | null;
}

/**
 * Runs a side's steps in `folders`, or over again in `checkOutAnew`'s. Throws `setup-failed` if one fails after a host
 * was refused, since that says nothing of the change.
 */
export async function runSetup(
  folders: SideFolders,
  checkOutAnew: () => Promise<SideFolders>,
  options: SetupOptions,
  logName: string,
): Promise<FinishedSetup> {
  const { sandbox, access, setup, services = [], out } = options;
  const logOf = (index: number): string => join(out, `logs/setup-${logName}${index === 0 ? '' : `-${index + 1}`}.log`);
  if (setup.length === 0 || !sandbox.hasOwnNetwork) {
    return { folders, failures: await runSteps(folders, options, logOf, []), refusal: null };
  }

  const network = await openSetupNetwork(sandbox, access, services);
  const running = runSteps(folders, options, logOf, [network.companion]);
  const { refused, notes, raced } = await running.then(network.close, network.close);
  const failures = await running;
  // Base has ended by now, so no request waits a second time.
  if (raced) return runSetup(await checkOutAnew(), checkOutAnew, options, logName);

  const failure = failures.find(({ step }) => step.projects.length > 0);
  const log = failure?.log ?? logOf(0);
  appendFileSync(log, notes.map((note) => `${note}\n`).join(''));
  const refusal = refused.length > 0 ? refusalOf(refused, sandbox.options.settings.setupHosts) : null;
  if (refusal && failure && !failure.result.stopped) {
    throw new Unfinished('setup-failed', `Setup fails on head, as logs/${basename(log)} shows. ${refusal}`);
  }
  return { folders, failures, refusal };
}

async function runSteps(
  { view }: SideFolders,
  { name, sandbox, setup, onProgress }: SetupOptions,
  logOf: (index: number) => string,
  companions: Companion[],
): Promise<SetupFailure[]> {
  const failures: SetupFailure[] = [];
  const failedProjects = new Set<string>();
  for (const [index, step] of setup.entries()) {
    if (step.projects.length > 0 && step.projects.every((project) => failedProjects.has(project))) continue;
    onProgress?.(`Setting up ${name}: ${step.command}`);
    const log = logOf(index);
    const attempt = () =>
      sandbox.runSetup(view, step.command, { cwd: step.cwd, projects: step.projects, logFile: log }, companions);
    const first = await attempt();
    const result = first.exitCode && !first.stopped && !step.optional ? await attempt() : first;
    if (result.exitCode === 0) continue;
    failures.push({ step, result, log });
    if (!step.optional) for (const project of step.projects) failedProjects.add(project);
  }
  return failures;
}

function refusalOf(refused: string[], setupHosts: string[]): string {
  const shown = refused.slice(0, MOST_HOSTS_SHOWN);
  const more = refused.length > shown.length ? ' and more' : '';
  const entries = [...setupHosts, ...shown].map((entry) => JSON.stringify(entry)).join(', ');
  const remedy = `To allow that, add this line to ${SETTINGS_FILE} on the base branch: setup-hosts: [${entries}]`;
  return `Head's setup was refused a connection to ${shown.join(', ')}${more}. ${remedy}`;
}
