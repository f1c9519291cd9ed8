import type { LookupAddress } from 'node:dns';
import { once, setMaxListeners } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse, STATUS_CODES } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { messageOf } from '../../core/errors.ts';
import { atAddress, type Endpoint, endpointName, endpointOf, withoutBrackets } from '../../core/hosts.ts';
import { bypassesProxy, type ProxyVariable, proxyIn } from '../../core/proxy.ts';
import type { Secrets } from '../../core/secrets.ts';
import type { Environment } from '../../core/settings/settings.ts';
import type { Access } from './access.ts';
import { addressesOf, dial, dialProxy, overTls, proxyLogin, tunnelThrough } from './dial.ts';

/** These bound what the change's code can make Refuter itself hold. */
const MOST_CONNECTIONS = 2048;
const MOST_NOTES = 100;
const FOR_ONE_HOP = /^(connection|keep-alive|proxy-.*)$/;

/** What became of the requests of one setup. */
export interface Traffic {
  /** The entries that `setup-hosts` lacks. */
  refused: string[];
  /** A sentence on each host that was refused, or could not be reached. */
  notes: string[];
  /** A program stopped waiting for a host that was then allowed, so what it installed depends on how fast base was. */
  raced: boolean;
}

class Refusal extends Error {}

/** An HTTP proxy on a Unix socket, outside the sandbox. It is all the network that one side's setup has. */
export class Relay {
  readonly #access: Access;
  readonly #env: Environment;
  readonly #secrets: Secrets;
  readonly #server = createServer({ requestTimeout: 0 });
  readonly #closing = new AbortController();
  readonly #decisions = new Set<Promise<unknown>>();
  readonly #refused = new Set<string>();
  readonly #notes = new Set<string>();
  readonly #lookups = new Map<string, Promise<LookupAddress[]>>();
  #raced = false;

