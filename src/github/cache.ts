import { createHmac } from 'node:crypto';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Cache, NO_CACHE } from '../core/cache.ts';
import type { Environment } from '../core/settings/settings.ts';
import { withGrace } from './cancellation.ts';
import type { Log } from './log.ts';

/** Secrets that stay the same from run to run, unlike the job's token. */
const LASTING_SECRETS = [
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'ANTHROPIC_FOUNDRY_API_KEY',
  'AWS_BEARER_TOKEN_BEDROCK',
];
/** On these events, other jobs share the cache, and they may run the change's code with no sandbox. */
const SHARED_WITH_THE_CHANGE = /^(pull_request|merge_group)$/;
const TIMEOUT_MS = 20_000;

/**
 * The workflow's cache. A forged entry could say that a test already fails on base, so each is signed with a secret of
 * the run. With no secret, there is a cache only where no job of the change can write it.
 */
export function workflowCache(env: Environment, apiKey: string | undefined, log: Log, signal: AbortSignal): Cache {
  const secret = apiKey ?? LASTING_SECRETS.map((name) => env[name]).find(Boolean) ?? '';
  const { RUNNER_TEMP: temp, GITHUB_EVENT_NAME: event = '' } = env;
  const hasService = env.ACTIONS_CACHE_URL || env.ACTIONS_CACHE_SERVICE_V2;
  if (!temp || !hasService || (!secret && SHARED_WITH_THE_CHANGE.test(event))) return NO_CACHE;

  const sign = (...parts: string[]): string => createHmac('sha256', secret).update(JSON.stringify(parts)).digest('hex');

  async function withEntry<Value>(
    action: string,
    key: string,
    step: (service: typeof import('@actions/cache'), name: string, file: string) => Promise<Value>,
  ): Promise<Value | undefined> {
    // An entry can never be replaced, so its name is signed too: nobody else can take it first.
    const name = `refuter-${sign(key)}`;
    // The service finds an entry by its path too, so the path must be the same in every run.
    const file = join(temp as string, name, 'entry');
    const deadline = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
    try {
      return await log.attempt(`${action} the cache`, async () =>
        withGrace(step(await import('@actions/cache'), name, file), deadline, 0),
      );
    } finally {
      await rm(dirname(file), { recursive: true, force: true }).catch(() => {});
    }
  }

  return {
    async read(key) {
      const text = await withEntry('read', key, async ({ restoreCache }, name, file) => {
        if (!(await restoreCache([file], name))) return null;
        const entry = JSON.parse(await readFile(file, 'utf8'));
        if (entry.signature === sign(key, entry.text)) return entry.text as string;
        throw new Error('the entry was not signed by Refuter, so base is tested again.');
      });
      return text ?? null;
    },
    async write(key, text) {
      await withEntry('write', key, async ({ saveCache }, name, file) => {
        await mkdir(dirname(file), { recursive: true });
        await writeFile(file, JSON.stringify({ text, signature: sign(key, text) }));
        await saveCache([file], name);
      });
    },
  };
}
