// The result's types, written out from its schema. The compiler's own would need zod to be installed.
import { importTypeScript } from './reference.mjs';

export async function resultTypes() {
  const schemas = Object.entries(await importTypeScript("export * from '../result/result.ts';"));
  // A described schema is a copy, which shares its definition with the original.
  const names = new Map(
    schemas.map(([name, { def }]) => [def, name[0].toUpperCase() + name.slice(1).replace(/Schema$/, '')]),
  );

  const typeOf = (schema) => names.get(schema.def) ?? spelledOut(schema.def);
  const comment = ({ description }) => (description ? `/** ${description} */\n` : '');
  const field = ([name, schema]) =>
    `${comment(schema)}${name}${schema.type === 'optional' ? '?' : ''}: ${typeOf(schema)};`;
  const union = (values) => values.map((value) => JSON.stringify(value)).join(' | ');

  function spelledOut(def) {
    switch (def.type) {
      case 'string':
      case 'number':
      case 'boolean':
        return def.type;
      case 'literal':
        return union(def.values);
      case 'enum':
        return union(Object.values(def.entries));
      case 'optional':
      case 'default':
        return typeOf(def.innerType);
      case 'nullable':
        return `${typeOf(def.innerType)} | null`;
      case 'array':
        return `Array<${typeOf(def.element)}>`;
      case 'record':
        return `Partial<Record<${typeOf(def.keyType)}, ${typeOf(def.valueType)}>>`;
      case 'union':
        return def.options.map(typeOf).join(' | ');
      case 'object':
        return `{\n${Object.entries(def.shape).map(field).join('\n').replace(/^/gm, '  ')}\n}`;
      default:
        throw new Error(`The result's schema uses ${def.type}. Say how to write that in scripts/result-types.mjs.`);
    }
  }

  return schemas
    .map(([, schema]) => `${comment(schema)}export type ${names.get(schema.def)} = ${spelledOut(schema.def)};\n`)
    .join('');
}
