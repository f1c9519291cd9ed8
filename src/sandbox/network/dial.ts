/** The relay's way out: straight to a host, or through the job's own proxy. */
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { request } from 'node:http';
import { connect, isIP, type Socket } from 'node:net';
import { unescape as decoded } from 'node:querystring';
import { connect as connectTls } from 'node:tls';
import { type Endpoint, endpointOf, withoutBrackets } from '../../core/hosts.ts';

const LOCALHOST = [
  { address: '127.0.0.1', family: 4 },
  { address: '::1', family: 6 },
];
/** Node's own quarter of a second gives up on a distant server, and may then try only an address with no route. */
const ATTEMPT_MS = 1000;

export async function addressesOf({ host }: Endpoint): Promise<LookupAddress[]> {
  return host === 'localhost' ? LOCALHOST : lookup(withoutBrackets(host), { all: true });
}

/** Connects to one of these addresses. The name is not looked up again, since it might then lead elsewhere. */
export async function dial({ host, port }: Endpoint, addresses: LookupAddress[], signal: AbortSignal): Promise<Socket> {
  const socket = connect({
    host: withoutBrackets(host),
    port,
    lookup: (_name, _options, found) => process.nextTick(found, null, addresses),
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: ATTEMPT_MS,
    allowHalfOpen: true,
    noDelay: true,
    signal,
  });
  // Whoever uses it next hears of an error when it closes.
  socket.on('error', () => {});
  await once(socket, 'connect');
  return socket;
}

export function overTls(socket: Socket, { host }: Endpoint): Socket {
  const name = withoutBrackets(host);
  return connectTls({ socket, host: name, servername: isIP(name) ? undefined : name });
}

export async function dialProxy(proxy: string, signal: AbortSignal): Promise<Socket> {
  const endpoint = endpointOf(proxy);
  if (!endpoint) throw new Error("the job's proxy has no valid host");
  const socket = await dial(endpoint, await addressesOf(endpoint), signal);
  return new URL(proxy).protocol === 'https:' ? overTls(socket, endpoint) : socket;
}

export function proxyLogin(proxy: string): Record<string, string> {
  const { username, password } = new URL(proxy);
  const login = Buffer.from(`${decoded(username)}:${decoded(password)}`).toString('base64');
  return username || password ? { 'proxy-authorization': `Basic ${login}` } : {};
}

export async function tunnelThrough(proxy: string, { host, port }: Endpoint, signal: AbortSignal): Promise<Socket> {
  const [socket, path] = [await dialProxy(proxy, signal), `${host}:${port}`];
  const headers = { host: path, ...proxyLogin(proxy) };
  const asked = request({ method: 'CONNECT', path, headers, createConnection: () => socket }).end();
  const [{ statusCode }, , early] = await once(asked, 'connect');
  if (statusCode !== 200) {
    socket.destroy();
    throw new Error(`the job's proxy answered ${statusCode}. Check HTTPS_PROXY, its login, and NO_PROXY`);
  }
  socket.unshift(early);
  return socket;
}
