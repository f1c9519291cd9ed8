import { diffArrays } from 'diff';
import { excerpt } from '../../core/truncate.ts';

const CONTEXT_LINES = 2;
const SHOWN_CHARACTERS = 8000;
const LINE_CHARACTERS = 500;
/** The search takes time by the square of the edits. Past this many, lines are paired by their position. */
const MOST_EDITS = 2000;

type Pair = [base: number, head: number];

/** The lines in which two outputs differ, in order, with a little context and a count of the equal ones. */
export function diffOutputs(baseOutput: string, headOutput: string): string {
  const [base, head] = [linesOf(baseOutput), linesOf(headOutput)];
  const pairs = equalPairs(base, head);
  const blocks: string[] = [];
  let equal: string[] = [];
  let [nextBase, nextHead] = [0, 0];

  for (const [atBase, atHead] of [...pairs, [base.length, head.length] as Pair]) {
    const [removed, added] = [base.slice(nextBase, atBase), head.slice(nextHead, atHead)];
    if (removed.length + added.length > 0) {
      const before = context(equal, blocks.length > 0 ? CONTEXT_LINES : 0, CONTEXT_LINES);
      blocks.push([...before, ...signed('-', removed, added), ...signed('+', added, removed)].join('\n'));
      equal = [];
    }
    if (atHead < head.length) equal.push(head[atHead] as string);
    [nextBase, nextHead] = [atBase + 1, atHead + 1];
  }

  const counts = `${pairs.length} equal lines, ${base.length - pairs.length} on base only (-), ${head.length - pairs.length} on head only (+)`;
  const lines = [...blocks, ...context(equal, CONTEXT_LINES, 0)];
  return `The two outputs: ${counts}.\n${excerpt(lines.join('\n'), SHOWN_CHARACTERS)}`;
}

function linesOf(output: string): string[] {
  return output === '' ? [] : output.replace(/\n$/, '').split('\n');
}

/** A line that the other side lacks altogether can match nothing. Leaving those out keeps the search short. */
function equalPairs(base: string[], head: string[]): Pair[] {
  const [inBase, inHead] = [sharedLines(base, head), sharedLines(head, base)];
  const comparator = (atBase: number, atHead: number): boolean => base[atBase] === head[atHead];
  const changes = diffArrays(inBase, inHead, { comparator, maxEditLength: MOST_EDITS });
  if (!changes) return base.flatMap((line, index): Pair[] => (line === head[index] ? [[index, index]] : []));

  const pairs: Pair[] = [];
  let [nextBase, nextHead] = [0, 0];
  for (const { added, removed, count } of changes) {
    for (let step = 0; step < count && !added && !removed; step++) {
      pairs.push([inBase[nextBase + step], inHead[nextHead + step]] as Pair);
    }
    if (!added) nextBase += count;
    if (!removed) nextHead += count;
  }
  return pairs;
}

function sharedLines(lines: string[], others: string[]): number[] {
  const known = new Set(others);
  return lines.flatMap((line, index) => (known.has(line) ? [index] : []));
}

/** The first and the last few of some equal lines. */
function context(lines: string[], first: number, last: number): string[] {
  const shown = (some: string[]): string[] => some.map((line) => ` ${lineFrom(line, 0)}`);
  const between = lines.length - first - last;
  if (between <= 1) return shown(lines);
  return [...shown(lines.slice(0, first)), `[${between} equal lines]`, ...shown(lines.slice(first + between))];
}

/** A long line is shown from just before it parts from its counterpart. */
function signed(sign: string, lines: string[], counterparts: string[]): string[] {
  return lines.map((line, index) => {
    if (line.length <= LINE_CHARACTERS) return sign + line;
    let same = 0;
    while (same < line.length && line[same] === counterparts[index]?.[same]) same++;
    return sign + lineFrom(line, Math.max(0, same - LINE_CHARACTERS / 5));
  });
}

function lineFrom(line: string, start: number): string {
  const rest = excerpt(line.slice(start), LINE_CHARACTERS);
  return start > 0 ? `[${start} equal characters] ${rest}` : rest;
}
