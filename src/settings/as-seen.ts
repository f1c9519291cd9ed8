import { stripVTControlCharacters } from 'node:util';

/** YAML as its author sees it. Pasted text brings characters that nobody can see, and one of them can hide a key. */
export function asSeen(yaml: string): string {
  return stripVTControlCharacters(yaml)
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Zs}/gu, ' ')
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join('\n');
}
