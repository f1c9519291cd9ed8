/** What the runner gives a job: its inputs, its folders and its services. */

import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getIDToken, getInput } from '@actions/core';
import { messageOf, UsageError } from '../core/errors.ts';
import type { Secrets } from '../core/secrets.ts';
import { keysFor, nameOf } from '../core/settings/schema.ts';
import type { Environment, GivenSettings } from '../core/settings/settings.ts';
import type { Caller } from '../verify/run/caller.ts';
import { workflowCache } from './cache.ts';
import { cancellation } from './cancellation.ts';
import { locateCheckout } from './locate-checkout.ts';
import type { Log } from './log.ts';

const FEDERATION_AUDIENCE = 'https://api.anthropic.com';
const FEDERATION_ADVICE = 'Federation needs the permission "id-token: write".';
const KEY_ADVICE = 'Give the input anthropic-api-key a secret, or tolerate "no-model" to gate on the suite alone.';

/** The runner passes an input that was not given as an empty string, so those are left out. */
export function readInputs(): GivenSettings {
  const inputs = keysFor('input').map((key) => [key, getInput(nameOf(key))]);
  return Object.fromEntries(inputs.filter(([, value]) => value));
}

export async function jobAsCaller(
  env: Environment,
  inputs: GivenSettings,
  secrets: Secrets,
  log: Log,
): Promise<Caller> {
  const signal = cancellation();
  // The runner removes this folder when the job ends, so that later steps can still read it.
  const out = await mkdtemp(join(env.RUNNER_TEMP || tmpdir(), 'refuter-job-')).catch((error) => {
    throw new UsageError(`No output folder can be made: ${messageOf(error)}. Set RUNNER_TEMP to a writable folder.`);
  });
  return {
    ...locateCheckout(env, { ...inputs, allowReset: true }),
    env,
    secrets,
    out,
    signal,
    mayInstall: env.RUNNER_ENVIRONMENT === 'github-hosted',
    cache: workflowCache(env, inputs.anthropicApiKey, log, signal),
    agentOptions: {
      identityToken: env.ACTIONS_ID_TOKEN_REQUEST_URL ? () => getIDToken(FEDERATION_AUDIENCE) : undefined,
      noModelAdvice: inputs.anthropicFederationRuleId ? FEDERATION_ADVICE : KEY_ADVICE,
    },
    onProgress: ({ source, text }) => log.info(`${source}: ${text}`.replaceAll('\n', ' ')),
  };
}
