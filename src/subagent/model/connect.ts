import type { Model } from './model.ts';
import { type ConnectOptions, PROVIDERS } from './providers.ts';

/** Null when there are no credentials, and then no SDK is loaded. Throws `UsageError` when they are half given. */
export async function connectModel(options: ConnectOptions): Promise<Model | null> {
  const client = await PROVIDERS[options.settings.provider](options);
  if (!client) return null;
  const { modelOn } = await import('./streaming.ts');
  return modelOn(client);
}
