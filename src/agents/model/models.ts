import type { Usage } from '@anthropic-ai/sdk/resources/messages';
import type { Environment, Settings } from '../../core/settings/settings.ts';

/** Prices are US dollars for a million tokens. */
interface Traits {
  alias?: string;
  input: number;
  output: number;
  cacheRead: number;
  /** In tokens. */
  window: number;
  /** It takes adaptive thinking with a summary. */
  thinks: boolean;
  efforts: readonly Effort[];
  /** A longer prompt multiplies every price. */
  surcharge?: { above: number; times: number };
  /** What a cloud adds to the names of the models before 4.7. */
  suffixes?: { bedrock: string; vertex: string };
}

export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const;
export type Effort = (typeof EFFORTS)[number];
export type CacheTtl = '5m' | '1h';

const CURRENT = { window: 1_000_000, thinks: true, efforts: EFFORTS };
const V4_6 = { window: 1_000_000, thinks: false, efforts: ['low', 'medium', 'high', 'max'] } as const;
const BASIC = { window: 200_000, thinks: false, efforts: [] };

const dated = (date: string): Traits['suffixes'] => ({ bedrock: `-${date}-v1:0`, vertex: `@${date}` });

// biome-ignore format: a table
export const MODELS: Record<string, Traits> = {
  'claude-fable-5-2':  { input: 8,   output: 40,  cacheRead: 0.2,  ...CURRENT, alias: 'fable' },
  'claude-opus-5-6':   { input: 4,   output: 20,  cacheRead: 0.2,  ...CURRENT, alias: 'opus' },
  'claude-sonnet-5-6': { input: 2,   output: 10,  cacheRead: 0.1,  ...CURRENT, alias: 'sonnet' },
  'claude-haiku-5-5':  { input: 0.1, output: 0.5, cacheRead: 0.01, ...CURRENT, alias: 'haiku', surcharge: { above: 100_000, times: 5 } },
  'claude-mythos-5-2': { input: 8,   output: 40,  cacheRead: 0.2,  ...CURRENT },
  'claude-mythos-5-1': { input: 10,  output: 50,  cacheRead: 0.25, ...CURRENT },
  'claude-mythos-5':   { input: 10,  output: 50,  cacheRead: 1,    ...CURRENT },
  'claude-fable-5-1':  { input: 10,  output: 50,  cacheRead: 0.25, ...CURRENT },
  'claude-fable-5':    { input: 10,  output: 50,  cacheRead: 1,    ...CURRENT },
  'claude-opus-5-5':   { input: 4,   output: 20,  cacheRead: 0.2,  ...CURRENT },
  'claude-opus-5':     { input: 5,   output: 25,  cacheRead: 0.5,  ...CURRENT },
  'claude-opus-4-8':   { input: 5,   output: 25,  cacheRead: 0.5,  ...CURRENT },
  'claude-opus-4-7':   { input: 5,   output: 25,  cacheRead: 0.5,  ...CURRENT },
  'claude-opus-4-6':   { input: 5,   output: 25,  cacheRead: 0.5,  ...V4_6, suffixes: { bedrock: '-v1', vertex: '' } },
  'claude-opus-4-5':   { input: 5,   output: 25,  cacheRead: 0.5,  ...BASIC, suffixes: dated('20251101') },
  'claude-sonnet-5-5': { input: 2,   output: 10,  cacheRead: 0.1,  ...CURRENT },
  'claude-sonnet-5':   { input: 2,   output: 10,  cacheRead: 0.2,  ...CURRENT },
  'claude-sonnet-4-6': { input: 3,   output: 15,  cacheRead: 0.3,  ...V4_6, suffixes: { bedrock: '', vertex: '' } },
  'claude-haiku-4-5':  { input: 1,   output: 5,   cacheRead: 0.1,  ...BASIC, suffixes: dated('20251001') },
};

const REGIONAL_PREMIUM = 1.1;
const BEFORE_4_7 = /claude-(3|[a-z]+-4-([0-6]\b|\d{8}))/;

const OTHER_ALIASES = new Map([
  ['best', 'fable'],
  ['opusplan', 'opus'],
  ['default', 'sonnet'],
]);

