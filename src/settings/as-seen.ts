import { stripVTControlCharacters } from 'node:util';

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
