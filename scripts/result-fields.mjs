// The rows of the table of result.json's fields, from its schema.

/** One row for each field at the top of a result, under the kinds that have it. */
export function resultFields({ anyResultSchema, reasonSchema }) {
  const kinds = anyResultSchema.options.map(({ shape }) => shape);
  const groups = new Map();
  for (const name of new Set(kinds.flatMap(Object.keys))) {
    const holders = kinds.filter((shape) => name in shape);
    const title = holders.length === kinds.length ? 'Every kind' : holders.map(({ kind }) => kind.value).join(', ');
    if (name !== 'kind') groups.set(title, [...(groups.get(title) ?? []), [name, holders[0][name]]]);
  }
  // The reasons have a table of their own.
  const shown = new Set([reasonSchema.def]);
  return [...groups].flatMap(([title, fields]) => [
    [`**${title}**`, ''],
    ...fields.map(([name, schema]) => [
      `\`${nameOf(name, schema)}\``,
      descriptionOf(name, schema) + shapeOf(schema, shown).replace(/.+/, ' `$&`'),
    ]),
  ]);
}

function nameOf(name, { type }) {
  return type === 'optional' ? `${name}?` : name;
}

function descriptionOf(name, schema) {
  const description = schema.description ?? schema.def.innerType?.description;
  if (!description) throw new Error(`The field ${name} has no description. Add one in src/core/result/result.ts.`);
  return description;
}

/** A shape that several fields share is spelled out once, unless it is only a pair. */
function shapeOf({ def }, shown) {
  if (def.innerType) return shapeOf(def.innerType, shown);
  if (def.element) return shapeOf(def.element, shown).replace(/.+/, '[$&]');
  const fields = Object.entries(def.shape ?? def.entries ?? {});
  if (fields.length === 0 || (shown.has(def) && fields.length > 2)) return '';
  shown.add(def);
  if (def.entries) return fields.map(([value]) => value).join('/');
  const inner = fields.map(([name, schema]) => nameOf(name, schema) + shapeOf(schema, shown).replace(/.+/, ': $&'));
  return `{${inner.join(', ')}}`;
}
