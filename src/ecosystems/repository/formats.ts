import { SaxesParser } from 'saxes';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';

/**
 * A part of a parsed manifest. Manifests are others' files and may hold anything, so a part that is missing or of
 * another type reads as empty. The tool that owns the file then gets to say what is wrong with it.
 */
export class Field {
  readonly value: unknown;

  constructor(value: unknown) {
    this.value = value;
  }

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get text(): string {
    return typeof this.value === 'string' ? this.value : '';
  }

  /** A list's items. Anything else that exists is a list of one. */
  get items(): Field[] {
    return (this.exists ? [this.value].flat() : []).map((item) => new Field(item));
  }

  get texts(): string[] {
    return this.items.map(({ text }) => text).filter(Boolean);
  }

  get keys(): string[] {
    return this.exists && typeof this.value === 'object' ? Object.keys(this.value as object) : [];
  }

  get entries(): [string, Field][] {
    return this.keys.map((key) => [key, this.at(key)]);
  }

  at(...keys: string[]): Field {
    const step = (value: unknown, key: string): unknown =>
      typeof value === 'object' && value && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
    return new Field(keys.reduce(step, this.value));
  }

  /** The values of every key of this name, at any depth. */
  find(key: string): Field[] {
    return this.entries.flatMap(([name, field]) => (name === key ? field.items : field.find(key)));
  }
}

const leniently = (parse: (text: string) => unknown) => (text: string) => {
  try {
    return new Field(parse(text));
  } catch {
    return new Field(undefined);
  }
};

const STRING_OR_EXTRA = /("(?:\\.|[^"\\])*")|\/\/.*|\/\*[\s\S]*?\*\/|,(?=\s*[}\]])/g;

export const json = leniently(JSON.parse);
/** With comments and trailing commas, as tsconfig.json and turbo.json may have. */
export const jsonc = leniently((text) =>
  JSON.parse(text.replace(STRING_OR_EXTRA, '$1').replace(STRING_OR_EXTRA, '$1')),
);
export const toml = leniently(parseToml);
export const yaml = leniently((text) => parseYaml(text.replace(/\r\n?/g, '\n'), { logLevel: 'error' }));

/** Python's dialect, where a value goes on over indented lines. Each value is the list of its lines. */
export const ini = leniently((text) => {
  const sections: Record<string, Record<string, string[]>> = Object.create(null);
  let section: Record<string, string[]> = Object.create(null);
  let lines: string[] = [];
  for (const line of text.split(/\r?\n/).map((whole) => whole.replace(/(^\s*[#;]|\s#).*/, '').trimEnd())) {
    const header = /^\[(.+)\]$/.exec(line)?.[1];
    const [, key, first] = /^([^\s=:]+)\s*[=:]\s*(.*)/.exec(line) ?? [];
    if (header) section = sections[header] = Object.create(null);
    else if (key) lines = section[key] = first ? [first] : [];
    else if (line) lines.push(line.trim());
  }
  return sections;
});

/** An element is its text, or its children by name, with a list where a name repeats. Attributes are dropped. */
export const xml = leniently((text) => {
  const newElement = (): { text: string; children: Record<string, unknown> } => ({
    text: '',
    children: Object.create(null),
  });
  const open = [newElement()];
  const parser = new SaxesParser();
  // Maven knows entities that XML does not, such as &oslash; in a developer's name.
  parser.on('error', () => {});
  parser.on('opentag', () => open.unshift(newElement()));
  parser.on('text', (piece) => {
    if (open[0]) open[0].text += piece;
  });
  parser.on('closetag', ({ name }) => {
    const [closed, parent] = [open.shift(), open[0]];
    if (!closed || !parent) return;
    const value = Object.keys(closed.children).length > 0 ? closed.children : closed.text.trim();
    parent.children[name] = name in parent.children ? [parent.children[name], value].flat() : value;
  });
  parser.write(text.trimStart()).close();
  return open.at(-1)?.children;
});
