import * as z from 'zod/v4';
import { serversSchema } from '../mcp/config.ts';
import { EFFORTS } from '../model/models.ts';
import type { AgentSource } from '../public-types.ts';
import { type HeaderFields, parseFields, splitFrontmatter } from './frontmatter.ts';
import { hooksSchema } from './hooks.ts';

const LONGEST_HEADER = 100_000;

const text = z.union([z.string(), z.number().transform(String)], 'must be text').pipe(z.string().trim());
const flag = z.union([z.boolean(), z.stringbool()], 'must be true or false').default(false);
const count = z.coerce.number('must be a number').int('must be a whole number').positive('must be above 0');
const list = z.union([z.string(), z.array(z.string())], 'must be names, split by commas').transform(splitList);

const agentSchema = z.object({
  name: text.pipe(z.string().regex(/^(?!-)[^:\p{Cc}]{1,256}$/u, 'must have no colon and no leading dash')),
  description: text.pipe(z.string().min(1, 'must not be empty')),
  prompt: z.string().trim().default(''),
  /** Null allows every tool. */
  tools: list.transform((tools) => (tools.includes('*') ? null : tools)).default(null),
  disallowedTools: list.default([]),
  model: text.nullable().default(null),
  effort: z
    .union([text.pipe(z.string().toLowerCase()).pipe(z.enum(EFFORTS)), z.int()], `must be one of ${EFFORTS.join(', ')}`)
    .optional(),
  maxTurns: count.optional(),
  permissionMode: text.optional(),
  skills: list.default([]),
  mcpServers: serversSchema.default([]),
  hooks: hooksSchema.default([]),
  omitClaudeMd: flag,
  autoCompactWindow: count.optional(),
  experimental: z.object({ cacheTtl: z.enum(['5m', '1h']).optional() }).optional(),
  isolation: text.optional(),
  background: flag,
});

const IGNORED_KEYS = ['color', 'memory', 'initialPrompt'];
const KEYS = [...Object.keys(agentSchema.shape), ...IGNORED_KEYS];

export type AgentFields = z.output<typeof agentSchema> & { unknownKeys: string[] };

export interface AgentDefinition extends AgentFields {
  source: AgentSource;
  file: string;
}

/** Throws an error whose message starts with the kind of fault. */
export function parseAgentFile(file: string): AgentFields {
  const { header, body } = splitFrontmatter(file);
  if (header === null && /^---\s*\n/.test(body))
    throw new Error('unclosed-frontmatter: end the header with a line of "---".');
  if (header === null) throw new Error('no-frontmatter: start the file with a line of "---", and save it as UTF-8.');
  if (header.length > LONGEST_HEADER) throw new Error(`too-large: keep the header under ${LONGEST_HEADER} characters.`);
  return parseAgent({ ...parseFields(header, KEYS, ['description', 'initialPrompt', 'color']), prompt: body });
}

export function parseAgent(fields: HeaderFields): AgentFields {
  const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== ''));
  // A key with no value counts as absent, except `tools`, whose absence would allow every tool.
  if ('tools' in fields) given.tools ??= [];
  const checked = agentSchema.safeParse(given);
  if (checked.success) return { ...checked.data, unknownKeys: Object.keys(given).filter((key) => !KEYS.includes(key)) };
  const faults = checked.error.issues.map(({ path, message }) =>
    String(path[0]) in given ? `${path.join('.')}: ${message}` : `${path.join('.')} is missing`,
  );
  throw new Error(`bad-field: ${faults.join('; ')}.`);
}

/** Splits at commas and spaces outside parentheses. A list is joined first, since YAML cuts `[Agent(a, b)]` in two. */
function splitList(value: string | string[], context: z.RefinementCtx): string[] {
  const items = [''];
  let depth = 0;
  for (const character of [value].flat().join(', ')) {
    // `Bash (ls)` must not become all of Bash.
    while (character === '(' && items.length > 1 && items.at(-1) === '') items.pop();
    if (character === '(') depth++;
    if (character === ')') depth--;
    if (depth <= 0 && /[,\s]/.test(character)) items.push('');
    else items[items.length - 1] += character;
  }
  if (depth !== 0) context.addIssue({ code: 'custom', message: 'must close each parenthesis' });
  return items.filter(Boolean);
}
