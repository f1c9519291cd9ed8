import matter from 'gray-matter';
import { parse } from 'yaml';
import { messageOf } from '../../core/errors.ts';
import { asSeen } from '../../core/settings/yaml.ts';

export type HeaderFields = Record<string, unknown>;

/** Splits a Markdown file. `header` is null when there is no frontmatter, or it never ends. */
export function splitFrontmatter(file: string): { header: string | null; body: string } {
  const text = file.replace(/\r\n?/g, '\n').trim();
  // Only a bare opener counts: after `---js`, gray-matter would run the header as code.
  if (!/^---[ \t]*\n/.test(text) || !text.includes('\n---')) return { header: null, body: text };
  const split = matter(text, { engines: { yaml: () => ({}), javascript: refuseCode } });
  return { header: asSeen(split.matter), body: split.content.trim() };
}

function refuseCode(): never {
  throw new Error('The header must be YAML.');
}

/** Reads a header. Many are not quite YAML, mostly because a `prose` field holds a colon or a number sign. */
export function parseFields(header: string, known: readonly string[], prose: readonly string[]): HeaderFields {
  const fields = parseWhole(header, known) ?? parseOneByOne(header, known, prose);
  for (const key of prose) {
    const line = header.match(new RegExp(`^${key}:(.*)`, 'm'))?.[1]?.trim();
    if (line && line.split(' #')[0]?.trim() === fields[key]) fields[key] = line;
  }
  return fields;
}

function parseWhole(header: string, known: readonly string[]): HeaderFields | null {
  try {
    const fields = parseMapping(header);
    // A stray quote can swallow the lines after it, and still be YAML.
    return known.every((key) => key in fields || !header.includes(`\n${key}:`)) ? fields : null;
  } catch {
    return null;
  }
}

/** Cuts the header at each known key, so that one field's fault does not spoil the rest. */
function parseOneByOne(header: string, known: readonly string[], prose: readonly string[]): HeaderFields {
  const fields: HeaderFields = {};
  const [preamble = '', ...pieces] = header.split(new RegExp(`^(${known.join('|')})[ \\t]*:`, 'm'));
  refuseBuriedKeys(preamble);
  for (let index = 0; index < pieces.length; index += 2) {
    const [key = '', text = ''] = pieces.slice(index, index + 2);
    if (key in fields) throw new Error(`duplicate-key: "${key}" is given twice. Keep one.`);
    fields[key] = parseField(key, text, prose.includes(key));
  }
  return fields;
}

function parseField(key: string, text: string, isProse: boolean): unknown {
  refuseBuriedKeys(isProse ? text : text.replace(/^[ \t].*/gm, ''));
  try {
    const parsed = parseMapping(`${key}: ${text}`);
    // Lines such as `user: "..."` in an example are not keys.
    if (!isProse || Object.keys(parsed).length === 1) return parsed[key];
  } catch (error) {
    if (text.split(' #')[0]?.trim() === '*') return '*';
    if (!isProse) throw new Error(`bad-yaml: "${key}" cannot be read (${messageOf(error).split(' at line')[0]}).`);
  }
  return text.trim();
}

/** A restriction that was taken for prose would be lost, and the agent would get more than its author meant. */
function refuseBuriedKeys(text: string): void {
  const key = text.match(/^[ \t{"'-]*(tools|disallowedTools|hooks|permissionMode)["' \t]*:/m)?.[1];
  if (key) throw new Error(`bad-yaml: "${key}" must start its line, with no indent or quotes.`);
}

function parseMapping(text: string): HeaderFields {
  const parsed: unknown = parse(text, { logLevel: 'error' }) ?? {};
  if (typeof parsed !== 'object' || Array.isArray(parsed)) throw new Error('it is not a mapping');
  return parsed as HeaderFields;
}
