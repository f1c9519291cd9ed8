/** Text from a change, a test or a model passes through here on its way to a comment, a log or a terminal. */
import { stripVTControlCharacters } from 'node:util';

/** Joiners and selectors belong in emoji and in many scripts. Anywhere else they only hide something. */
const JOINER = /(?<=[\p{L}\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}])(?:\u200c|\u200d|\ufe0f)/u;
const UNSEEN = new RegExp(`(?![\\n\\t]|${JOINER.source})[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\p{DI}]`, 'gu');

/** Spells out each character that would steer a terminal or the direction of text, or pass unseen. */
export function visible(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNSEEN, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16);
    return hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, '0')}`;
  });
}

/** One line for a log or a terminal. */
export function inertLine(text: string): string {
  return withoutCommands(visible(stripVTControlCharacters(text)).replace(/[\n\t]/g, ' '));
}

/** A comment's marker and the runner's commands are broken by a space, since a search may skip an invisible character. */
export function withoutCommands(line: string): string {
  return line
    .replaceAll('##[', '## [')
    .replaceAll('<!--', '<! --')
    .replace(/^(\s*):(?=:)/, '$1: ');
}
