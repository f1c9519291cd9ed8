import { readFile } from 'node:fs/promises';
import type { ClientOptions as VertexOptions } from '@anthropic-ai/vertex-sdk';
import { messageOf, UsageError } from '../../core/errors.ts';
import type { Secrets } from '../../core/secrets.ts';
import type { Environment, Settings } from '../../core/settings/settings.ts';
import type { MessagesClient } from './attempt.ts';
import type { Model } from './model.ts';
import { awsRegion, vertexRegion } from './models.ts';
import { proxyAwareFetch } from './proxy.ts';

interface ConnectOptions {
  settings: Settings;
  env: Environment;
  /** Gets every credential that is used or obtained. */
  secrets: Secrets;
  /** Gets a fresh OIDC token, for federation. */
  identityToken?: () => Promise<string>;
}

/** Each is given its credentials explicitly, and loads its SDK only once it has them. */
const PROVIDERS = { anthropic, bedrock, vertex, foundry };

/** Null when there are no credentials, and then no SDK is loaded. Throws `UsageError` when they are incomplete. */
export async function connectModel(options: ConnectOptions): Promise<Model | null> {
  const client = await PROVIDERS[options.settings.provider](options);
  if (!client) return null;
  const { modelOn } = await import('./attempt.ts');
  return modelOn(client);
}

/** Retries are ours, since the SDK's neither cover a stream that has begun nor know the deadline. */
async function clientOptions({ env, secrets }: ConnectOptions) {
  return { maxRetries: 0, logLevel: 'off', openTelemetry: false, fetch: await proxyAwareFetch(env, secrets) } as const;
}

async function anthropic(options: ConnectOptions): Promise<MessagesClient | null> {
  const { settings, secrets } = options;
  const baseURL = settings.baseUrl?.replace(/\/(v1\/?)?$/, '') ?? 'https://api.anthropic.com';
  const apiKey = settings.anthropicApiKey;
  const authToken = secret(options, 'ANTHROPIC_AUTH_TOKEN');
  secrets.add(apiKey);
  if (apiKey && /[^ -~]/.test(apiKey))
    throw new UsageError('The API key holds a line break or a character that is not ASCII. Copy it again.');
  const stored = (apiKey && { apiKey }) || (authToken && { authToken });
  const credential = stored || (await federation(options, baseURL));
  if (!credential) return null;
  const defaultHeaders = {
    // The SDK sends the key as a bearer token, and many gateways still look for the older header.
    'x-api-key': settings.baseUrl && apiKey,
    // A federated token is bound to its workspace by the exchange, and does not take this header.
    'anthropic-workspace-id': stored ? settings.anthropicWorkspaceId : undefined,
  };
  const { Anthropic } = await import('@anthropic-ai/sdk');
  return new Anthropic({ ...(await clientOptions(options)), baseURL, defaultHeaders, ...credential });
}

async function federation({ settings, env, secrets, identityToken }: ConnectOptions, baseURL: string) {
  const { anthropicFederationRuleId: federationRuleId, anthropicOrganizationId: organizationId } = settings;
  const identify = identityToken ?? identityFrom(env);
  if (!federationRuleId || !identify) return null;
  if (!organizationId)
    throw new UsageError('anthropic-federation-rule-id needs anthropic-organization-id. Set it too.');
  const { oidcFederationProvider } = await import('@anthropic-ai/sdk/lib/credentials/oidc-federation');
  const { WorkloadIdentityError } = await import('@anthropic-ai/sdk/lib/credentials/types');
  const send = await proxyAwareFetch(env, secrets);
  const exchange = oidcFederationProvider({
    federationRuleId,
    organizationId,
    serviceAccountId: settings.anthropicServiceAccountId,
    workspaceId: settings.anthropicWorkspaceId,
    baseURL,
    fetch: (url, init) => send(url, { ...init, signal: AbortSignal.timeout(30_000) }),
    async identityTokenProvider() {
      const token = await identify().catch((error) => {
        throw new WorkloadIdentityError(`No identity token: ${messageOf(error)}`, 401);
      });
      secrets.add(token);
      return token.trim();
    },
  });
  return {
    async credentials() {
      const access = await exchange();
      secrets.add(access.token);
      return access;
    },
  };
}

