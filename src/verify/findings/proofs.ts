/** Looks at a finding's proof again, with no model. */

import { Unfinished } from '../../core/errors.ts';
import type { Counterexample, Evidence, ProbeRun } from '../../core/result/result.ts';
import type { FileTree } from '../../git/file-tree.ts';
import type { Side } from '../../sandbox/checkout.ts';
import { probeRunOf, runStoredProbe } from '../roles/probe-tool.ts';
import { lineOfQuote } from './evidence.ts';
import type { ProofOutcome } from './table.ts';

/** A probe that passes half of the time passes this often in a row once in 32 tries. */
export const RUNS_TO_CLOSE = 5;

const ERROR_KIND = /\b\w*(?:Error|Exception)\b/g;
/** Whatever holds a digit or a slash may be a time, a port, an id or a path. */
const UNSTABLE = /[\d/]/;

/** Null when the probe passes every time. */
export function firstFailure(side: Side, probe: Counterexample, runs: number): Promise<ProbeRun | null> {
  return runUntil(side, probe, runs, ({ exitCode }) => exitCode !== 0);
}

/** A probe that fails in another way than it did on head, as after a rename, does not show that the side has its fault. */
export async function alwaysShowsFault(side: Side, probe: Counterexample, runs: number): Promise<boolean> {
  return (await runUntil(side, probe, runs, (run) => !failsAlike(probe.head, run))) === null;
}

async function runUntil(
  side: Side,
  probe: Counterexample,
  runs: number,
  isWanted: (run: ProbeRun) => boolean,
): Promise<ProbeRun | null> {
  await requireSetup(side);
  for (let count = 0; count < runs; count++) {
    const run = probeRunOf(await runStoredProbe(side, probe));
    if (isWanted(run)) return run;
  }
  return null;
}

/** Without its dependencies a probe fails, or skips its work and passes, whatever the code does. */
async function requireSetup(side: Side): Promise<void> {
  const failure = (await side.setUp()).find(({ step }) => !step.optional);
  if (!failure) return;
  const remedy = 'Fix the setup, or set setup-command to what installs and builds the project.';
  throw new Unfinished('setup-failed', `No probe can be replayed, because setup fails on ${side.name}. ${remedy}`);
}

/**
 * The same exit code, the same kinds of error, and mostly the same words. Where two failures are not alike, a model
 * takes a second look.
 */
export function failsAlike(one: ProbeRun, other: ProbeRun): boolean {
  const kindsOf = ({ output }: ProbeRun): string => [...new Set(output.match(ERROR_KIND))].sort().join();
  const wordsOf = ({ output }: ProbeRun): Set<string> =>
    new Set(output.match(/\S+/g)?.filter((word) => !UNSTABLE.test(word)));
  const [words, otherWords] = [wordsOf(one), wordsOf(other)];
  const shared = [...words].filter((word) => otherWords.has(word)).length;
  const isAlike = 2 * shared >= Math.max(words.size, otherWords.size);
  return one.exitCode === other.exitCode && kindsOf(one) === kindsOf(other) && isAlike;
}

interface Quotes {
  /** Each at the place where it stands now. One that is gone keeps its old place. */
  evidence: Evidence[];
  /** For a finding whose only proof they are. */
  outcome: ProofOutcome;
}

/** The files to which a quoted piece of code may have moved. */
type Elsewhere = (quote: string) => Promise<string[]>;

export async function findQuotes(
  evidence: Evidence[],
  trees: Record<Evidence['side'], FileTree>,
  elsewhere: Elsewhere,
): Promise<Quotes> {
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
  return {
    evidence: evidence.map((quote, position) => found[position] ?? quote),
    outcome: isUntouched ? 'fails' : left.length === 0 && !lookalikes.some(Boolean) ? 'passes' : 'changed',
  };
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