  /** `env` may name a proxy of the job's own, which the relay then goes through. */
  constructor(access: Access, env: Environment, secrets: Secrets) {
    this.#access = access;
    this.#env = env;
    this.#secrets = secrets;
    setMaxListeners(0, this.#closing.signal);
    this.#server.maxConnections = MOST_CONNECTIONS;
    this.#server.on('connect', (asked, client, early) => this.#tunnel(asked, client as Socket, early));
    this.#server.on('request', (asked, answer) => this.#forward(asked, answer));
  }

  async listen(path: string): Promise<void> {
    await once(this.#server.listen(path), 'listening');
  }

  /** A request that still waits for base is decided first, even if its program has ended. */
  async close(): Promise<Traffic> {
    this.#server.close();
    await Promise.allSettled(this.#decisions);
    if (this.#raced) await this.#access.settled();
    this.#server.closeAllConnections();
    this.#closing.abort();
    return { refused: [...this.#refused].sort(), notes: [...this.#notes], raced: this.#raced };
  }

  async #tunnel({ url = '' }: IncomingMessage, client: Socket, early: Buffer): Promise<void> {
    const answer = (status: number) => `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n\r\n`;
    const deny = (status: number) => client.end(answer(status), () => client.destroy());
    client.on('error', () => {});
    const endpoint = /:\d+$/.test(url) && endpointOf(`http://${url}`);
    if (!endpoint) return void deny(400);
    try {
      await this.#admit(endpoint, client);
      const server = await this.#connect(endpoint);
      client.write(answer(200));
      server.write(early);
      pipeline(client, server, client, () => {});
    } catch (error) {
      deny(this.#failed(endpoint, error).status);
    }
  }

  async #forward(asked: IncomingMessage, answer: ServerResponse): Promise<void> {
    const endpoint = endpointOf(asked.url ?? '');
    if (!endpoint) return void answer.writeHead(400).end();
    const fail = (error: unknown): void => {
      const { status, note } = this.#failed(endpoint, error);
      if (answer.headersSent) answer.destroy();
      else answer.writeHead(status).end(`${note}\n`);
    };
    try {
      await this.#admit(endpoint, asked.socket);
      const { socket, path, headers } = await this.#routeFor(new URL(asked.url ?? ''), endpoint);
      const options = { method: asked.method, path, headers: { ...endToEnd(asked), ...headers } };
      const onward = request({ ...options, createConnection: () => socket }).on('error', fail);
      answer.once('close', () => socket.destroy());
      const [reply] = (await once(asked.pipe(onward), 'response')) as [IncomingMessage];
      pipeline(reply, answer.writeHead(reply.statusCode ?? 502, endToEnd(reply)), () => {});
    } catch (error) {
      if (!answer.writableEnded) fail(error);
    }
  }

  /** Many proxies open tunnels only for TLS, so they get a plain request as it came. */
  async #routeFor({ protocol, origin, host, pathname, search }: URL, endpoint: Endpoint) {
    const proxy = protocol === 'http:' && this.#proxyFor(endpoint, 'HTTP_PROXY');
    if (proxy) {
      const socket = await dialProxy(proxy, this.#closing.signal);
      return { socket, path: origin + pathname + search, headers: { host, ...proxyLogin(proxy) } };
    }
    const socket = protocol === 'http:' ? await this.#dial(endpoint) : overTls(await this.#connect(endpoint), endpoint);
    return { socket, path: pathname + search, headers: { host } };
  }

  /** Throws `Refusal`. A refused name is never looked up, since a lookup too can carry data out. */
  async #admit(endpoint: Endpoint, client: Socket): Promise<void> {
    const decide = async (): Promise<void> => {
      if (!(await this.#access.allows(endpoint))) throw this.#refuse(endpoint);
      const literal = withoutBrackets(endpoint.host);
      if (isIP(literal) && !this.#access.allowsAddress(endpoint, literal)) throw this.#refuse(endpoint);
      if (client.readableEnded || client.destroyed) this.#raced = true;
    };
    const decision = decide();
    this.#decisions.add(decision);
    await decision.finally(() => this.#decisions.delete(decision));
  }

  #connect(endpoint: Endpoint): Promise<Socket> {
    const proxy = this.#proxyFor(endpoint, endpoint.port === 80 ? 'HTTP_PROXY' : 'HTTPS_PROXY');
    return proxy ? tunnelThrough(proxy, endpoint, this.#closing.signal) : this.#dial(endpoint);
  }

  async #dial(endpoint: Endpoint): Promise<Socket> {
    const addresses = await this.#lookUp(endpoint);
    const allowed = addresses.filter(({ address }) => this.#access.allowsAddress(endpoint, address));
    if (allowed.length === 0) throw this.#refuse(atAddress(endpoint, (addresses[0] as LookupAddress).address));
    return dial(endpoint, allowed, this.#closing.signal);
  }

  /** Once for each host. An install may connect once for each package, and resolvers drop some of such a burst. */
  #lookUp(endpoint: Endpoint): Promise<LookupAddress[]> {
    const lookup = this.#lookups.get(endpoint.host) ?? addressesOf(endpoint);
    this.#lookups.set(endpoint.host, lookup);
    lookup.catch(() => this.#lookups.delete(endpoint.host));
    return lookup;
  }

  #proxyFor(endpoint: Endpoint, variable: ProxyVariable): string {
    return bypassesProxy(endpoint, this.#env) ? '' : proxyIn(variable, this.#env, this.#secrets);
  }

  #refuse(endpoint: Endpoint): Refusal {
    if (this.#refused.size < MOST_NOTES) this.#refused.add(endpointName(endpoint));
    return new Refusal(`setup-hosts does not allow ${endpointName(endpoint)}`);
  }

  #failed(endpoint: Endpoint, error: unknown): { status: number; note: string } {
    const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error).replace(/\.$/, '');
    const note = this.#secrets.redact(`Refuter did not connect to ${endpointName(endpoint)}: ${cause}.`);
    if (this.#notes.size < MOST_NOTES) this.#notes.add(note);
    return { status: error instanceof Refusal ? 403 : 502, note };
  }
}

function endToEnd({ headers }: IncomingMessage): IncomingMessage['headers'] {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !FOR_ONE_HOP.test(name)));
}
