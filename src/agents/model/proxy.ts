import { proxyIn } from '../../core/proxy.ts';
import type { Secrets } from '../../core/secrets.ts';
import type { Environment } from '../../core/settings/settings.ts';

/** A `fetch` that honours HTTPS_PROXY, HTTP_PROXY and NO_PROXY, which Node's own ignores. */
export async function proxyAwareFetch(env: Environment, secrets: Secrets): Promise<typeof fetch> {
  const httpsProxy = proxyIn('HTTPS_PROXY', env, secrets);
  const httpProxy = proxyIn('HTTP_PROXY', env, secrets);
  if (!httpsProxy && !httpProxy) return fetch;
  const undici = (await import('undici')).default;
  const noProxy = env.no_proxy || env.NO_PROXY || '';
  const dispatcher = new undici.EnvHttpProxyAgent({ httpsProxy, httpProxy, noProxy });
  // Undici's own `fetch`, because Node's carries another version of it, which need not accept this dispatcher.
  const proxied: typeof undici.fetch = (url, init) => undici.fetch(url, { ...init, dispatcher });
  return proxied as unknown as typeof fetch;
}
