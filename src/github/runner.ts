/** What the runner gives a job: its inputs, its event, its folders and its cancellation. */
import { setMaxListeners } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getIDToken, getInput } from '@actions/core';
import { messageOf, Unfinished, UsageError } from '../core/errors.ts';
import { Secrets } from '../core/secrets.ts';
import { resolveSettings } from '../core/settings/resolve.ts';
import { keysFor, nameOf } from '../core/settings/schema.ts';
import type { Environment, GivenSettings } from '../core/settings/settings.ts';
import type { Caller } from '../verify/run/caller.ts';
import { workflowCache } from './cache.ts';
import { connect, type GitHub } from './client.ts';
import { readTrigger, type Trigger } from './event.ts';
import { Log } from './log.ts';
import { publishNothing, setOutputs } from './publish.ts';

/** Does what the event asks. True when the job should pass. */
export type Respond = (
  github: GitHub,
  caller: Caller,
  trigger: Exclude<Trigger, { kind: 'nothing' }>,
) => Promise<boolean>;

const FEDERATION_AUDIENCE = 'https://api.anthropic.com';
const FEDERATION_ADVICE = 'Federation needs the permission "id-token: write".';
const KEY_ADVICE = 'Give the input anthropic-api-key a secret, or tolerate "no-model" to gate on the suite alone.';

/** Reads the event and has it answered. It never throws. */
export async function runJob(env: Environment, respond: Respond): Promise<boolean> {
  const inputs = readInputs();
  const secrets = new Secrets(env, inputs);
  const log = new Log(secrets);
  try {
    // Only the mode is checked this early, so that a mistake in another input can be reported in a status.
    const trigger = await readTrigger(env, resolveSettings({ mode: inputs.mode }, {}).mode);
    if (trigger.kind === 'nothing') return publishNothing(log, trigger.why);
    const caller = await jobAsCaller(env, inputs, secrets, log);
    return await respond(await connect(caller, log), caller, trigger);
  } catch (error) {
    log.error(messageOf(error));
    await setOutputs(log, { verdict: 'INCONCLUSIVE', reason: 'error' });
    return false;
  }
}

/** The runner passes an input that was not given as an empty string, so those are left out. */
function readInputs(): GivenSettings {
  const inputs = keysFor('input').map((key) => [key, getInput(nameOf(key))]);
  return Object.fromEntries(inputs.filter(([, value]) => value));
}

async function jobAsCaller(env: Environment, inputs: GivenSettings, secrets: Secrets, log: Log): Promise<Caller> {
  const signal = cancellation();
  // The runner removes this folder when the job ends, so that later steps can still read it.
  const out = await mkdtemp(join(env.RUNNER_TEMP || tmpdir(), 'refuter-job-')).catch((error) => {
    throw new UsageError(`No output folder can be made: ${messageOf(error)}. Set RUNNER_TEMP to a writable folder.`);
  });
  return {
    cwd: env.GITHUB_WORKSPACE || process.cwd(),
    given: { ...inputs, allowReset: true },
    env,
    secrets,
    out,
    signal,
    cache: workflowCache(env, inputs.anthropicApiKey, log, signal),
    agentOptions: {
      identityToken: env.ACTIONS_ID_TOKEN_REQUEST_URL ? () => getIDToken(FEDERATION_AUDIENCE) : undefined,
      noModelAdvice: inputs.anthropicFederationRuleId ? FEDERATION_ADVICE : KEY_ADVICE,
    },
    onProgress: ({ source, text }) => log.info(`${source}: ${text}`.replaceAll('\n', ' ')),
  };
}

/** Aborts when the runner cancels the job, or on an uncaught error. The process lives on to replace its pending status. */
function cancellation(): AbortSignal {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const stop = (message: string): void => controller.abort(new Unfinished('error', message));
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => stop('The run was cancelled. Run the job again.'));
  process.on('uncaughtException', (error) => stop(`Refuter failed: ${messageOf(error)}`));
  return controller.signal;
}
