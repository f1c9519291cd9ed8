import pLimit from 'p-limit';
import type { ChangedFile } from '../git/changed-file.ts';
import { problemOf } from '../settings/errors.ts';
import type { Settings } from '../settings/settings.ts';
import { type Change, changeBriefing } from './briefing.ts';
import { CHALLENGER } from './challenger.ts';
import { describeChange } from './change.ts';
import type { Crew } from './crew.ts';
import { portionsOf } from './portions.ts';
import { review } from './review.ts';
import type { Run } from './run.ts';
import type { Review } from './verdict.ts';
import { VERIFIER } from './verifier.ts';

/** Each one in flight may pass the budget by a request, and all share the machine with the suite. */
export const VERIFIERS_AT_ONCE = 4;

export interface Reviews {
  reviews: Review[];
  /** The files of the portions that a verifier did not finish. */
  unreviewed: string[];
}

export function verifiersOf({ reviewers }: Settings): string[] {
  return [...new Set([VERIFIER, ...reviewers])];
}

/** Throws `UsageError` now, before a broken challenger can turn a refutation into a mere error. */
export function requireReviewers({ catalog }: Crew, settings: Settings): void {
  for (const agent of [...verifiersOf(settings), CHALLENGER]) catalog.get(agent);
}

/** Puts every portion of the change before every verifier. Failures are values. */
export async function reviewBranch(run: Run, crew: Crew, claim: string, files: ChangedFile[]): Promise<Reviews> {
  try {
    await crew.runtime();
    return await reviewPortions(run, crew, await describeChange(run, claim, files));
  } catch (error) {
    return { reviews: [{ kind: 'unfinished', problem: problemOf(error) }], unreviewed: files.map(({ path }) => path) };
  }
}

async function reviewPortions(run: Run, crew: Crew, change: Change): Promise<Reviews> {
  const { claim, files, exempt } = change;
  const portions = portionsOf(files.filter(({ path }) => !exempt.has(path)));
  const limit = pLimit(VERIFIERS_AT_ONCE);
  const unreviewed = new Set<string>();

  const attempts = portions.flatMap((portion, index) =>
    verifiersOf(run.settings).map((agent) =>
      limit(async () => {
        const briefing = changeBriefing(run, change, portion.diff, partNote(index, portions.length));
        const outcome = await review(run, crew, { agent, subject: { claim, briefing, changes: files } });
        if (outcome.kind === 'unfinished' && outcome.problem.reason !== 'disputed') {
          for (const path of portion.paths) unreviewed.add(path);
        }
        return outcome;
      }),
    ),
  );
  return { reviews: await Promise.all(attempts), unreviewed: [...unreviewed].sort() };
}

function partNote(index: number, count: number): string {
  if (count === 1) return '';
  return `The change is split among ${count} verifiers, and this is part ${index + 1}. Answer for it, and read the rest as you need it.`;
}
