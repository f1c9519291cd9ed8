import { describe, expect, onTestFinished, test } from 'vitest';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { Secrets } from '../../src/settings/secrets.ts';
import { connectModel } from '../../src/subagent/model/connect.ts';
import { call, say, startModel } from '../stand-ins/model.ts';
import { bedrockDoor, federationDoor, foundryDoor, vertexDoor } from '../stand-ins/model-doors.ts';
import { refuterJson } from '../support/command-line.ts';
import { CLAMP, QUOTE, sampleChange } from '../support/sample-project.ts';
import { inTurn, nameOf, setUp } from './harness.ts';

const IDENTITY = 'dummy.identity.token';
const federation = federationDoor({
  assertion: IDENTITY,
  federation_rule_id: 'fdrl_1',
  organization_id: 'org-1',
  workspace_id: 'wrkspc_1',
});
const federated = {
  ANTHROPIC_FEDERATION_RULE_ID: 'fdrl_1',
  ANTHROPIC_ORGANIZATION_ID: 'org-1',
  ANTHROPIC_WORKSPACE_ID: 'wrkspc_1',
};

/** Each way in, given the stand-in's address and the secret to use. */
const WAYS = {
  federation: {
    door: federation,
    env: (_, secret, key) => ({ ...federated, ANTHROPIC_IDENTITY_TOKEN: secret === key ? IDENTITY : secret }),
  },
  'an API key': { env: (_, secret) => ({ ANTHROPIC_API_KEY: secret }) },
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

function everyStage({ tools, index }) {
  if (tools.includes('TestSummary'))
    return call('TestSummary', { failures: [{ name: 'caps at the top', message: 'got 12' }] });
  if (tools.includes('Ruling')) return call('Ruling', { upheld: true, reason: 'Callers pass large values.' });
  const content = "import { clamp } from './src/clamp.js';\nprocess.exit(clamp(12, 1, 9) === 9 ? 0 : 1);";
  if (index === 0) return call('Probe', { files: [{ path: 'probe.js', content }], command: 'node probe.js' });
  return call('Verdict', { verdict: 'REFUTED', summary: 'It no longer caps.', evidence: [QUOTE], probe: 'probe-1' });
}

describe.each(Object.entries(WAYS))('%s', (_, { provider = 'anthropic', door, env }) => {
  const options = (secret) => ({
    standIn: { door },
    settings: { provider },
    env: ({ url, key }) => ({ ANTHROPIC_API_KEY: '', ...env(url, secret ?? key, key) }),
  });

  test('serves every agent, at a known price', async () => {
    const parent = inTurn(call('Agent', { subagent_type: 'test-runner', prompt: 'Look.' }), say('Done.'));
    const { runtime, requests } = await setUp((turn) => (nameOf(turn) ? parent(turn) : say('Seen.')), options());
    expect((await runtime.run('solo', 'Go.')).report.text).toBe('Done.');
    const prefix = provider === 'bedrock' ? 'global.anthropic.claude-' : 'claude-';
    expect(requests.map(({ body }) => body.model)).toEqual(
      ['sonnet-5-6', 'haiku-5-5', 'sonnet-5-6'].map((name) => prefix + name),
    );
    expect(runtime.usage().map(({ costEstimated }) => costEstimated)).toEqual([false, false]);
  });

  test('serves every stage of the built command, and stays out of its output', async () => {
    const model = await startModel(everyStage, { door });
    onTestFinished(model.close);
    const { root, base, head } = sampleChange({ 'src/clamp.js': CLAMP.broken });
    const { result, stdout, stderr } = await refuterJson(
      ['verify', '--base', base, '--head', head, '--provider', provider],
      {
        cwd: root,
        env: { ANTHROPIC_BASE_URL: model.url, ...env(model.url, model.key, model.key) },
      },
    );
    expect(result).toMatchObject({ verdict: 'REFUTED', problems: [] });
    expect(result.agents.map(({ name }) => name).sort()).toEqual(['adversarial-verifier', 'challenger', 'test-runner']);
    expect(model.refused).toEqual([]);
    expect(stdout + stderr).not.toContain(model.key);
  });

  test('that is wrong fails once, and says what to check', async () => {
    const { runtime, model } = await setUp(say, { ...options('the-wrong-secret'), expectRefusals: true });
    expect((await runtime.run('solo', 'Go.')).problem).toEqual({
      reason: 'model-error',
      message: expect.stringMatching(/40[13].*(credentials|federation settings)/),
    });
    expect(model.refused).toHaveLength(1);
  });
});

test('a key goes to a custom address in both headers', async () => {
  const { runtime, requests, model } = await setUp(() => say('Done.'));
  await runtime.run('solo', 'Go.');
  expect(requests[0]).toMatchObject({
    path: '/v1/messages',
    headers: { authorization: `Bearer ${model.key}`, 'x-api-key': model.key },
  });
});

describe('federation', () => {
  const options = { standIn: { door: federation }, env: { ANTHROPIC_API_KEY: '', ...federated } };

  test('trades an identity token once for many requests, and keeps both tokens secret', async () => {
    let asked = 0;
    const identityToken = async () => ++asked && IDENTITY;
    const { runtime, secrets, model } = await setUp(inTurn(call('Glob', { pattern: '*' }), say('Done.')), {
      ...options,
      identityToken,
    });
    expect(await runtime.run('solo', 'Go.')).toHaveProperty('report');
    expect(asked).toBe(1);
    expect(secrets.redact(`${IDENTITY} ${model.key}`)).toBe('*** ***');
  });

  test.each([
    ['no rule matches', async () => 'another.identity.token', /401.*federation settings/],
    [
      'the job may not have a token',
      () => Promise.reject(new Error('Unable to get a token')),
      /Unable to get.*id-token: write/,
    ],
  ])('fails at once when %s', async (_, identityToken, message) => {
    const { runtime, progress } = await setUp(say, { ...options, identityToken, expectRefusals: true });
    expect((await runtime.run('solo', 'Go.')).problem.message).toMatch(message);
    expect(progress).toEqual([]);
  });
});

describe('before any request', () => {
  const connect = (env, given = {}) =>
    connectModel({ settings: resolveSettings(given, env), env, secrets: new Secrets() });

  test.each([
    [{}],
    [{ ANTHROPIC_API_KEY: ' ', ANTHROPIC_BASE_URL: 'http://127.0.0.1:9' }],
    [{ ANTHROPIC_PROFILE: 'default' }],
    [federated],
    [{ ANTHROPIC_API_KEY: 'dummy-key' }, { provider: 'foundry' }],
  ])('%j gives no model', async (env, given) => {
    expect(await connect(env, given)).toBeNull();
  });

  test.each([
    [{ ANTHROPIC_FEDERATION_RULE_ID: 'fdrl_1', ANTHROPIC_IDENTITY_TOKEN: IDENTITY }, {}, /anthropic-organization-id/],
    [{ CLOUDSDK_AUTH_ACCESS_TOKEN: 'dummy-token' }, { provider: 'vertex' }, /ANTHROPIC_VERTEX_PROJECT_ID/],
    [{ ANTHROPIC_FOUNDRY_API_KEY: 'dummy-key' }, { provider: 'foundry' }, /ANTHROPIC_FOUNDRY_RESOURCE/],
    [{ ANTHROPIC_API_KEY: 'dummy\nkey' }, {}, /API key/],
    [{ ANTHROPIC_API_KEY: '“dummy-key”' }, {}, /API key/],
  ])('%j is refused', async (env, given, message) => {
    await expect(connect(env, given)).rejects.toThrow(message);
  });
});
