import { groupBy } from '../../core/group-by.ts';

export interface JsonSchema {
  description?: string;
  properties?: Record<string, unknown>;
  required?: string[];
  $ref?: string;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: JsonSchema[];
}

interface ObjectFields {
  properties: [name: string, schema: unknown][];
  required: string[];
}

/**
 * The API refuses `anyOf`, `oneOf` and `allOf` at the root of a schema. So their branches' properties become those of one
 * object, and the rule itself is told in its description. The server still checks each call against its own schema.
 */
export function withoutRootCombinators(root: JsonSchema): JsonSchema {
  const { anyOf, oneOf, allOf, ...rest } = root;
  if (!anyOf && !oneOf && !allOf) return root;
  const { properties, required } = fieldsOf(root, root, []);
  const rule = `The input must also match this JSON Schema: ${JSON.stringify({ anyOf, oneOf, allOf })}`;
  const description = [rest.description, rule].filter(Boolean).join('\n');
  return { ...rest, description, properties: mergeProperties(properties), required: [...new Set(required)] };
}

/** The properties that any branch has, and the names that every valid input has. */
function fieldsOf(schema: JsonSchema, root: JsonSchema, above: JsonSchema[]): ObjectFields {
  if (!schema || above.includes(schema)) return { properties: [], required: [] };
  const read = (branches: JsonSchema[] = []) => branches.map((branch) => fieldsOf(branch, root, [...above, schema]));
  const target = schema.$ref
    ?.split('/')
    .slice(1)
    .reduce((part, key) => Object(part)[key], root);
  const always = read([...(schema.allOf ?? []), ...(target ? [target] : [])]);
  const choices = [read(schema.anyOf), read(schema.oneOf)];
  const inEvery = (branches: ObjectFields[]) =>
    branches[0]?.required.filter((name) => branches.every(({ required }) => required.includes(name))) ?? [];
  return {
    properties: [
      ...Object.entries(schema.properties ?? {}),
      ...[...always, ...choices.flat()].flatMap(({ properties }) => properties),
    ],
    required: [...(schema.required ?? []), ...always.flatMap(({ required }) => required), ...choices.flatMap(inEvery)],
  };
}

/** A property that differs from branch to branch may take any of its forms. */
function mergeProperties(properties: ObjectFields['properties']): Record<string, unknown> {
  const merged = [...groupBy(properties, ([name]) => name)].map(([name, forms]) => {
    const anyOf = [...new Map(forms.map(([, form]) => [JSON.stringify(form), form])).values()];
    return [name, anyOf.length > 1 ? { anyOf } : anyOf[0]];
  });
  return Object.fromEntries(merged);
}
