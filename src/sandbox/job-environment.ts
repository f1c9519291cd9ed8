import { existsSync, realpathSync } from 'node:fs';
import type { Environment } from '../core/settings/settings.ts';
import { type Mount, shownReadOnly } from './launcher.ts';
import type { InstalledToolchain } from './toolchains.ts';

/** Variables that change how code builds or behaves, and that are not meant for secrets. Each toolchain adds its own. */
const INHERITED = /^(TZ|LANG|LANGUAGE|LC_[A-Z]+|SOURCE_DATE_EPOCH|APP_ENV)$/;

/** Such as `-Dhttp.proxyPassword=...`, or a URL with a user's name and password. */
const SETS_CREDENTIAL = /(auth|pass|secret|token|key|credential)[\w.-]*=|:\/\/[^/\s]+@/i;

/** What a command inherits from the job, so that it installs and tests as the job does. */
export function jobVariables(
  host: Environment,
  toolchains: InstalledToolchain[],
  { isSetup = false } = {},
): Record<string, string> {
  const isInherited = (name: string, value: string): boolean =>
    INHERITED.test(name) ||
    toolchains.some(
      ({ inherited, withholds, registries }) =>
        (inherited?.test(name) && !withholds?.(name, value, { isSetup })) ||
        (isSetup && registries?.variables?.test(name)),
    );
  return Object.fromEntries(
    setVariables(host).filter(([name, value]) => isInherited(name, value) && !SETS_CREDENTIAL.test(value)),
  );
}

const CERTIFICATES = /^(SSL_CERT_(FILE|DIR)|CURL_CA_BUNDLE|GIT_SSL_CAINFO)$/;
const PROXIES = /^(HTTPS?|NO)_PROXY$/i;

/** What a command with a network needs of this machine. A proxy with a password is left out. */
export function networkAccess(
  host: Environment,
  toolchains: InstalledToolchain[],
): { env: Record<string, string>; mounts: Mount[] } {
  const variables = setVariables(host);
  const patterns = [CERTIFICATES, ...toolchains.flatMap((each) => each.certificates ?? [])];
  const certificates = variables.filter(([name]) => patterns.some((pattern) => pattern.test(name)));
  const proxies = variables.filter(([name, value]) => PROXIES.test(name) && !value.includes('@'));
  // With systemd, /etc/resolv.conf is a link into /run.
  const resolver = existsSync('/etc/resolv.conf') ? [realpathSync('/etc/resolv.conf')] : [];
  const files = new Set([...certificates.map(([, path]) => path), ...resolver]);
  return {
    env: Object.fromEntries([...certificates, ...proxies]),
    mounts: [...files].filter((path) => /^\/(?!etc\/|usr\/)/.test(path) && existsSync(path)).map(shownReadOnly),
  };
}

function setVariables(host: Environment): [name: string, value: string][] {
  return Object.entries(host).flatMap(([name, value]) => (value ? [[name, value]] : []));
}
