import type { RunRequest } from '../verify/request.ts';
import type { PullRequest } from './event.ts';
import type { Job } from './job.ts';

const ASK_A_WRITER = 'Someone with write access can comment "/refuter verify" for the full run.';
const ADVICE = {
  fork: `A pull request from a fork gets no secrets, so only the suite ran. ${ASK_A_WRITER}`,
  dependabot: `Dependabot's runs get only Dependabot secrets, so add the key to those too. ${ASK_A_WRITER}`,
  other: 'Give the action the input anthropic-api-key from a secret, or a federation rule or a provider.',
};

/** Fits the request to who wrote the change and to what the run holds. */
export function withTrust(request: RunRequest, job: Job, pull: PullRequest, privileged: boolean): RunRequest {
  const { env, inputs } = job;
  const fork = pull.head.repo?.full_name.toLowerCase() !== job.repository.toLowerCase();
  const dependabot = [pull.user?.login, env.GITHUB_ACTOR].includes('dependabot[bot]');
  if (privileged || !(fork || dependabot)) return { ...request, untrusted: fork, noModelAdvice: ADVICE.other };

  // A private repository can choose to send its secrets to forks.
  const credentials = [inputs.anthropicApiKey, ...CREDENTIAL_VARIABLES.map((name) => env[name])];
  const restricted = {
    untrusted: fork && credentials.some(Boolean),
    noModelAdvice: ADVICE[fork ? 'fork' : 'dependabot'],
  };
  if (env.ACTIONS_ID_TOKEN_REQUEST_URL) return { ...request, ...restricted };

  // The federation rule is no secret and does reach such a run. With no OIDC token it is a missing key, not a fault.
  const settings = { ...inputs, anthropicFederationRuleId: undefined };
  return { ...request, ...restricted, settings, env: { ...env, ANTHROPIC_FEDERATION_RULE_ID: undefined } };
}

const CREDENTIAL_VARIABLES = [
  'ACTIONS_ID_TOKEN_REQUEST_URL',
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'ANTHROPIC_FOUNDRY_API_KEY',
  'AWS_BEARER_TOKEN_BEDROCK',
  'AWS_SECRET_ACCESS_KEY',
  'GOOGLE_APPLICATION_CREDENTIALS',
];
