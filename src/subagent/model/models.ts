import type { Usage } from '@anthropic-ai/sdk/resources/messages';
import type { Environment, Settings } from '../../settings/settings.ts';

/** Prices are US dollars for a million tokens. */
interface Traits {
  alias?: string;
  input: number;
  output: number;
  cacheRead: number;
  /** In tokens. */
  window: number;
  /** The optional parameters that it takes. */
  takes: ('effort' | 'thinking')[];
  /** A longer prompt multiplies every price. */
  surcharge?: { above: number; times: number };
}

const CURRENT = { window: 1_000_000, takes: ['effort', 'thinking'] } satisfies Partial<Traits>;

// biome-ignore format: a table
export const MODELS: Record<string, Traits> = {
  'claude-fable-5-2':  { input: 8,   output: 40,  cacheRead: 0.2,  ...CURRENT, alias: 'fable' },
  'claude-opus-5-6':   { input: 4,   output: 20,  cacheRead: 0.2,  ...CURRENT, alias: 'opus' },
  'claude-sonnet-5-6': { input: 2,   output: 10,  cacheRead: 0.1,  ...CURRENT, alias: 'sonnet' },
  'claude-haiku-5-5':  { input: 0.1, output: 0.5, cacheRead: 0.01, ...CURRENT, alias: 'haiku', surcharge: { above: 100_000, times: 5 } },
  'claude-opus-5-5':   { input: 4,   output: 20,  cacheRead: 0.2,  ...CURRENT },
  'claude-sonnet-5-5': { input: 2,   output: 10,  cacheRead: 0.1,  ...CURRENT },
  'claude-opus-4-6':   { input: 5,   output: 25,  cacheRead: 0.5,  window: 200_000, takes: ['effort'] },
  'claude-sonnet-4-6': { input: 3,   output: 15,  cacheRead: 0.3,  window: 200_000, takes: ['effort'] },
  'claude-haiku-4-5':  { input: 1,   output: 5,   cacheRead: 0.1,  window: 200_000, takes: [] },
};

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
}

export function isAlias(name: string): boolean {
  return idOfAlias(aliasIn(name)) !== undefined;
}

export function chooseModel(name: string, provider: Settings['provider'], env: Environment): ModelChoice {
  const alias = aliasIn(name);
  const pinned = isAlias(name) ? env[`ANTHROPIC_DEFAULT_${alias.toUpperCase()}_MODEL`] : undefined;
  const plain = (pinned || idOfAlias(alias) || name).replace(/\[1m\]$/i, '');
  const id = provider === 'bedrock' && plain.startsWith('claude-') ? `global.anthropic.${plain}` : plain;
  // Providers put a region before the name, and a date or a version after it.
  const traits = MODELS[id.match(/claude-[a-z]+-\d+(-\d\d?(?!\d))?/)?.[0] ?? ''];
  return { ...(traits ?? unknownTraits()), id, known: traits !== undefined };
}

/** The whole prompt, cached or not. */
export function promptTokens(usage: Usage): number {
  return count(usage.input_tokens) + count(usage.cache_creation_input_tokens) + count(usage.cache_read_input_tokens);
}

export function outputTokens(usage: Usage): number {
  return count(usage.output_tokens);
}

export function costOf(usage: Usage, model: Traits, cacheTtl?: '5m' | '1h'): number {
  const written = count(usage.cache_creation_input_tokens) * (cacheTtl === '1h' ? 2 : 1.25);
  const millionths =
    (count(usage.input_tokens) + written) * model.input +
    count(usage.cache_read_input_tokens) * model.cacheRead +
    outputTokens(usage) * model.output;
  const times = model.surcharge && promptTokens(usage) > model.surcharge.above ? model.surcharge.times : 1;
  return (millionths * times) / 1e6;
}

/** Compatible servers leave counters out, and one NaN would switch the budget off. */
function count(tokens: number | null): number {
  return Math.max(0, Number(tokens) || 0);
}

function aliasIn(name: string): string {
  const plain = name.toLowerCase().replace(/\[1m\]$/, '');
  return OTHER_ALIASES.get(plain) ?? plain;
}

function idOfAlias(alias: string): string | undefined {
  return Object.keys(MODELS).find((id) => MODELS[id]?.alias === alias);
}

function unknownTraits(): Traits {
  const highest = (price: 'input' | 'output' | 'cacheRead') =>
    Math.max(...Object.values(MODELS).map((model) => model[price]));
  return {
    input: highest('input'),
    output: highest('output'),
    cacheRead: highest('cacheRead'),
    window: 200_000,
    takes: [],
  };
}