export interface ModelChoice extends Traits {
  /** As the provider knows it. */
  id: string;
  /** False when the table lacks it, and its traits are a cautious guess. */
  known: boolean;
  /** It is served from one region or geography, which costs more than the global endpoint. */
  regional: boolean;
  /** Set where the provider refuses the SDK's own version of the API for this model. */
  apiVersion?: string;
}

export function isAlias(name: string): boolean {
  return idOfAlias(aliasIn(name)) !== undefined;
}

export function chooseModel(name: string, provider: Settings['provider'], env: Environment): ModelChoice {
  const alias = aliasIn(name);
  const pinned = isAlias(name) ? env[`ANTHROPIC_DEFAULT_${alias.toUpperCase()}_MODEL`] : undefined;
  const bare = (pinned || idOfAlias(alias) || name).replace(/\[1m\]$/i, '');
  // Providers put a region before the name, and a date or a version after it.
  const traits = MODELS[bare.match(/claude-[a-z]+-\d+(-\d\d?(?!\d))?/)?.[0] ?? ''];
  const id = providerId(bare, traits, provider, env);
  const regional = provider === 'vertex' ? vertexRegion(env) !== 'global' : /(?<!global\.)anthropic\.claude-/.test(id);
  const apiVersion = provider === 'bedrock' && BEFORE_4_7.test(id) ? 'bedrock-2023-05-31' : undefined;
  return { ...(traits ?? unknownTraits()), id, known: traits !== undefined, regional, apiVersion };
}

export function awsRegion(env: Environment): string {
  return env.AWS_REGION || env.AWS_DEFAULT_REGION || 'us-east-1';
}

export function vertexRegion(env: Environment): string {
  return env.CLOUD_ML_REGION || 'global';
}

/** Turns Anthropic's id into the cloud's. One that is already in the cloud's form stays as it is. */
function providerId(id: string, traits: Traits | undefined, provider: Settings['provider'], env: Environment): string {
  if (!id.startsWith('claude-') || (provider !== 'bedrock' && provider !== 'vertex')) return id;
  const [, name, date] = id.match(/^(claude-[a-z]+-\d+(?:-\d\d?)?)(?:-(\d{8}))?$/) ?? [];
  const suffixes = date ? dated(date) : traits?.suffixes;
  const versioned = name ? name + (suffixes?.[provider] ?? '') : id;
  if (provider === 'vertex') return versioned;
  return `${awsRegion(env).startsWith('us-gov-') ? 'us-gov' : 'global'}.anthropic.${versioned}`;
}

/** The whole prompt, cached or not. */
export function promptTokens(usage: Usage): number {
  return count(usage.input_tokens) + count(usage.cache_creation_input_tokens) + count(usage.cache_read_input_tokens);
}

export function outputTokens(usage: Usage): number {
  return count(usage.output_tokens);
}

/** Near enough for code and prose, where no count from the model is at hand. */
export function roughTokens(content: unknown): number {
  return Math.ceil((typeof content === 'string' ? content : JSON.stringify(content)).length / 4);
}

export function costOf(usage: Usage, model: ModelChoice, cacheTtl?: CacheTtl): number {
  const written = count(usage.cache_creation_input_tokens) * (cacheTtl === '1h' ? 2 : 1.25);
  const millionths =
    (count(usage.input_tokens) + written) * model.input +
    count(usage.cache_read_input_tokens) * model.cacheRead +
    outputTokens(usage) * model.output;
  const times = model.surcharge && promptTokens(usage) > model.surcharge.above ? model.surcharge.times : 1;
  const premium = model.regional || usage.inference_geo === 'us' ? REGIONAL_PREMIUM : 1;
  return (millionths * times * premium) / 1e6;
}

/** Compatible servers leave counters out, and one NaN would switch the budget off. */
function count(tokens: number | null): number {
  return Math.max(0, Number(tokens) || 0);
}

function aliasIn(name: string): string {
  const bare = name.toLowerCase().replace(/\[1m\]$/, '');
  return OTHER_ALIASES.get(bare) ?? bare;
}

function idOfAlias(alias: string): string | undefined {
  return Object.keys(MODELS).find((id) => MODELS[id]?.alias === alias);
}

function unknownTraits(): Traits {
  const highest = (price: 'input' | 'output' | 'cacheRead') =>
    Math.max(...Object.values(MODELS).map((model) => model[price]));
  return { input: highest('input'), output: highest('output'), cacheRead: highest('cacheRead'), ...BASIC };
}
