import { describe, expect, onTestFinished, test } from 'vitest';
import { connectModel } from '../../src/agents/model/connect.ts';
import { Secrets } from '../../src/core/secrets.ts';
import { resolveSettings } from '../../src/core/settings/resolve.ts';
import { call, say, startModel } from '../stand-ins/model.ts';
import { workspaceDoor } from '../stand-ins/model-doors.ts';
import { refuterJson } from '../support/command-line.ts';
import { CLAMP, sampleChange } from '../support/sample-project.ts';
import { confirm, NO_SUITE, refute, SHELL_SUITE } from '../support/scripted.ts';
import { federated, federation, IDENTITY, WAYS } from './credentials.ts';
import { inTurn, nameOf, setUpInFolder } from './harness.ts';

function everyStage({ tools, index }) {
  if (tools.includes('TestSummary'))
    return call('TestSummary', { failures: [{ name: 'caps at the top', message: 'got 12' }] });
  if (tools.includes('Ruling')) return call('Ruling', { upheld: true, reason: 'Callers pass large values.' });
  if (index === 0) return call('Probe', { command: 'grep -q Math.min src/clamp.js' });
  return refute({ summary: 'It no longer caps.' });
}

async function verifyThrough({ provider = 'anthropic', door, env }, script, source, flags) {
  const model = await startModel(script, { door });
  onTestFinished(model.close);
  const { root, base, head } = sampleChange({ 'src/clamp.js': source });
  const run = await refuterJson(['verify', '--base', base, '--head', head, '--provider', provider, ...flags], {
    cwd: root,
    env: { ANTHROPIC_BASE_URL: model.url, ...env(model.url, model.key, model.key) },
  });
  expect(model.refused).toEqual([]);
  expect(run.stdout + run.stderr).not.toContain(model.key);
  return run;
}

test('a token that has to be obtained serves every stage of the built command', async () => {
  const { result } = await verifyThrough(WAYS.federation, everyStage, CLAMP.broken, SHELL_SUITE);
  expect(result).toMatchObject({ verdict: 'REFUTED', problems: [] });
  expect(result.agents.map(({ name }) => name).sort()).toEqual(['adversarial-verifier', 'challenger', 'test-runner']);
});

// One way for each client and signer that the bundle loads. The test above has Anthropic's own.
test.each(['a Bedrock API key', 'AWS keys', 'a Vertex token', 'a Foundry key'])(
  '%s serves the built command, and stays out of its output',
  async (way) => {
    const { result } = await verifyThrough(WAYS[way], () => confirm(), CLAMP.sound, NO_SUITE);
    expect(result).toMatchObject({ verdict: 'CONFIRMED', problems: [] });
  },
);

describe.each(Object.entries(WAYS))('%s', (_, { provider = 'anthropic', door, env }) => {
  const options = (secret) => ({
    standIn: { door },
    settings: { provider },
    env: ({ url, key }) => ({ ANTHROPIC_API_KEY: '', ...env(url, secret ?? key, key) }),
  });

  test('serves every agent, at a known price, and is kept secret', async () => {
    const parent = inTurn(call('Agent', { subagent_type: 'test-runner', prompt: 'Look.' }), say('Done.'));
    const { runtime, requests, secrets, model } = await setUpInFolder(
      (turn) => (nameOf(turn) ? parent(turn) : say('Seen.')),
      options(),
    );
    expect((await runtime.run('solo', 'Go.')).report.text).toBe('Done.');
    const prefix = provider === 'bedrock' ? 'global.anthropic.claude-' : 'claude-';
    expect(requests.map(({ body }) => body.model)).toEqual(
      ['sonnet-5-6', 'haiku-5-5', 'sonnet-5-6'].map((name) => prefix + name),
    );
    expect(runtime.usage().map(({ costEstimated }) => costEstimated)).toEqual([false, false]);
    expect(secrets.redact(model.key)).toBe('***');
  });

  test('that is wrong fails once, and says what to check', async () => {
    const { runtime, model } = await setUpInFolder(say, { ...options('the-wrong-secret'), expectRefusals: true });
    expect((await runtime.run('solo', 'Go.')).problem).toEqual({
      reason: 'model-error',
      message: expect.stringMatching(/40[13].*(credentials|federation settings)/),
    });
    expect(model.refused).toHaveLength(1);
  });
});

test('a key goes to a custom address in both headers', async () => {
  const { runtime, requests, model } = await setUpInFolder(() => say('Done.'));
  await runtime.run('solo', 'Go.');
  expect(requests[0]).toMatchObject({
    path: '/v1/messages',
    headers: { authorization: `Bearer ${model.key}`, 'x-api-key': model.key },
  });
});

test('a key that spans workspaces, given none, names the setting', async () => {
  const { runtime } = await setUpInFolder(say, { standIn: { door: workspaceDoor('wrkspc_2') }, expectRefusals: true });
  expect((await runtime.run('solo', 'Go.')).problem.message).toContain('Set anthropic-workspace-id');
});

test.each([
  ['a Bedrock API key', 'claude-opus-4-6', {}, 'global.anthropic.claude-opus-4-6-v1'],
  ['a Bedrock API key', 'claude-sonnet-4-6', {}, 'global.anthropic.claude-sonnet-4-6'],
  ['a Bedrock API key', 'claude-haiku-4-5', {}, 'global.anthropic.claude-haiku-4-5-20251001-v1:0'],
  ['a Bedrock API key', 'claude-opus-4-5-20251101', {}, 'global.anthropic.claude-opus-4-5-20251101-v1:0'],
  ['AWS keys', 'sonnet', { AWS_REGION: 'us-gov-west-1' }, 'us-gov.anthropic.claude-sonnet-5-6'],
  ['a Vertex token', 'claude-haiku-4-5-20251001', {}, 'claude-haiku-4-5@20251001'],
  ['a Vertex token', 'claude-opus-4-5', {}, 'claude-opus-4-5@20251101'],
  ['a Vertex token', 'claude-opus-4-5@20251101', {}, 'claude-opus-4-5@20251101'],
])('with %s, %s under %j is served as %s', async (way, model, region, id) => {
  const { provider, door, env } = WAYS[way];
  const { runtime, requests } = await setUpInFolder(() => say('Done.'), {
    standIn: { door },
    settings: { provider, model },
    env: ({ url, key }) => ({ ...env(url, key), ...region }),
  });
  expect(await runtime.run('solo', 'Go.')).toHaveProperty('report');
  expect(requests[0].body.model).toBe(id);
});

describe('federation', () => {
  const options = { standIn: { door: federation }, env: { ANTHROPIC_API_KEY: '', ...federated } };

  test('trades an identity token once for many requests, and keeps both tokens secret', async () => {
    let asked = 0;
    const identityToken = async () => ++asked && IDENTITY;
    const { runtime, secrets, model } = await setUpInFolder(inTurn(call('Glob', { pattern: '*' }), say('Done.')), {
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
    const { runtime, progress } = await setUpInFolder(say, { ...options, identityToken, expectRefusals: true });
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
    [{ ANTHROPIC_API_KEY: 'dummy-key', HTTPS_PROXY: 'socks5://127.0.0.1:9' }, {}, /HTTPS_PROXY is not the address/],
    [{ ANTHROPIC_API_KEY: 'dummy\nkey' }, {}, /API key/],
    [{ ANTHROPIC_API_KEY: '“dummy-key”' }, {}, /API key/],
  ])('%j is refused', async (env, given, message) => {
    await expect(connect(env, given)).rejects.toThrow(message);
  });
});
