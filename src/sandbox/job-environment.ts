import { existsSync, realpathSync } from 'node:fs';
import type { Environment } from '../core/settings/settings.ts';
import { type Mount, shownReadOnly } from './launcher.ts';
import type { InstalledToolchain } from './toolchains.ts';

/** Variables that change how code builds or behaves, and that are not meant for secrets. Each toolchain adds its own. */
const INHERITED = [
  /^(TZ|LANG|LANGUAGE|LC_[A-Z]+|SOURCE_DATE_EPOCH)$/,
  /^(APP|RAILS|RACK)_ENV$/,
  /^(PUPPETEER_SKIP_(CHROMIUM_)?DOWNLOAD|PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD|CYPRESS_INSTALL_BINARY)$/,
];

/** Such as `-Dhttp.proxyPassword=...`, or a URL with a user's name and password. */
const SETS_CREDENTIAL = /(auth|pass|secret|token|key|credential)[\w.-]*=|:\/\/[^/\s]+@/i;

/** An editor's debugger or a tracing agent is loaded this way, from a file that the sandbox does not show. */
const LOADS_HOST_FILE = /(--(require|import|(experimental-)?loader)|(^|\s)-r|-javaagent)[=:\s]+"?(\/|file:)/;

/** What every command inherits from the job, so that the tests run as they do there. */
export function jobVariables(
  host: Environment,
  toolchains: InstalledToolchain[],
  { isSetup = false } = {},
): Record<string, string> {
  const patterns = [...INHERITED, ...toolchains.flatMap((each) => each.inherited ?? [])];
  const inherited = setVariables(host).filter(
    ([name, value]) =>
      (patterns.some((pattern) => pattern.test(name)) || (name === 'PLAYWRIGHT_BROWSERS_PATH' && value === '0')) &&
      !SETS_CREDENTIAL.test(value) &&
      !LOADS_HOST_FILE.test(value) &&
      // With "production", an install would leave out the test runner.
      !(isSetup && name === 'NODE_ENV'),
  );
  return Object.fromEntries(inherited);
}

const CERTIFICATES =
  /^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE|PIP_CERT|GIT_SSL_CAINFO|CARGO_HTTP_CAINFO)$/;
const PROXIES = /^((HTTPS?|NO)_PROXY|RUSTUP_DIST_SERVER)$/i;

/** What a command needs in order to reach registries from this machine. A proxy with a password is left out. */
export function networkAccess(host: Environment): { env: Record<string, string>; mounts: Mount[] } {
  const variables = setVariables(host);
  const certificates = variables.filter(([name]) => CERTIFICATES.test(name));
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
