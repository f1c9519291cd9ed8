import { existsSync, realpathSync } from 'node:fs';
import type { Environment } from '../settings/settings.ts';
import type { Mount } from './launcher.ts';

const CERTIFICATES =
  /^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE|PIP_CERT|GIT_SSL_CAINFO|CARGO_HTTP_CAINFO)$/;
const PROXIES = /^(HTTPS?|NO)_PROXY$/i;

/** What a command needs in order to reach registries from this machine. A proxy with a password is left out. */
export function networkAccess(host: Environment): { env: Record<string, string>; mounts: Mount[] } {
  const variables = Object.entries(host).flatMap(([name, value]) => (value ? [[name, value] as const] : []));
  const certificates = variables.filter(([name]) => CERTIFICATES.test(name));
  const proxies = variables.filter(([name, value]) => PROXIES.test(name) && !value.includes('@'));
  // With systemd, /etc/resolv.conf is a link into /run.
  const resolver = existsSync('/etc/resolv.conf') ? [realpathSync('/etc/resolv.conf')] : [];
  const files = new Set([...certificates.map(([, path]) => path), ...resolver]);
  return {
    env: Object.fromEntries([...certificates, ...proxies]),
    mounts: [...files]
      .filter((path) => /^\/(?!etc\/|usr\/)/.test(path) && existsSync(path))
      .map((path) => ({ host: path, inside: path, writable: false })),
  };
}
