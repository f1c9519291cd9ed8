import pLimit from 'p-limit';
import type { Budget } from '../../agents/budget.ts';
import type { Catalog } from '../../agents/definitions/catalog.ts';
import { problemOf } from '../../core/errors.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { MeasuredProbe } from '../../suite/coverage/measure.ts';
import type { Change } from '../change/change.ts';
import { portionsOf } from '../change/shown-diff.ts';
import { type Subject, subjectOf } from '../change/subject.ts';
import type { CoverageCheck } from '../coverage-check.ts';
import { isInForce, type Ledger } from '../findings/ledger.ts';
import type { Agents } from '../run/agents.ts';
import { CHALLENGER } from './challenger.ts';
import { VERIFIER } from './verdict-checker.ts';
import { type Review, VerifierSession } from './verifier-session.ts';

/** Each verifier at work may overspend the budget by one request, and all share the machine with the suite. */
export const VERIFIERS_AT_ONCE = 4;

export interface ChangeReview extends Review {
  /** The files of the portions that a verifier did not finish, and those that none could be shown. */
  unreviewed: string[];
}

/** The agents that take the verifier's role. */
export function verifiersOf({ reviewers }: Settings): string[] {
  return [...new Set([VERIFIER, ...reviewers])];
}

/** Throws `UsageError` now, before a broken challenger can turn a refutation into a mere error. */
export function requireRoles(catalog: Catalog, settings: Settings): void {
  for (const agent of [...verifiersOf(settings), CHALLENGER]) catalog.get(agent);
}

/** Puts every portion of the change before every verifier. Throws when none can start. */
export async function reviewChange(
  agents: Agents,
  ledger: Ledger,
  verifiers: string[],
  change: Change,
  coverage: CoverageCheck,
): Promise<ChangeReview> {
  await agents.runtime();
  const described = await change.describe();
  const known = ledger.findings.filter(isInForce);
  const portions = portionsOf(described.shown);
  const assignments = portions.flatMap(({ diff, paths }, index) => {
    const subject = subjectOf(described, diff, partNote(index, portions.length));
    return verifiers.map((agent) => ({ agent, subject, paths }));
  });

  const reviews = await pLimit(VERIFIERS_AT_ONCE).map(assignments, async ({ agent, subject, paths }) => {
    const measureProbes = (probes: MeasuredProbe[]) => coverage.measureProbes(paths, probes);
    const review = await new VerifierSession(agents, ledger, { agent, subject, known, measureProbes }).run();
    return { ...review, unfinished: review.problems.some(({ reason }) => reason !== 'disputed') ? paths : [] };
  });
  const unreadable = described.shown.flatMap(({ file, unreadable }) => (unreadable ? file.path : []));
  const unreviewed = new Set([...unreadable, ...reviews.flatMap(({ unfinished }) => unfinished)]);
  return { ...mergeReviews(reviews), unreviewed: [...unreviewed].sort() };
}

/** Puts one standing claim before every verifier in turn. */
export async function reviewStandingClaim(
  agents: Agents,
  ledger: Ledger,
  verifiers: string[],
  { subject, budget }: { subject: Subject; budget: Budget },
): Promise<Review> {
  const known = ledger.findings.filter(isInForce);
  const review = (agent: string) => new VerifierSession(agents, ledger, { agent, subject, known, budget }).run();
  return mergeReviews(await pLimit(1).map(verifiers, review));
}

export function failedReview(error: unknown): Review {
  return { notes: [], probes: [], confirmation: null, problems: [problemOf(error)] };
}

/** The comment shows one confirmation. The other verifiers' are in their transcripts. */
function mergeReviews(reviews: Review[]): Review {
  const notes = new Map(reviews.flatMap((review) => review.notes).map((note) => [note.summary, note]));
  const confirmation = reviews.every((review) => review.confirmation) ? (reviews[0]?.confirmation ?? null) : null;
  const probes = reviews.flatMap((review) => review.probes);
  return { notes: [...notes.values()], probes, confirmation, problems: reviews.flatMap((review) => review.problems) };
}

function partNote(index: number, count: number): string {
  if (count === 1) return '';
  return `The change is split among ${count} verifiers, and this is part ${index + 1}. Answer for it, and read the rest as you need it.`;
}
