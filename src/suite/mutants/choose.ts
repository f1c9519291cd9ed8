/** Which faults to plant. The choice follows from the change alone, so every run makes the same one. */
import { groupBy } from '../../core/group-by.ts';
import { MUTATION_KINDS, type Mutation } from '../../ecosystems/syntax/mutations.ts';

export const MOST_MUTANTS = 7;

type Candidate = Pick<Mutation, 'kind' | 'line'>;

/** Each file gets its turn, and its share is spread over its lines. Each file's candidates are in the order of its text. */
export function chooseMutants<Mutant extends Candidate>(files: Mutant[][]): Mutant[] {
  const linesOfFiles = evenly(
    files.filter(({ length }) => length > 0),
    MOST_MUTANTS,
  ).map((candidates) => [...groupBy(candidates, ({ line }) => line).values()]);
  const shares = sharesOf(linesOfFiles.map(({ length }) => length));

  const chosen: Mutant[] = [];
  // A kind that has been chosen before waits for the others, so that the mutants ask different questions.
  const rank = ({ kind }: Mutant): number =>
    MUTATION_KINDS.indexOf(kind) + 2 * chosen.filter((other) => other.kind === kind).length;
  for (const [at, lines] of linesOfFiles.entries()) {
    for (const stretch of stretches(lines, shares[at] ?? 0)) {
      chosen.push(stretch.flat().reduce((best, next) => (rank(next) < rank(best) ? next : best)));
    }
  }
  return chosen;
}

/** At most this many of the items, at even distances. */
export function evenly<Item>(items: Item[], most: number): Item[] {
  return stretches(items, Math.min(most, items.length)).map(([first]) => first as Item);
}

/** Deals the mutants out one at a time, and never more to a file than it has lines for. */
function sharesOf(lineCounts: number[]): number[] {
  const turns = Array.from({ length: MOST_MUTANTS }, (_, round) =>
    lineCounts.flatMap((count, file) => (count > round ? file : [])),
  );
  const dealt = turns.flat().slice(0, MOST_MUTANTS);
  return lineCounts.map((_, file) => dealt.filter((each) => each === file).length);
}

function stretches<Item>(items: Item[], count: number): Item[][] {
  const startOf = (at: number): number => Math.floor((at * items.length) / count);
  return Array.from({ length: count }, (_, at) => items.slice(startOf(at), startOf(at + 1)));
}
