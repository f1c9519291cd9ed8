import { getInput } from '@actions/core';
import { UsageError } from '../core/errors.ts';
import type { Secrets } from '../core/secrets.ts';
import { keysFor, nameOf } from '../core/settings/schema.ts';
import type { Environment, SettingKey } from '../core/settings/settings.ts';
import type { Links } from '../report/links.ts';
import { cancellation } from './cancellation.ts';
import { type Client, connect } from './client.ts';
import { Identity } from './identity.ts';
import type { Log } from './log.ts';

export type Inputs = Partial<Record<SettingKey, string>>;

/** What the runner gives one run of the action. */
export interface Job {
  env: Environment;
  inputs: Inputs;
  secrets: Secrets;
  log: Log;
  /** OWNER/NAME. */
  repository: string;
  token: string | undefined;
  client: Client;
  identity: Identity;
  links: Links & { repositoryUrl: string };
  workspace: string;
  /** A private folder, which is removed when the action ends. */
  scratch: string;
  signal: AbortSignal;
}

/** The part of a job that it takes to post on GitHub, and to recognise its own posts. */
export type Poster = Pick<Job, 'client' | 'identity' | 'log' | 'secrets'>;

/** The runner passes an input that was not given as an empty string, so those are left out. */
export function readInputs(): Inputs {
  const inputs = keysFor('input').map((key) => [key, getInput(nameOf(key))]);
  return Object.fromEntries(inputs.filter(([, value]) => value));
}

export async function openJob(given: Pick<Job, 'env' | 'inputs' | 'secrets' | 'log' | 'scratch'>): Promise<Job> {
  const { env, inputs, log } = given;
  const repository = env.GITHUB_REPOSITORY ?? '';
  const [owner, repo] = repository.split('/');
  if (!owner || !repo) throw new UsageError('GITHUB_REPOSITORY must be OWNER/NAME, as the runner sets it.');

  const signal = cancellation();
  const token = inputs.githubToken ?? env.GITHUB_TOKEN;
  const client = await connect({ repo: { owner, repo }, token, baseUrl: env.GITHUB_API_URL, log, signal });
  const repositoryUrl = `${env.GITHUB_SERVER_URL || 'https://github.com'}/${repository}`;
  const links = { repositoryUrl, runUrl: env.GITHUB_RUN_ID && `${repositoryUrl}/actions/runs/${env.GITHUB_RUN_ID}` };
  const workspace = env.GITHUB_WORKSPACE || process.cwd();
  return { ...given, repository, token, client, identity: new Identity(client), links, workspace, signal };
}
