import pLimit from 'p-limit';
import type { Budget } from '../../agents/budget.ts';
import type { Finding } from '../../core/result/result.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { type Change, describeChange, standingSubject } from '../change/change.ts';
import { portionsOf } from '../change/shown-diff.ts';
import { type DescribedChange, subjectOf } from '../change/subject.ts';
import type { Agents } from '../run/agents.ts';
import type { Run } from '../run/run.ts';
import { CHALLENGER } from './challenger.ts';
import { failedReview, mergeReviews, type Review, reviewSubject } from './review.ts';
import { VERIFIER } from './verifier.ts';

/** Each verifier at work may overspend the budget by one request, and all share the machine with the suite. */
export const VERIFIERS_AT_ONCE = 4;

export interface ChangeReview extends Review {
  /** The files of the portions that a verifier did not finish, and those that none could be shown. */
  unreviewed: string[];
}

function verifiersOf({ reviewers }: Settings): string[] {
  return [...new Set([VERIFIER, ...reviewers])];
}

/** Throws `UsageError` now, before a broken challenger can turn a refutation into a mere error. */
export function requireReviewers({ catalog }: Agents, settings: Settings): void {
  for (const agent of [...verifiersOf(settings), CHALLENGER]) catalog.get(agent);
}

/** Puts every portion of the change before every verifier. `known` are earlier runs' findings. Failures are values. */
export async function reviewChange(
  run: Run,
  agents: Agents,
  change: Change,
  known: Finding[] = [],
): Promise<ChangeReview> {
  try {
    await agents.runtime();
    return await reviewPortions(run, agents, await describeChange(run, change), known);
  } catch (error) {
    return { ...failedReview(error), unreviewed: change.files.map(({ path }) => path) };
  }
}

/** Puts one standing claim before every verifier in turn. Failures are values. */
export async function reviewStandingClaim(
  run: Run,
  agents: Agents,
  claim: string,
  { budget, known = [] }: { budget?: Budget; known?: Finding[] },
): Promise<Review> {
  try {
    await agents.runtime();
    const subject = await standingSubject(run, claim);
    const review = (agent: string) => reviewSubject(run, agents, { agent, subject, known, budget });
    return mergeReviews(await pLimit(1).map(verifiersOf(run.settings), review));
  } catch (error) {
    return failedReview(error);
  }
}

async function reviewPortions(
  run: Run,
  agents: Agents,
  change: DescribedChange,
  known: Finding[],
): Promise<ChangeReview> {
  const portions = portionsOf(change.shown);
  const limit = pLimit(VERIFIERS_AT_ONCE);
  const unreviewed = new Set(change.shown.flatMap(({ file, unreadable }) => (unreadable ? [file.path] : [])));

  const reviews = portions.flatMap((portion, index) =>
    verifiersOf(run.settings).map((agent) =>
      limit(async () => {
        const subject = subjectOf(change, portion.diff, partNote(index, portions.length));
        const review = await reviewSubject(run, agents, { agent, subject, known });
        if (review.problems.some(({ reason }) => reason !== 'disputed')) {
          for (const path of portion.paths) unreviewed.add(path);
        }
        return review;
      }),
    ),
  );
  return { ...mergeReviews(await Promise.all(reviews)), unreviewed: [...unreviewed].sort() };
}

function partNote(index: number, count: number): string {
  if (count === 1) return '';
  return `The change is split among ${count} verifiers, and this is part ${index + 1}. Answer for it, and read the rest as you need it.`;
}
