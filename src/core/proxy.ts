import { isIP } from 'node:net';
import { UsageError } from './errors.ts';
import { type Endpoint, hostPattern, isInRange, isLocalhost, matchesHost, withoutBrackets } from './hosts.ts';
import type { Secrets } from './secrets.ts';
import type { Environment } from './settings/settings.ts';

export type ProxyVariable = 'HTTP_PROXY' | 'HTTPS_PROXY';

/** As curl reads it: the lower-case name wins, and `host:port` is an http proxy. Empty when there is none. */
export function proxyIn(variable: ProxyVariable, env: Environment, secrets: Secrets): string {
  const given = (env[variable.toLowerCase()] || env[variable])?.trim();
  if (!given) return '';
  const address = given.includes('://') ? given : `http://${given}`;
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    throw new UsageError(`${variable} is not the address of an HTTP proxy. Give it as http://HOST:PORT, or unset it.`);
  }
  secrets.add(new URL(address).password);
  return address;
}

/** Whether it is this machine, or NO_PROXY names it, a domain above it, or a range that holds its address. */
export function bypassesProxy(endpoint: Endpoint, env: Environment): boolean {
  const covers = (entry: string): boolean => {
    if (isIP(entry.replace(/\/\d+$/, ''))) return isInRange(withoutBrackets(endpoint.host), entry);
    const pattern = hostPattern(entry)?.replace(/^\*\./, '');
    return pattern !== undefined && (matchesHost(pattern, endpoint) || matchesHost(`*.${pattern}`, endpoint));
  };
  return isLocalhost(endpoint.host) || (env.no_proxy || env.NO_PROXY || '').split(/[\s,]+/).some(covers);
}
