import { appendFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { stringify } from 'yaml';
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
 * Runs a side's steps, and once more in a new checkout if a program gave up waiting for base. Throws `setup-failed` if
 * one fails after a host was refused, since that says nothing of the change.
 */
export async function runSetup(
  checkedOut: SideFolders,
  checkOutAnew: () => Promise<SideFolders>,
  options: SetupOptions,
  logName: string,
): Promise<FinishedSetup> {
  const { sandbox, access, setup, services = [], out } = options;
  const logOf = (index: number): string => join(out, `logs/setup-${logName}${index === 0 ? '' : `-${index + 1}`}.log`);
  if (setup.length === 0 || !sandbox.hasOwnNetwork) {
    return { folders: checkedOut, failures: await runSteps(checkedOut, options, logOf, []), refusal: null };
  }

  async function throughRelay(where: SideFolders) {
    const network = await openSetupNetwork(sandbox, access, services);
    const running = runSteps(where, options, logOf, [network.companion]);
    const traffic = await running.then(network.close, network.close);
    return { ...traffic, folders: where, failures: await running };
  }
  const first = await throughRelay(checkedOut);
  // Base has ended by then, so no request waits a second time.
  const { folders, failures, refused, notes } = first.raced ? await throughRelay(await checkOutAnew()) : first;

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
  // As one text, the line serves as a workflow's input too.
  const line = stringify({ 'setup-hosts': [...setupHosts, ...shown].join(', ') }, { lineWidth: 0 }).trim();
  const remedy = `To allow that, put this line in ${SETTINGS_FILE} on the base branch: ${line}`;
  return `Head's setup was refused a connection to ${shown.join(', ')}${more}. ${remedy}`;
}
