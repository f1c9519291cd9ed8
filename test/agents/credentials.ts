import { bedrockDoor, federationDoor, foundryDoor, vertexDoor, workspaceDoor } from '../stand-ins/model-doors.ts';

export const IDENTITY = 'dummy.identity.token';
export const federation = federationDoor({
  assertion: IDENTITY,
  federation_rule_id: 'fdrl_1',
  organization_id: 'org-1',
  workspace_id: 'wrkspc_1',
});
export const federated = {
  ANTHROPIC_FEDERATION_RULE_ID: 'fdrl_1',
  ANTHROPIC_ORGANIZATION_ID: 'org-1',
  ANTHROPIC_WORKSPACE_ID: 'wrkspc_1',
};

/** Each way in, given the stand-in's address and the secret to use. */
export const WAYS = {
  federation: {
    door: federation,
    env: (_, secret, key) => ({ ...federated, ANTHROPIC_IDENTITY_TOKEN: secret === key ? IDENTITY : secret }),
  },
  'an API key': { env: (_, secret) => ({ ANTHROPIC_API_KEY: secret }) },
  'a key that spans workspaces': {
    door: workspaceDoor('wrkspc_2'),
    env: (_, secret) => ({ ANTHROPIC_API_KEY: secret, ANTHROPIC_WORKSPACE_ID: 'wrkspc_2' }),
  },
  'a gateway token, at an address that ends in /v1': {
    env: (url, secret) => ({ ANTHROPIC_AUTH_TOKEN: secret, ANTHROPIC_BASE_URL: `${url}/v1/` }),
  },
  'a Bedrock API key': {
    provider: 'bedrock',
    door: bedrockDoor,
    env: (url, secret) => ({ ANTHROPIC_BEDROCK_BASE_URL: url, AWS_BEARER_TOKEN_BEDROCK: secret }),
  },
  'AWS keys': {
    provider: 'bedrock',
    door: bedrockDoor,
    env: (url, secret) => ({
      ANTHROPIC_BEDROCK_BASE_URL: url,
      AWS_ACCESS_KEY_ID: 'DUMMYKEYID',
      AWS_SECRET_ACCESS_KEY: secret,
      AWS_SESSION_TOKEN: 'dummy-session',
    }),
  },
  'a Vertex token': {
    provider: 'vertex',
    door: vertexDoor,
    env: (url, secret) => ({
      ANTHROPIC_VERTEX_BASE_URL: url,
      ANTHROPIC_VERTEX_PROJECT_ID: 'dummy',
      CLOUDSDK_AUTH_ACCESS_TOKEN: secret,
    }),
  },
  'a Foundry key': {
    provider: 'foundry',
    door: foundryDoor,
    env: (url, secret) => ({ ANTHROPIC_FOUNDRY_BASE_URL: `${url}/anthropic`, ANTHROPIC_FOUNDRY_API_KEY: secret }),
  },
  'an Entra token': {
    provider: 'foundry',
    door: foundryDoor,
    env: (url, secret) => ({ ANTHROPIC_FOUNDRY_BASE_URL: `${url}/anthropic`, ANTHROPIC_FOUNDRY_AUTH_TOKEN: secret }),
  },
};
