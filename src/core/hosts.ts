/** Hosts and ports, and the patterns that name them: `host`, `*.domain` or `*`, each with or without `:port`. */
import { BlockList, isIP } from 'node:net';

export interface Endpoint {
  /** As a URL has it: in lower case, and an IPv6 address in brackets. */
  host: string;
  port: number;
}

const HOST = /^([\w-]{1,63}(\.[\w-]{1,63}){0,15}|\[[\da-f:]+\])$/;
const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];
const DEFAULT_PORTS: Record<string, number> = { 'http:': 80, 'https:': 443 };

/** Null unless it is an http or https URL of one plain host. */
export function endpointOf(url: string): Endpoint | null {
  if (!URL.canParse(url)) return null;
  const { protocol, hostname, port } = new URL(url);
  const host = hostname.replace(/\.$/, '');
  const usualPort = DEFAULT_PORTS[protocol];
  return usualPort && HOST.test(host) ? { host, port: Number(port || usualPort) } : null;
}

/** Those of every http or https URL in a text. */
export function endpointsIn(text: string): Endpoint[] {
  const origins = [...text.matchAll(/(https?)\\?:\/\/(?:[^\s/@"']*@)?([\w.-]+|\[[\da-f:]+\])(:\d+)?/gi)];
  const distinct = new Set(origins.map(([, scheme, host, port = '']) => `${scheme}://${host}${port}`));
  return [...distinct].flatMap((origin) => endpointOf(origin) ?? []);
}

export function isLocalhost(host: string): boolean {
  return LOOPBACK_NAMES.includes(host);
}

/** An endpoint as people write it. The web's two ports count as one, since servers redirect between them. */
export function endpointName({ host, port }: Endpoint): string {
  return Object.values(DEFAULT_PORTS).includes(port) ? host : `${host}:${port}`;
}

/** The one spelling of a pattern, or null if the text is none. A URL stands for its host, and `.domain` for `*.domain`. */
export function hostPattern(text: string): string | null {
  const authority = text.replace(/^https?:\/\/([^/@]*)(\/.*)?$/i, '$1');
  const [, wildcard, name = '', port] = /^(\*$|\*(?=:)|\*?\.)?(\[.*\]|[^:/@?#\s]*)(?::(\d+))?$/.exec(authority) ?? [];
  const endpoint = endpointOf(`http://${wildcard === '*' ? 'any' : name}:${port ?? ''}`);
  if (!endpoint) return null;
  const host = wildcard === '*' ? '*' : `${wildcard ? '*.' : ''}${endpoint.host}`;
  return port ? `${host}:${endpoint.port}` : host;
}

export function matchesHost(pattern: string, { host, port }: Endpoint): boolean {
  const [name = '', onlyPort = port] = pattern.split(/:(?=\d+$)/);
  if (Number(onlyPort) !== port) return false;
  return name.startsWith('*') ? host.endsWith(name.slice(1)) : name === host || [name, host].every(isLocalhost);
}

export function atAddress({ port }: Endpoint, address: string): Endpoint {
  return { host: isIP(address) === 6 ? `[${address}]` : address, port };
}

/** An address as `node:net` takes it. */
export function withoutBrackets(host: string): string {
  return host.replace(/^\[|\]$/g, '');
}

/** `range` is an address, with or without `/bits`. An IPv4 range also holds its addresses in IPv6's form. */
export function isInRange(address: string, range: string): boolean {
  const familyOf = (some: string) => (isIP(some) === 6 ? 'ipv6' : 'ipv4');
  const [first = '', bits = 128] = range.split('/');
  const list = new BlockList();
  list.addSubnet(first, Math.min(Number(bits), isIP(first) === 6 ? 128 : 32), familyOf(first));
  return isIP(address) !== 0 && list.check(address, familyOf(address));
}
