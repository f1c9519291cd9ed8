/** Looks for a finding's quoted code on a later head. */

import type { Evidence } from '../../core/result/result.ts';
import type { FileTree } from '../../git/file-tree.ts';
import type { CommitTrees } from '../run/target.ts';
import { lineOfQuote } from './evidence.ts';
import type { ProofOutcome } from './proof.ts';

interface Quotes {
  /** Each at the place where it stands now. One that is gone keeps its old place. */
  evidence: Evidence[];
  /** For a finding whose only proof they are. */
  outcome: ProofOutcome;
}

/** The files to which a quoted piece of code may have moved. */
type Elsewhere = (quote: string) => Promise<string[]>;

export async function findQuotes(evidence: Evidence[], trees: CommitTrees, elsewhere: Elsewhere): Promise<Quotes> {
  const found = await Promise.all(evidence.map((quote) => findQuote(quote, trees[quote.side], elsewhere)));
  // The author cannot change base, so its quotes count only where the finding has none from head.
  const side = evidence.some((quote) => quote.side === 'head') ? 'head' : 'base';
  const counted = found.filter((_, position) => evidence[position]?.side === side);
  const left = counted.filter((quote) => quote !== null);
  // A quote from base shows code that the change removed, and the author may have put it back.
  const restored =
    side === 'base' ? await Promise.all(left.map((quote) => findQuote(quote, trees.head, elsewhere))) : [];
  const isUntouched = left.length === counted.length && !restored.some(Boolean);
  const gone = evidence.filter((quote, position) => quote.side === 'head' && !found[position]);
  // Code that has left a file that is still there may be the same fault, or only look like it.
  const lookalikes = await Promise.all(
    gone.map(async (quote) => findIn(await elsewhere(quote.quote), quote, trees.head)),
  );
  const moved = evidence.map((quote, position) => found[position] ?? quote);
  if (isUntouched) return { evidence: moved, outcome: 'fails' };
  return { evidence: moved, outcome: left.length === 0 && !lookalikes.some(Boolean) ? 'passes' : 'changed' };
}

async function findQuote(evidence: Evidence, tree: FileTree, elsewhere: Elsewhere): Promise<Evidence | null> {
  const isRenamed = (await tree.read(evidence.path)) === null;
  return findIn(isRenamed ? await elsewhere(evidence.quote) : [evidence.path], evidence, tree);
}

async function findIn(paths: string[], evidence: Evidence, tree: FileTree): Promise<Evidence | null> {
  const { quote, line } = evidence;
  for (const path of paths) {
    const text = (await tree.read(path)) ?? '';
    const found = lineOfQuote(path, text, quote, line);
    if (found !== null) return { ...evidence, path, line: found };
  }
  return null;
}
