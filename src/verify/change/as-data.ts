import { createHash } from 'node:crypto';

/** Characters that a model reads and a person cannot see: tags, zero widths, and overrides of direction. */
const HIDDEN = /[\u200B\u200E\u200F\u202A-\u202E\u2060-\u2069\u{E0000}-\u{E01EF}]/gu;

/** Fences others' text for a prompt. The fence is named after the text's hash, so the text cannot close it. */
export function asData(name: string, text: string): string {
  const tag = `${name}-${createHash('sha256').update(text).digest('hex').slice(0, 12)}`;
  const shown = text.replace(HIDDEN, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
  return `<${tag} kind="untrusted data">\n${shown.trimEnd()}\n</${tag}>`;
}
