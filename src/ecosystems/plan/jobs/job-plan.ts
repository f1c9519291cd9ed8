// Divides a chosen job into its setup and its tests.
import { groupBy } from '../../../core/group-by.ts';
import { ecosystemsNamedIn } from '../../all.ts';
import type { Host } from '../../ecosystem.ts';
import type { CommitFiles } from '../../repository/commit-files.ts';
import type { JobCommand } from '../../workflows/commands.ts';
import type { Kind } from '../../workflows/kinds.ts';
import type { Leaf } from '../../workflows/leaves.ts';
import { type GraphPackage, groupKeyOf } from '../graph.ts';
import type { ChosenJob } from './choose.ts';
import { packagesOf } from './covered.ts';

const OWN_WORK: Kind[] = ['build', 'other'];

/** What one job comes to in the sandbox. */
export interface JobPlan {
  job: ChosenJob;
  /** The commands that stand in for its actions, and the variables that go with them. */
  preparation: string[];
  prepared: Record<string, string>;
  setup: JobCommand[];
  /** From its first test, or the first server that it starts, to its last test. These run offline. */
  run: JobCommand[];
  /** The packages that it tests or builds. Those that it does not install are installed as their manifests say. */
  uses: GraphPackage[];
  /** The groups, by their keys, that each command of its setup installs. */
  installs: Map<JobCommand, string[]>;
  /** Another job builds for it on GitHub. */
  lacksBuild: boolean;
  /** Set where the change takes away something that the job needs, and changes the job to match. */
  onHead?: {
    plan: JobPlan;
    /** The shell conditions that hold on base alone. */
    lost: string[];
  };
}

export async function planJob(
  job: ChosenJob,
  packages: GraphPackage[],
  files: CommitFiles,
  host: Host,
): Promise<JobPlan> {
  const packagesFor = (commands: JobCommand[], ...kinds: Kind[]): GraphPackage[] =>
    commands
      .flatMap(({ leaves }) => leaves)
      .filter(({ kind, ecosystem }) => ecosystem && kinds.includes(kind))
      .flatMap((leaf) => packagesOf(leaf, packages));
  // Projects share a workspace's install, so which of its members to install is left to the plan.
  const installsSomeMembers = (command: JobCommand): boolean => {
    const named =
      command.kind === 'install' && command.leaves.every(({ isDirect }) => isDirect)
        ? packagesFor([command], 'install')
        : [];
    return (
      named.length > 0 &&
      named.every(({ path, group }) => group.installsInto && ![group.root, command.folder].includes(path))
    );
  };
  const wanted = job.commands.filter((command) => !command.leftOut && !isAfterTheTests(command, job));
  const kept = wanted.filter((command) => !installsSomeMembers(command));
  const { setup, run } = divided(kept);
  const uses = [...new Set([...job.covers, ...packagesFor(wanted, 'build', 'install')])];
  const installs = new Map(setup.map((command) => [command, packagesFor([command], 'install').map(groupKeyOf)]));

  const texts = (commands: JobCommand[]): string =>
    commands.flatMap(({ state, text, leaves }) => [...state, text, ...leaves.map((leaf) => leaf.text)]).join('\n');
  const actions = job.steps.flatMap(({ action }) => action ?? []);
  const toolchainCommands = texts(job.commands.filter(({ kind }) => kind === 'toolchain'));
  const outline = { commands: texts(kept), toolchainCommands, actions, folder: job.tests[0]?.folder ?? '' };
  const byEcosystem = groupBy(uses, ({ ecosystem }) => ecosystem);
  const ecosystems = [...new Set([...ecosystemsNamedIn(outline.commands), ...byEcosystem.keys()])];
  const preparations = await Promise.all(
    ecosystems.map((each) => each.ci?.prepare?.({ ...outline, group: byEcosystem.get(each)?.[0].group }, files, host)),
  );
  return {
    ...{ job, setup, run, uses, installs },
    preparation: preparations.flatMap((each) => each?.command ?? []),
    prepared: Object.assign({}, ...preparations.map((each) => each?.env)),
    lacksBuild: actions.some((action) => /download-artifact|cache\/restore/.test(action.uses)),
  };
}

/** A job that gives only its services and variables. */
export function planOfServices(job: ChosenJob): JobPlan {
  return { job, preparation: [], prepared: {}, setup: [], run: [], uses: [], installs: new Map(), lacksBuild: false };
}

/** Nothing runs after the last test but a build, which the change can break too. */
export function isAfterTheTests(command: JobCommand, { commands, tests }: ChosenJob): boolean {
  return command.kind !== 'build' && commands.indexOf(command) > commands.indexOf(tests.at(-1) as JobCommand);
}

/** Nothing that setup starts outlives it, and only setup has the network. */
function divided(commands: JobCommand[]): Pick<JobPlan, 'setup' | 'run'> {
  const start = commands.findIndex(({ kind, isBackground }) => kind === 'test' || isBackground);
  const end = commands.findLastIndex(({ kind }) => kind === 'test');
  const isSetup = ({ kind }: JobCommand, at: number): boolean =>
    at < start ? kind !== 'wait' : at > end || kind === 'install' || kind === 'download';
  // Between two tests, only the project's own work, such as a migration, must pass.
  const run = commands
    .filter((command, at) => at >= start && !isSetup(command, at))
    .map((command) => ({
      ...command,
      mayFail:
        command.kind !== 'test' && !command.isBackground && (command.mayFail || !OWN_WORK.includes(command.kind)),
    }));
  return { setup: [...commands.filter(isSetup).map(mayFailWhereHarmless), ...run.flatMap(warmUpsOf)], run };
}

/** A download only helps a later command, which then decides. So does what puts it in place, outside the repository. */
function mayFailWhereHarmless(command: JobCommand, at: number, all: JobCommand[]): JobCommand {
  const { kind, step, text } = command;
  const followsDownload = all.slice(0, at).some((other) => other.step === step && other.kind === 'download');
  const isHarmless = kind === 'download' || (kind === 'file' && (followsDownload || /[ >]\//.test(text)));
  return isHarmless ? { ...command, mayFail: true } : command;
}

/** The commands that download, during setup, what a test command would download as it runs. */
function warmUpsOf(command: JobCommand): JobCommand[] {
  return command.leaves.flatMap((leaf) => {
    const text = leaf.kind === 'test' && leaf.ecosystem?.ci?.warm?.(leaf.text);
    // A script's variables are not known here.
    if (!text || (!leaf.isDirect && text.includes('$'))) return [];
    const place = leaf.folder !== command.folder && { step: { ...command.step, folder: leaf.folder }, state: [] };
    const leaves: Leaf[] = [{ ...leaf, kind: 'install', isDirect: false }];
    return { ...command, ...place, text, kind: 'install', leaves, isWarmUp: true };
  });
}
