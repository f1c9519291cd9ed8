/** How a side's services start beside one command. */
import { dirname } from 'node:path';
import { Unfinished } from '../../core/errors.ts';
import { portMapping } from '../../core/settings/services.ts';
import type { Service } from '../../core/settings/settings.ts';
import { inFolder, shellWord } from '../../core/shell.ts';
import type { PlannedService } from '../checkout.ts';
import type { Companion } from '../companions.ts';
import { BASH } from '../launcher.ts';
import type { Engine, Server } from './engine.ts';
import { engineOf, imageOf } from './servers.ts';

/** Servers refuse to run as root, so a sandbox with services shows root as this user. */
export const NOBODY = 65_534;

/** Ubuntu's AppArmor profile for MySQL allows the temporary folders, and few others. */
const SERVICES_FOLDER = '/var/tmp/refuter-services';

export interface Database {
  engine: Engine;
  server: Server;
}

interface SideService {
  service: PlannedService;
  /** Unset for a command of the team's. */
  database?: Database;
  /** Holds `data`, which setup writes, and which is then frozen. */
  folder: string;
}

export interface SideServices {
  list: SideService[];
  hostsFile: string;
  /** Where a command of the team's runs. */
  workingDirectory: string;
}

interface Occasion {
  purpose: 'setup' | 'test' | 'other';
  projects?: string[];
}

/** Setup works on the side's own data. Any other command gets a copy in memory, which ends with it. */
export function serviceCompanions(
  { list, hostsFile, workingDirectory }: SideServices,
  { purpose, projects }: Occasion,
): Companion[] {
  const serving = servicesFor(
    projects,
    list.map(({ service }) => service),
  );
  const isSetup = purpose === 'setup';
  const chosen = list.filter(({ service }) => serving.includes(service));
  return chosen.map(({ service, database, folder }, index) => {
    const own = `${SERVICES_FOLDER}/${index}`;
    const mount = { host: folder, inside: isSetup ? own : `${own}-frozen`, writable: isSetup };
    const copy = isSetup ? '' : `cp -a ${mount.inside} ${own} || exit\n`;
    const ports = listeningPorts(service);
    const common = {
      title: `The service "${service.name}"`,
      ports,
      mounts: [mount, ...(index === 0 ? [{ host: hostsFile, inside: '/etc/hosts', writable: false }] : [])],
      stopSignal: isSetup ? (database?.engine.stopSignal ?? 'TERM') : undefined,
    };
    if (!database) {
      const command = copy + inFolder(workingDirectory, ownCommand(service, `${own}/data`));
      // Setup may not yet have installed what it needs, and an agent's tree is read-only.
      return { ...common, command, optional: purpose !== 'test', remedy: 'Check its command and its ports.' };
    }
    const { engine, server } = database;
    const command = copy + inCleanShell(engine.start(server, ports[0] ?? engine.port), `${own}/data`);
    return { ...common, command, readyText: engine.readyText, programs: clientsFolder(server) };
  });
}

/** Those that serve any of the projects, or all for none. Of two with the same port, the first is taken. */
export function servicesFor(projects: string[] = [], services: PlannedService[]): PlannedService[] {
  const chosen: PlannedService[] = [];
  for (const service of services) {
    const serves =
      [projects, service.projects].some(isEmpty) || projects.some((name) => service.projects.includes(name));
    if (serves && !chosen.some((other) => sharedPort(service, other))) chosen.push(service);
  }
  return chosen;
}

/** Throws `setup-failed` if two services of one project have the same port. */
export function requireOwnPorts(services: PlannedService[]): void {
  for (const [index, one] of services.entries()) {
    const twin = services
      .slice(index + 1)
      .find((other) => `${other.projects}` === `${one.projects}` && sharedPort(one, other));
    if (!twin) continue;
    const cause = `The services "${one.name}" and "${twin.name}" both have port ${sharedPort(one, twin)}.`;
    throw new Unfinished('setup-failed', `${cause} They share one loopback, so give one of them other ports.`);
  }
}

/** Where it listens. A database has one port, whatever else its image publishes. */
export function listeningPorts(service: Service): number[] {
  const mappings = (service.ports ?? []).flatMap((entry) => portMapping(entry) ?? []);
  const engine = 'image' in service && engineOf(imageOf(service.image));
  if (!engine) return mappings.map(({ published }) => published);
  return [(mappings.find(({ own }) => own === engine.port) ?? mappings[0])?.published ?? engine.port];
}

/** A database's script, away from the project's variables, such as PGPORT or TZ, which its container would not see. */
export function inCleanShell(script: string, data: string): string {
  const variables = `DATA=${data} PATH=/usr/bin:/bin:/usr/sbin:/sbin LD_LIBRARY_PATH="$LD_LIBRARY_PATH" TZ=UTC`;
  // On the input, a password stays out of the machine's process list.
  return `exec env -i ${variables} ${BASH.join(' ')} 'set -e; eval "$(cat)"' <<<${shellWord(script)}`;
}

function ownCommand(service: Service, data: string): string {
  const variables = Object.entries({ ...service.env, REFUTER_SERVICE_DATA: data });
  const exports = variables.map(([name, value]) => `export ${shellWord(`${name}=${value}`)}`);
  return [...exports, 'command' in service ? service.command : ''].join('\n');
}

/** Debian's psql on PATH is a wrapper that looks for the machine's own cluster. The real one lies beside the server. */
function clientsFolder({ program }: Server): string | undefined {
  return /postgresql|pgsql/.test(program) ? dirname(program) : undefined;
}

function sharedPort(one: Service, other: Service): number | undefined {
  return listeningPorts(one).find((port) => listeningPorts(other).includes(port));
}

function isEmpty(list: unknown[]): boolean {
  return list.length === 0;
}
