import { groupBy } from '../../core/group-by.ts';
import { type Mutation, mutationsAt } from '../../ecosystems/syntax/mutations.ts';
import { withSyntaxTree } from '../../ecosystems/syntax/parse.ts';
import type { ChangedFile } from '../../git/diff.ts';
import type { ChangedCode, ChangedSource, ChangedStatement } from '../coverage/measurement.ts';
import { evenly } from './choose.ts';

/** So few mutants are wanted that a sample of a large change gives enough. */
const MOST_FILES = 30;
const MOST_STATEMENTS = 100;

export interface Candidate extends Mutation {
  statement: ChangedStatement;
  source: ChangedSource;
}

/** For each file, the faults that could be planted on the changed lines of these statements. */
export async function candidatesIn(
  statements: ChangedStatement[],
  sources: ChangedCode['sources'],
  files: ChangedFile[],
): Promise<Candidate[][]> {
  const found: Candidate[][] = [];
  for (const [path, own] of evenly([...groupBy(statements, ({ path }) => path)], MOST_FILES)) {
    const source = sources.get(path);
    if (!source) continue;
    const lines = files.find((file) => file.path === path)?.hunks.flatMap((hunk) => hunk.lines);
    const added = new Set(lines?.filter(({ sign }) => sign === '+').map(({ line }) => line));
    const all = await withSyntaxTree(source.grammar, source.text, (root) =>
      evenly(own, MOST_STATEMENTS).flatMap((statement) =>
        mutationsAt(source.marks, root, statement).map((mutation) => ({ ...mutation, statement, source })),
      ),
    );
    found.push(all.filter(({ line }) => added.has(line)).sort((one, other) => one.line - other.line));
  }
  return found;
}
