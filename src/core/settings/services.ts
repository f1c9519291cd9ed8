import * as z from 'zod/v4';
import { messageOf } from '../errors.ts';
import { isMapping, isSet, type ValueKind } from './kinds.ts';
import type { Service, Settings } from './settings.ts';
import { parseYamlAsText } from './yaml.ts';

const KEYS = ['image', 'command', 'env', 'ports'];
/** A workflow has these for Docker. They are passed over, so that its lines can be copied as they are. */
const DOCKER_KEYS = ['options', 'credentials', 'volumes'];

/** As Docker takes it: `5432`, `5433:5432`, or `127.0.0.1:5433:5432/tcp`. */
const PORT = /^(?:(?:[\d.]+:)?(?<published>\d*):)?(?<own>\d+)(?:\/tcp)?$/;
const HIGHEST_PORT = 65_535;

export const serviceMap: ValueKind<Record<string, Service>> = {
  schema: z.unknown().transform((given, context) => {
    const refuse = (fault?: string): never => {
      context.addIssue({ code: 'custom', params: { fault } });
      return z.NEVER;
    };
    try {
      const entries = typeof given === 'string' ? parseYamlAsText(given) : given;
      if (entries === 'none') return {};
      if (!isMapping(entries)) return refuse();
      return Object.fromEntries(Object.entries(entries).map(([name, entry]) => [name, readService(name, entry)]));
    } catch (error) {
      return refuse(messageOf(error));
    }
  }),
  expected: 'a map from names to services, such as {db: {image: postgres, ports: [5432]}}, or none',
};

/** One entry of `services`, in the settings or in a workflow. Throws an error that names its fault. */
export function readService(name: string, entry: unknown): Service {
  const fault = (text: string): Error => new Error(`the service ${JSON.stringify(name)} ${text}`);
  if (!/^\w[\w.-]*$/.test(name)) throw fault('needs a name of letters, digits, dots, dashes and underscores.');
  const given = isMapping(entry) ? entry : { image: entry };
  const stray = Object.keys(given).find((key) => ![...KEYS, ...DOCKER_KEYS].includes(key));
  if (stray) throw fault(`has no key "${stray}". It takes: ${KEYS.join(', ')}.`);

  const ports = [given.ports].flat().filter(isSet).map(String);
  const badPort = ports.find((port) => !portMapping(port));
  if (badPort)
    throw fault(`needs each port to be as in 5432 or 5433:5432, from 1 to ${HIGHEST_PORT}, not "${badPort}".`);

  const variables = isSet(given.env) ? given.env : {};
  if (!isMapping(variables) || !Object.entries(variables).every(isVariable)) {
    throw fault('needs env to be a map of "NAME: value" lines.');
  }
  const env = Object.fromEntries(Object.entries(variables).map(([key, value]) => [key, String(value ?? '')]));

  const [image, command] = [given.image, given.command].map((text) => (typeof text === 'string' ? text.trim() : ''));
  if (image && !isSet(given.command)) return { image, env, ports };
  if (image || !command) throw fault('needs either an image, such as postgres:16, or a command.');
  if (ports.length === 0) throw fault('needs ports, so that Refuter can tell when its command is ready.');
  return { command, env, ports };
}

/** The port that a server has in its container, and the one at which the job reaches it. Null for a wrong entry. */
export function portMapping(entry: string | number): { own: number; published: number } | null {
  const { own, published } = String(entry).trim().match(PORT)?.groups ?? {};
  // Where Docker would choose a port, the server's own is free, since each sandbox has its own loopback.
  const ports = { own: Number(own), published: Number(published) || Number(own) };
  return Object.values(ports).every((port) => port >= 1 && port <= HIGHEST_PORT) ? ports : null;
}

/** The setting that puts commands on the machine's own loopback, where no service is ever started. */
export function sharedLoopbackSetting({ sandbox, network }: Pick<Settings, 'sandbox' | 'network'>): string | null {
  if (sandbox === 'none') return 'sandbox: none';
  return network === 'host' ? 'network: host' : null;
}

function isVariable([name, value]: [string, unknown]): boolean {
  return /^[A-Za-z_][\w.-]*$/.test(name) && (typeof value !== 'object' || value === null);
}