function identityFrom(env: Environment): (() => Promise<string>) | undefined {
  const { ANTHROPIC_IDENTITY_TOKEN_FILE: file, ANTHROPIC_IDENTITY_TOKEN: token } = env;
  if (file) return () => readFile(file, 'utf8');
  return token ? async () => token : undefined;
}

async function bedrock(options: ConnectOptions): Promise<MessagesClient> {
  const { settings, env } = options;
  const region = awsRegion(env);
  const baseURL =
    settings.baseUrl || env.ANTHROPIC_BEDROCK_BASE_URL || `https://bedrock-runtime.${region}.amazonaws.com`;
  const common = {
    ...(await clientOptions(options)),
    awsRegion: region,
    baseURL,
    apiKey: secret(options, 'AWS_BEARER_TOKEN_BEDROCK') ?? null,
  };
  const awsAccessKey = secret(options, 'AWS_ACCESS_KEY_ID');
  const awsSecretKey = secret(options, 'AWS_SECRET_ACCESS_KEY');
  const awsSessionToken = secret(options, 'AWS_SESSION_TOKEN');
  const { AnthropicBedrock } = await import('@anthropic-ai/bedrock-sdk');
  // With no key of either kind, AWS's own chain finds a profile or the machine's role.
  if (!awsAccessKey || !awsSecretKey) return new AnthropicBedrock(common);
  return new AnthropicBedrock({ ...common, awsAccessKey, awsSecretKey, awsSessionToken });
}

async function vertex(options: ConnectOptions): Promise<MessagesClient> {
  const { settings, env } = options;
  const projectId = env.ANTHROPIC_VERTEX_PROJECT_ID || env.GOOGLE_CLOUD_PROJECT;
  if (!projectId) throw new UsageError('provider: vertex needs a project. Set ANTHROPIC_VERTEX_PROJECT_ID.');
  const token = secret(options, 'CLOUDSDK_AUTH_ACCESS_TOKEN');
  // The SDK ignores its own `accessToken` option. With no token, Google's default credentials are used.
  const authClient = token && { getRequestHeaders: async () => new Headers({ authorization: `Bearer ${token}` }) };
  const { AnthropicVertex } = await import('@anthropic-ai/vertex-sdk');
  return new AnthropicVertex({
    ...(await clientOptions(options)),
    projectId,
    region: vertexRegion(env),
    baseURL: settings.baseUrl || env.ANTHROPIC_VERTEX_BASE_URL || null,
    authClient: (authClient || null) as VertexOptions['authClient'],
  });
}

async function foundry(options: ConnectOptions): Promise<MessagesClient | null> {
  const { settings, env } = options;
  const apiKey = secret(options, 'ANTHROPIC_FOUNDRY_API_KEY');
  const token = secret(options, 'ANTHROPIC_FOUNDRY_AUTH_TOKEN');
  const credential = apiKey ? { apiKey } : token && { apiKey: '', azureADTokenProvider: async () => token };
  if (!credential) return null;
  const baseURL = settings.baseUrl || env.ANTHROPIC_FOUNDRY_BASE_URL || null;
  const resource = baseURL ? null : env.ANTHROPIC_FOUNDRY_RESOURCE;
  if (!baseURL && !resource) throw new UsageError('provider: foundry needs ANTHROPIC_FOUNDRY_RESOURCE or base-url.');
  const { AnthropicFoundry } = await import('@anthropic-ai/foundry-sdk');
  return new AnthropicFoundry({ ...(await clientOptions(options)), baseURL, resource, ...credential });
}

function secret({ env, secrets }: ConnectOptions, variable: string): string | undefined {
  secrets.add(env[variable]);
  return env[variable]?.trim() || undefined;
}
