import { stripVTControlCharacters } from 'node:util';
import { parse } from 'yaml';
import { messageOf } from '../errors.ts';

/** Every value stays text, as it is in an input or a flag: `test-command: true` is a command. */
export function parseYamlAsText(yaml: string): unknown {
  try {
    return parse(asSeen(yaml), { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    const cause = messageOf(error).split('\n')[0]?.replace(/:$/, '');
    throw new Error(`${cause}. Correct that line. A value that holds ": " or starts with "*" or "[" needs quotes.`);
  }
}

/** YAML as its author sees it. Pasted text brings characters that nobody can see, and one of them can hide a key. */
export function asSeen(yaml: string): string {
  const spaced = stripVTControlCharacters(yaml).replace(/\p{Zs}/gu, ' ');
  // Within an emoji or a Persian word, a joiner is part of what is seen.
  const visible = spaced.replace(/(?<!\P{ASCII})\p{Cf}+/gu, '');
  return visible
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join('\n');
}
