import type { Settings } from '../../core/settings/settings.ts';
import { shellWord, spaced } from '../../core/shell.ts';
import { excerpt } from '../../core/truncate.ts';
import type { Project } from '../../ecosystems/plan/project.ts';
import type { FileTree } from '../../git/file-tree.ts';
import type { PlannedService, SetupFailure, Side, SideContents } from '../../sandbox/checkout.ts';
import { listeningPorts, servicesFor } from '../../sandbox/services/companions.ts';
import { hasUnknownImage } from '../../sandbox/services/servers.ts';
import { causeIn } from '../../suite/run/cause.ts';
import type { OpenSides } from '../run/open-sides.ts';
import { asData } from './as-data.ts';
import { oneTestCommandOf } from './one-test.ts';

const SETUP_OUTPUT_CHARACTERS = 600;
const VARIABLE_CHARACTERS = 300;
const MOST_PROJECTS = 30;

/** Whether setup worked on these sides, and how to run tests there. It waits for their setup. */
export async function projectBriefing(
  { plan, sides }: OpenSides,
  sideNames: Side['name'][],
  base: FileTree,
  { network, testEnv }: Pick<Settings, 'network' | 'testEnv'>,
): Promise<string> {
  const setups = sideNames.map((name) => setupOutcome(sides[name], plan.sides[name]));
  const commands = plan.projects.slice(0, MOST_PROJECTS).map((project) => testCommands(project, base));
  const more = plan.projects.length - MOST_PROJECTS;
  const lines = [
    ...new Set(await Promise.all([...setups, ...commands])),
    more > 0 && `${more} more projects are not listed here.`,
    network === 'none' && 'Commands have no network, so nothing can be installed.',
    servicesBriefing(servicesFor([], plan.sides.head.services?.filter((service) => !hasUnknownImage(service)) ?? [])),
    variablesBriefing([...Object.entries(plan.variables).map((entry) => entry.join('=')), ...testEnv]),
    plan.staleBase &&
      `Both sides run with head's installed dependencies, so a probe cannot show a regression that comes from changing those.\n${asData('shared', plan.staleBase)}`,
  ];
  return `# The project\n\n${lines.filter(Boolean).join('\n')}`;
}

function servicesBriefing(services: PlannedService[]): string | false {
  const lines = services.map((service) => {
    const variables = Object.entries(service.env ?? {}).map(([name, value]) => `${name}=${shellWord(value)}`);
    const what = 'image' in service ? service.image : service.command;
    return spaced(`${service.name} (${what}) at localhost:${listeningPorts(service).join(', ')}`, ...variables);
  });
  return (
    lines.length > 0 &&
    `These services run on the loopback of each probe and Bash command. Each time they start from the data that setup left on that side, with its migrations and seeds, and nothing that is written to them is kept. So one probe can start the application in the background, wait for its port, call it, and query the database.\n${asData('services', lines.join('\n'))}`
  );
}

/** An entry with no value passes on a secret of the job, which only probes get. */
function variablesBriefing(entries: string[]): string | false {
  return (
    entries.length > 0 &&
    `The suite and probes get these variables. Bash gets those whose value is shown.\n${asData('variables', entries.map((entry) => excerpt(entry, VARIABLE_CHARACTERS)).join('\n'))}`
  );
}

async function setupOutcome(side: Side, { setup, services = [] }: SideContents): Promise<string> {
  if (setup.length === 0 && services.length === 0) return `No setup command runs on ${side.name}.`;
  const failures = (await side.setUp()).map(failureBriefing);
  const refusal = await side.refusal();
  if (failures.length === 0 && refusal) {
    return `Setup on ${side.name} went on without a host that it asked for. A failure that comes of a missing download is no fault of the change.\n${asData('setup', refusal)}`;
  }
  if (failures.length === 0) return `Setup succeeded on ${side.name}.`;
  return `Setup failed on ${side.name}, so dependencies or build output may be missing there.\n${asData('setup', failures.join('\n'))}`;
}

/** The line that says why may lie in the part of a long output that is cut. */
function failureBriefing({ step, result: { output } }: SetupFailure): string {
  const [shown, cause = ''] = [excerpt(output, SETUP_OUTPUT_CHARACTERS), causeIn(output)];
  return `$ ${step.command}\n${shown}${shown.includes(cause) ? '' : `\nIts likeliest cause: ${cause}`}`;
}

async function testCommands(project: Project, tree: FileTree): Promise<string> {
  const { path, testCommand } = project;
  const folder = path ? `In the folder ${JSON.stringify(path)}` : "At the repository's root";
  if (!testCommand) return path && `There is a project in the folder ${JSON.stringify(path)}.`;
  const one = await oneTestCommandOf(project, tree);
  const advice = one ? `To run one test there: ${one}` : 'To run one test there, see what that command starts.';
  return `${folder}, the suite runs with: ${testCommand}\n${advice}`;
}
