import type { Caller } from '../verify/run/caller.ts';
import type { Target } from '../verify/run/target.ts';
import type { PullRequest } from './event.ts';
import type { Job } from './job.ts';

const ASK_A_WRITER = 'Someone with write access can comment "/refuter verify" for the full run.';
const FORK_ADVICE = `A pull request from a fork gets no secrets. ${ASK_A_WRITER}`;
const DEPENDABOT_ADVICE = `Dependabot's runs get only Dependabot secrets, so add the key to those too. ${ASK_A_WRITER}`;

const CREDENTIAL_VARIABLES = [
  'ACTIONS_ID_TOKEN_REQUEST_URL',
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'ANTHROPIC_FOUNDRY_API_KEY',
  'AWS_BEARER_TOKEN_BEDROCK',
  'AWS_SECRET_ACCESS_KEY',
  'GOOGLE_APPLICATION_CREDENTIALS',
];

/** Tells the run whether the change is a fork's, whether secrets are at stake, and what to advise if it has no key. */
export function withTrust(
  caller: Caller,
  target: Target,
  { env, inputs, repository }: Pick<Job, 'env' | 'inputs' | 'repository'>,
  pull: PullRequest,
  privileged: boolean,
): [Caller, Target] {
  if (!isFromFork(pull, repository)) {
    const byDependabot = [pull.user?.login, env.GITHUB_ACTOR].includes('dependabot[bot]');
    return [byDependabot ? withAdvice(caller, DEPENDABOT_ADVICE) : caller, target];
  }
  if (privileged) return [caller, { ...target, fork: { runHasSecrets: true } }];
  // A private repository can choose to send its secrets to forks.
  const credentials = [inputs.anthropicApiKey, ...CREDENTIAL_VARIABLES.map((name) => env[name])];
  return [withAdvice(caller, FORK_ADVICE), { ...target, fork: { runHasSecrets: credentials.some(Boolean) } }];
}

export function isFromFork(pull: PullRequest, repository: string): boolean {
  return pull.head.repo?.full_name.toLowerCase() !== repository.toLowerCase();
}

function withAdvice(caller: Caller, noModelAdvice: string): Caller {
  return { ...caller, agentOptions: { ...caller.agentOptions, noModelAdvice } };
}
