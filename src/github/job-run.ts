import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getIDToken } from '@actions/core';
import { messageOf } from '../core/errors.ts';
import type { AnyResult } from '../core/result/result.ts';
import { resolveSettings } from '../core/settings/resolve.ts';
import { SETTINGS } from '../core/settings/schema.ts';
import type { Settings } from '../core/settings/settings.ts';
import { Repository } from '../git/repository.ts';
import type { Locate } from '../git/revisions.ts';
import type { Caller } from '../verify/run/caller.ts';
import { readTarget, type Target } from '../verify/run/target.ts';
import { workflowCache } from './cache.ts';
import { withGrace } from './cancellation.ts';
import type { Inputs, Job } from './job.ts';

/** Where a run's output goes, and the names that it is published under. */
interface Destination {
  out: string;
  id: string | undefined;
  shard?: Settings['shard'];
}

/** A request that is ready to run, or a message that says why there is none. */
type Opening = Destination & ({ caller: Caller; request: Target } | { request?: undefined; failure: string });

/** A result, or a message that says why there is none. */
export type JobOutcome<Kind extends AnyResult = AnyResult> = { result: Kind } | { result?: undefined; failure: string };

export type JobEnd<Kind extends AnyResult = AnyResult> = Destination & JobOutcome<Kind>;

const FEDERATION_AUDIENCE = 'https://api.anthropic.com';
const FEDERATION_ADVICE = 'Federation needs the permission "id-token: write".';
const KEY_ADVICE = 'Give the input anthropic-api-key a secret, or tolerate "no-model" to gate on the suite alone.';
const WIND_DOWN_MS = 3000;

/** Opens the checkout, finds the revisions and reads the settings. A failure is a value, so that it can be reported. */
export async function openCheckout(job: Job, locate: Locate): Promise<Opening> {
  // The runner removes this folder when the job ends, so that later steps can still read it.
  const out = await mkdtemp(join(job.env.RUNNER_TEMP || tmpdir(), 'refuter-job-'));
  const caller = invocationOf(job, out);
  const read = async (): Promise<Target> => {
    resolveSettings(caller.given, job.env);
    const repository = await openRepository(job);
    return readTarget(caller, repository, await locate(repository));
  };
  try {
    const request = await withGrace(read(), job.signal, WIND_DOWN_MS);
    return { out, id: request.settings.id, shard: request.settings.shard, caller, request };
  } catch (error) {
    return { out, id: givenId(job.inputs), failure: job.secrets.redact(messageOf(error)) };
  }
}

/** Does the work on what was opened. It never throws, so that the caller can always report. */
export async function runInJob<Kind extends AnyResult>(
  job: Job,
  opening: Opening,
  work: (caller: Caller, target: Target) => Promise<Kind>,
): Promise<JobEnd<Kind>> {
  if (!opening.request) return opening;
  const { caller, request, ...destination } = opening;
  try {
    const result = prepareSandbox(job, request.settings).then(() => work(caller, request));
    return { ...destination, result: await withGrace(result, job.signal, WIND_DOWN_MS) };
  } catch (error) {
    return { ...destination, failure: job.secrets.redact(messageOf(error)) };
  }
}

export async function openRepository({ workspace, scratch, env, links, token }: Job): Promise<Repository> {
  const repository = await Repository.open(workspace, scratch, env);
  // A sparse or filtered checkout fetches files as they are read, and may have been left no credentials.
  if (token) repository.authorize(links.repositoryUrl, token);
  return repository;
}

/** The `id` input, for when the settings cannot be read. */
export function givenId(inputs: Inputs): string | undefined {
  return SETTINGS.id.schema.safeParse(inputs.id).data;
}

function invocationOf(job: Job, out: string): Caller {
  const { env, inputs, log, secrets, signal } = job;
  return {
    cwd: job.workspace,
    given: { ...inputs, allowReset: true },
    env,
    secrets,
    out,
    signal,
    cache: workflowCache(job),
    agentOptions: {
      identityToken: env.ACTIONS_ID_TOKEN_REQUEST_URL ? () => getIDToken(FEDERATION_AUDIENCE) : undefined,
      noModelAdvice: inputs.anthropicFederationRuleId ? FEDERATION_ADVICE : KEY_ADVICE,
    },
    onProgress: ({ source, text }) => log.info(`${source}: ${text}`.replaceAll('\n', ' ')),
  };
}

/** Installs bubblewrap on a hosted runner, which is thrown away after the job. A self-hosted one is left as it is. */
async function prepareSandbox({ env, log }: Job, { sandbox, mode }: Settings): Promise<void> {
  if (env.RUNNER_ENVIRONMENT !== 'github-hosted' || sandbox === 'none' || mode === 'merge') return;
  const { ensureSandbox } = await import('../sandbox/install.ts');
  await log.attempt('install the sandbox', () => ensureSandbox(env, (line) => log.info(line)));
}
