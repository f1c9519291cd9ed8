import { resolve } from 'node:path';
import { folderCache } from '../core/cache.ts';
import { Secrets } from '../core/secrets.ts';
import type { Caller } from '../verify/run/caller.ts';
import { DEFAULT_OUT } from '../verify/run/output-folder.ts';
import type { Options } from './options.ts';

export function callerOf(options: Options): Caller {
  const { cwd = '.', out = DEFAULT_OUT, env = process.env, userAgents, signal, onProgress, ...given } = options;
  // Claude Code would take ANTHROPIC_API_KEY for its own use, and bill a subscriber's work to it.
  given.anthropicApiKey ||= env.REFUTER_API_KEY;
  const secrets = new Secrets(env, given);
  const cache = folderCache(env);
  const agentOptions = { userAgents };
  return { cwd: resolve(cwd), out: resolve(cwd, out), env, given, secrets, cache, agentOptions, signal, onProgress };
}
