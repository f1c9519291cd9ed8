import { stripVTControlCharacters } from 'node:util';

/** Whether the text may hold a terminal's control sequence. This look is far quicker than a search for one. */
export function mayHoldColours(text: string): boolean {
  return text.includes('\u001b') || text.includes('\u009b');
}

/** For text that comes in bulk, as a command's output does. */
export function withoutColours(text: string): string {
  return mayHoldColours(text) ? stripVTControlCharacters(text) : text;
}
