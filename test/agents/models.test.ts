import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chooseModel, costOf, MODELS } from '../../src/agents/model/models.ts';
import { call, say } from '../stand-ins/model.ts';
import { byAgent, inTurn, setUpInFolder } from './harness.ts';

const choose = (name, provider = 'anthropic', env = {}) => chooseModel(name, provider, env);

test.each([
  ['call', 'file', 'variable', 'call'],
  [undefined, 'file', 'variable', 'file'],
  [undefined, undefined, 'variable', 'variable'],
  [undefined, undefined, undefined, 'main'],
  [undefined, 'inherit', 'variable', 'main'],
])(
  "with the call's model %s, the file's %s and the variable %s, a child runs on %s",
  async (fromCall, fromFile, variable, model) => {
    const script = byAgent({
      solo: inTurn(call('Agent', { subagent_type: 'child', prompt: 'Go.', model: fromCall }), say('Done.')),
      child: () => say('Done.'),
    });
    const { runtime, requestsOf } = await setUpInFolder(script, {
      agents: { solo: { model: 'opus' }, child: { model: fromFile } },
      settings: { model: 'main' },
      env: { CLAUDE_CODE_SUBAGENT_MODEL: variable },
    });
    await runtime.run('solo', 'Go.');
    expect(requestsOf('child')[0].body.model).toBe(model);
  },
);

test('with a full id as the model, the built-in agents request no other', async () => {
  const { runtime } = await setUpInFolder(() => say('Done.'), {
    settings: { model: 'only-this' },
    standIn: { models: ['only-this'] },
  });
  for (const name of ['adversarial-verifier', 'challenger', 'test-runner', 'Explore']) {
    expect(await runtime.run(name, 'Go.')).toHaveProperty('report');
  }
});

test.each([
  ['opus', ['thinking', 'output_config'], false],
  ['claude-haiku-4-5-20251001', [], false],
  ['claude-opus-4-6', [], false],
  ['qwen2.5-coder', [], true],
])('%s is sent %j beyond the plain request, and its cost is an estimate: %s', async (model, extras, estimated) => {
  const agents = { solo: { model, effort: 'xhigh', experimental: { cacheTtl: '1h' } } };
  const { runtime, requests } = await setUpInFolder(() => say('Done.'), { agents });
  await runtime.run('solo', 'Go.');
  const { body } = requests[0];
  expect(Object.keys(body).sort()).toEqual(
    ['model', 'max_tokens', 'system', 'tools', 'messages', 'stream', ...extras].sort(),
  );
  expect(body.output_config?.effort).toBe(extras.length > 0 ? 'xhigh' : undefined);
  expect(body.system[0].cache_control.ttl).toBe('1h');
  expect(runtime.usage()[0].costEstimated).toBe(estimated);
});

test.each([
  [['Opus[1m]'], 'claude-opus-5-6', true],
  [['best'], 'claude-fable-5-2', true],
  [['claude-sonnet-5-5[1m]', 'bedrock'], 'global.anthropic.claude-sonnet-5-5', true],
  [['eu.anthropic.claude-haiku-4-5-20251001-v1:0', 'bedrock'], 'eu.anthropic.claude-haiku-4-5-20251001-v1:0', true],
  [['haiku', 'foundry', { ANTHROPIC_DEFAULT_HAIKU_MODEL: 'our-deployment' }], 'our-deployment', false],
  [['claude-sonnet-5-60'], 'claude-sonnet-5-60', false],
  [['constructor'], 'constructor', false],
])('%j is %s, with a known price: %s', (asked, id, known) => {
  expect(choose(...asked)).toMatchObject({ id, known });
});

test.each([
  ['sonnet', { input_tokens: 1e6, output_tokens: 1e5 }, undefined, 3],
  ['sonnet', { cache_creation_input_tokens: 1e6, cache_read_input_tokens: 1e6 }, undefined, 2.6],
  ['sonnet', { cache_creation_input_tokens: 1e6 }, '1h', 4],
  ['haiku', { input_tokens: 100_000 }, undefined, 0.01],
  ['haiku', { input_tokens: 200_000 }, undefined, 0.1],
  ['unheard-of', { input_tokens: 1e6, output_tokens: 1e6 }, undefined, 60],
  ['us.anthropic.claude-sonnet-5-6', { input_tokens: 1e6 }, undefined, 2.2],
  ['global.anthropic.claude-sonnet-5-6', { input_tokens: 1e6 }, undefined, 2],
  ['sonnet', { input_tokens: 1e6, inference_geo: 'us' }, undefined, 2.2],
  ['sonnet', { input_tokens: null, output_tokens: -5 }, undefined, 0],
])('%s with %j and the cache time %s costs $%d', (name, usage, ttl, usd) => {
  expect(costOf(usage, choose(name), ttl)).toBeCloseTo(usd, 9);
});

test('the manual has the same prices', () => {
  const manual = readFileSync(new URL('../../docs/models.md', import.meta.url), 'utf8');
  for (const { id } of ['fable', 'opus', 'sonnet', 'haiku'].map((alias) => choose(alias))) {
    const { input, output, cacheRead } = MODELS[id];
    expect(manual).toContain(`| \`${id}\` | ${input} | ${output} | ${cacheRead} |`);
  }
});

test('the table has every model that the SDK names', () => {
  const types = readFileSync(
    new URL('../../node_modules/@anthropic-ai/sdk/resources/messages/messages.d.ts', import.meta.url),
    'utf8',
  );
  const named = types.match(/export type Model =[^;]+/)[0].match(/claude-[\w-]+/g);
  expect(named).toContain(choose('sonnet').id);
  expect(named.filter((id) => !choose(id).known)).toEqual([]);
});

test.each([
  ['claude-opus-4-6', 1_000_000],
  ['claude-sonnet-4-6', 1_000_000],
  ['claude-opus-4-5', 200_000],
])('%s has a window of %i', (id, window) => expect(choose(id).window).toBe(window));

test.each([
  ['vertex', { CLOUD_ML_REGION: 'europe-west1' }, 2.2],
  ['vertex', {}, 2],
  ['bedrock', { AWS_REGION: 'eu-west-1' }, 2],
  ['bedrock', { AWS_REGION: 'us-gov-west-1' }, 2.2],
])("on %s with %j, a million of sonnet's input tokens cost $%d", (provider, env, usd) => {
  expect(costOf({ input_tokens: 1e6 }, choose('sonnet', provider, env))).toBeCloseTo(usd, 9);
});
