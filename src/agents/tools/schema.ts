import type { Tool as ToolSpec } from '@anthropic-ai/sdk/resources/messages';
import * as z from 'zod/v4';
import type { Tool } from '../role.ts';

/** A tool as the model sees it. */
export type ToolShape = Omit<Tool, 'run'>;

export function specOf({ name, description, input, schema }: ToolShape): ToolSpec {
  const { $schema, ...rest }: Record<string, unknown> = {
    ...(schema ?? z.toJSONSchema(input, { io: 'input', unrepresentable: 'any', override: dropIntegerRange })),
  };
  return { name, description, input_schema: { ...rest, type: 'object' } };
}

/** Zod bounds every integer by the safe range, which would be sent with each request and tell the model nothing. */
function dropIntegerRange({ jsonSchema }: { jsonSchema: { minimum?: number; maximum?: number } }): void {
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
}

export function parseInput<Input>(schema: z.ZodType<Input>, given: unknown): { input: Input } | { fault: string } {
  const checked = schema.safeParse(given);
  if (checked.success) return { input: checked.data };
  // Models often write null for a field that they mean to leave out.
  const lenient = schema.safeParse(JSON.parse(JSON.stringify(given ?? {}), (_, value) => value ?? undefined));
  if (lenient.success) return { input: lenient.data };
  const faults = lenient.error.issues
    .slice(0, 10)
    .map(({ path, message }) => `${path.join('.') || 'input'}: ${message}`);
  return { fault: `The arguments are wrong. ${faults.join('; ')}` };
}
