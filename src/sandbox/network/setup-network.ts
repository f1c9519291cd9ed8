import { mkdtemp, open, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { grantedVariables } from '../../core/settings/variables.ts';
import { shellWord, spaced } from '../../core/shell.ts';
import type { PlannedService } from '../checkout.ts';
import type { Companion } from '../companions.ts';
import { shownReadOnly } from '../launcher.ts';
import type { Sandbox } from '../sandbox.ts';
import { listeningPorts } from '../services/companions.ts';
import type { Access } from './access.ts';
import FORWARDER from './forwarder.cjs?raw';
import { Relay, type Traffic } from './relay.ts';

/** Where a command finds the relay. The port lies below those that the kernel hands out, and is no server's usual one. */
const PROXY = { host: '127.0.0.1', port: 23128, folder: '/run/refuter/relay' };
const SOCKET = 'socket';
/** A line of /proc/net/tcp or tcp6 in the state LISTEN, with its port. */
const LISTENING = /^ *\d+: \w+:(\w{4}) \S+ 0A /gm;

/** The relay for one run of a side's setup, and what joins each step to it. */
export interface SetupNetwork {
  companion: Companion;
  close(): Promise<Traffic>;
}

/** The names and ports of `services` belong to the sandbox's own loopback. */
export async function openSetupNetwork(
  sandbox: Sandbox,
  access: Access,
  services: PlannedService[],
): Promise<SetupNetwork> {
  const { scratch, env, settings, secrets } = sandbox.options;
  const local = ['localhost', '127.0.0.1', '::1', '0.0.0.0', ...services.map(({ name }) => name)];
  const proxy = { ...PROXY, url: `http://${PROXY.host}:${PROXY.port}`, local };
  const needs = sandbox.registries.languages.flatMap((each) => each.throughProxy?.(proxy) ?? []);
  const all = (part: 'variables' | 'options' | 'files'): Record<string, string> =>
    Object.assign({}, ...needs.map((each) => each[part]));
  const common = Object.entries({ HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url, NO_PROXY: local.join(',') });

  const folder = await mkdtemp(join(scratch, 'relay-'));
  const files = Object.entries({ 'forwarder.cjs': FORWARDER, ...all('files') });
  await Promise.all(files.map(([name, text]) => writeFile(join(folder, name), text)));
  const taken = [PROXY.port, ...services.flatMap(listeningPorts)];
  const machinePorts = (await namedMachinePorts(access)).filter((port) => !taken.includes(port));

  // A socket's path has room for 107 bytes, so it is given from the open folder.
  const handle = await open(folder);
  const relay = new Relay(access, { ...env, ...grantedVariables(settings.setupEnv, env) }, secrets);
  await relay.listen(`/proc/self/fd/${handle.fd}/${SOCKET}`);
  const forwarder = [process.execPath, join(PROXY.folder, 'forwarder.cjs'), join(PROXY.folder, SOCKET)].map(shellWord);
  return {
    companion: {
      title: "The relay for setup's network",
      command: spaced('NODE_OPTIONS= NODE_EXTRA_CA_CERTS= exec', ...forwarder, [PROXY.port, ...machinePorts].join(' ')),
      ports: [PROXY.port],
      mounts: [shownReadOnly(process.execPath), { host: folder, inside: PROXY.folder, writable: false }],
      env: {
        ...Object.fromEntries([...common, ...common.map(([name, value]) => [name.toLowerCase(), value])]),
        ...all('variables'),
      },
      options: all('options'),
    },
    close: () => relay.close().finally(() => handle.close()),
  };
}

/**
 * Programs ask no proxy for `localhost`, so a registry there needs its port inside the sandbox too. Any other port stays
 * free for setup's own servers, and the machine's databases stay out of reach.
 */
async function namedMachinePorts(access: Access): Promise<number[]> {
  const tables = await Promise.all(
    ['tcp', 'tcp6'].map((name) => readFile(`/proc/net/${name}`, 'utf8').catch(() => '')),
  );
  const ports = [...new Set([...tables.join('').matchAll(LISTENING)].map(([, port]) => Number(`0x${port}`)))];
  const isNamed = await Promise.all(ports.map((port) => access.isNamed({ host: 'localhost', port })));
  return ports.filter((_, at) => isNamed[at]);
}
