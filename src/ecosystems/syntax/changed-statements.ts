import { groupBy } from '../../core/group-by.ts';
import type { Hunk } from '../../git/diff.ts';
import type { Marks } from './marks.ts';
import { type Grammar, withSyntaxTree } from './parse.ts';
import { type Phrase, phrasesIn, type Statement } from './walk.ts';

export interface Language {
  marks: Marks;
  grammar: Grammar;
}

/** Head's statements whose own words the hunks change. One that is only laid out or commented anew is not among them. */
export async function changedStatements(
  texts: Record<'base' | 'head', string>,
  hunks: Hunk[],
  language: Language,
): Promise<Statement[]> {
  const before = await keyedPhrases(texts.base, linesOf(hunks, '-'), language);
  const after = await keyedPhrases(texts.head, linesOf(hunks, '+'), language);
  // Where a whole file is indented anew, git pairs lines that have nothing to do with each other.
  if (before.length === after.length && before.every(({ words }, at) => words === after[at]?.words)) return [];

  const old = groupBy(before, ({ key }) => key);
  const changed = after.filter(({ key }) => !old.get(key)?.pop());
  const statements = new Set(changed.flatMap(({ phrase }) => phrase.statement ?? []));
  return [...statements].sort((one, other) => one.start - other.start);
}

/** Two phrases have one key when they say the same, after the same number of unchanged lines. So a move is a change. */
function keyedPhrases(
  text: string,
  { shown, changed }: ReturnType<typeof linesOf>,
  { marks, grammar }: Language,
): Promise<{ phrase: Phrase; words: string; key: string }[]> {
  const isShown = (first: number, last: number): boolean => countBelow(shown, last + 1) > countBelow(shown, first);
  return withSyntaxTree(grammar, text, (root) =>
    phrasesIn(root, text, marks, isShown).map((phrase) => {
      const words = [phrase.depth, ...phrase.tokens].join('\0');
      return { phrase, words, key: `${phrase.line - countBelow(changed, phrase.line)} ${words}` };
    }),
  );
}

/** The numbers of the lines that the hunks show of one side, and of those that only this side has. */
function linesOf(hunks: Hunk[], side: '-' | '+'): Record<'shown' | 'changed', number[]> {
  const lines = hunks.flatMap(({ header, lines }) => {
    const first = Number.parseInt(header.slice(header.indexOf(side) + 1), 10);
    return lines
      .filter(({ sign }) => sign === side || sign === ' ')
      .map(({ sign }, at) => ({ sign, line: first + at }));
  });
  return {
    shown: lines.map(({ line }) => line),
    changed: lines.filter(({ sign }) => sign === side).map(({ line }) => line),
  };
}

function countBelow(sorted: number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
