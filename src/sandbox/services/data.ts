/** The data that each service starts from. */
import { mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Environment, Settings } from '../../core/settings/settings.ts';
import { shellWord } from '../../core/shell.ts';
import type { Checkout, PlannedService } from '../checkout.ts';
import { notStarted } from '../companions.ts';
import { allFinished, copyFolder } from '../folders.ts';
import type { View } from '../view.ts';
import { type Database, inCleanShell, NOBODY, requireOwnPorts, type SideServices } from './companions.ts';
import { differenceNotice, findServer, hasUnknownImage, imageOf } from './servers.ts';

const INITIALISE_MS = 120_000;

interface Sandbox {
  options: { scratch: string; env: Environment; settings: Pick<Settings, 'services' | 'workingDirectory'> };
  hasOwnNetwork: boolean;
  checkout(view: View): Checkout;
}

/** A database before any migration. */
interface FreshDatabase extends Database {
  folder: string;
}

/** Initialises each database once, for both sides. */
export class FreshData {
  readonly #sandbox: Sandbox;
  readonly #databases = new Map<string, Promise<FreshDatabase>>();

  constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
  }

  /** Gives a side its own copy, in `parent`. Throws `setup-failed` for a service that cannot be had. */
  async copyTo(parent: string, all: PlannedService[]): Promise<SideServices> {
    if (!this.#sandbox.hasOwnNetwork) throw new Error("Services may run only on a sandbox's own loopback.");
    const { services: given, workingDirectory } = this.#sandbox.options.settings;
    // A workflow may have services that the tests can do without. One in the settings was asked for.
    const planned = all.filter((service) => given || !hasUnknownImage(service));
    requireOwnPorts(planned);
    const list = await allFinished(
      planned.map(async (service, index) => {
        const data = join(parent, `service-${index}`);
        const database = 'image' in service ? await this.#fresh(service) : undefined;
        await (database ? copyFolder(database.folder, data) : mkdir(join(data, 'data'), { recursive: true }));
        return { service, database, folder: data };
      }),
    );
    // A job that runs in a container reaches each service by its name.
    const hostsFile = join(parent, 'hosts');
    const names = planned.map(({ name }) => `127.0.0.1 ${name}\n`);
    await writeFile(hostsFile, [...names, await readFile('/etc/hosts', 'utf8')].join(''));
    return { list, hostsFile, workingDirectory };
  }

  /** Where the machine's servers differ from the images. */
  async notices(planned: PlannedService[]): Promise<string[]> {
    const notices = planned.map(async (service) => {
      // Whatever needs a service that cannot be had says so.
      const database = 'image' in service && (await this.#fresh(service).catch(() => null));
      return (database && differenceNotice(service.name, database.engine, database.server)) || [];
    });
    return [...new Set((await Promise.all(notices)).flat())];
  }

  #fresh(service: PlannedService & { image: string }): Promise<FreshDatabase> {
    const key = JSON.stringify([service.image, service.env]);
    const database = this.#databases.get(key) ?? initialise(this.#sandbox, service);
    this.#databases.set(key, database);
    return database;
  }
}

async function initialise(
  sandbox: Sandbox,
  { name, image, env = {} }: PlannedService & { image: string },
): Promise<FreshDatabase> {
  const { engine, program } = findServer(name, image, sandbox.options.env);
  const folder = await mkdtemp(join(sandbox.options.scratch, 'database-'));
  const own = { host: folder, inside: '/var/tmp/database', writable: true };
  // initdb also refuses a user whom /etc/passwd does not list, as in many containers.
  const checkout = sandbox.checkout({ tree: own, home: own, user: NOBODY });
  const run = async (script: string): Promise<string> => {
    const options = { env: { SCRIPT: inCleanShell(script, `${own.inside}/data`) }, timeoutMs: INITIALISE_MS };
    const { exitCode, output } = await checkout.run('eval "$SCRIPT"', options);
    if (exitCode === 0) return output;
    throw notStarted(`The service "${name}" did not start: its data could not be made. Check its env.`, output);
  };

  // Without the program's path, which may name another product or hold a number.
  const version = (await run(`${shellWord(program)} --version`)).replace(program, '');
  const major = Number(version.match(/\b(\d+)(\.\d|beta|rc|devel)/)?.[1]);
  const server = { image: imageOf(image), env, program, product: engine.productIn(version), major };
  await run(`exec >/dev/null; mkdir -m 700 "$DATA"\n${engine.initialise(server)}`);
  return { engine, server, folder };
}
