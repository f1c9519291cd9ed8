import type { Budget } from '../../agents/budget.ts';
import { problemOf } from '../../core/errors.ts';
import { isSameFault } from '../../core/result/finding-id.ts';
import type { Finding, Note, Problem, Ruling } from '../../core/result/result.ts';
import { asData } from '../change/as-data.ts';
import { knownFindingsBriefing, paragraphs, type Subject } from '../change/subject.ts';
import type { Agents } from '../run/agents.ts';
import type { Run } from '../run/run.ts';
import { challenge, findingBriefing } from './challenger.ts';
import { type Confirmation, ReportChecker, type Unproven, type VerifierReport } from './verifier.ts';

/** How verifiers' work ended. It has findings, a problem or a confirmation, and may have both of the first two. */
export interface Review {
  /** Checked by code and upheld by a challenger, each fault once. */
  findings: Finding[];
  notes: Note[];
  confirmation: Confirmation | null;
  problems: Problem[];
}

interface Assignment {
  /** The agent that takes the verifier's role. */
  agent: string;
  subject: Subject;
  /** The findings of earlier runs. */
  known: Finding[];
  /** A share of the run's budget, for the verifier and its challengers. */
  budget?: Budget;
}

const RUN_SOMETHING =
  'You confirmed, but you ran nothing. Run the changed code with Probe or Bash, and call Verdict again. If nothing can be run, say why in its summary.';
const UNCHALLENGED = 'The verifier had a refutation that passed its checks, which is kept as a note.';
const DISPUTED =
  'A challenger overturned a refutation, the verifier insisted on it, and a second challenger overturned it too. The claim is neither confirmed nor refuted. Read the note in the report, and decide.';
const NOTHING_BLOCKS = 'The verifier found nothing new that blocks.';

/** One verifier's attempt on a claim, with each refutation put before a fresh challenger. Failures are values. */
export function reviewSubject(run: Run, agents: Agents, assignment: Assignment): Promise<Review> {
  return new VerifierSession(run, agents, assignment).run();
}

export function failedReview(error: unknown): Review {
  return { findings: [], notes: [], confirmation: null, problems: [problemOf(error)] };
}

/** The comment shows one confirmation. The other verifiers' are in their transcripts. */
export function mergeReviews(reviews: Review[]): Review {
  const findings: Finding[] = [];
  for (const finding of reviews.flatMap((review) => review.findings)) {
    if (!findings.some((earlier) => isSameFault(earlier, finding))) findings.push(finding);
  }
  const notes = new Map(reviews.flatMap((review) => review.notes).map((note) => [note.summary, note]));
  const problems = reviews.flatMap((review) => review.problems);
  const confirmation = findings.length + problems.length === 0 ? (reviews[0]?.confirmation ?? null) : null;
  return { findings, notes: [...notes.values()], confirmation, problems };
}

/** A verifier and its challengers. Its Verdict goes back at most once for each of three causes. */
class VerifierSession {
  readonly #run: Run;
  readonly #agents: Agents;
  readonly #assignment: Assignment;
  readonly #checker: ReportChecker;
  readonly #sentBack = new Set<'ran-nothing' | 'unproven' | 'overturned'>();
  readonly #upheld: Finding[] = [];
  readonly #problems: Problem[] = [];
  #confirmation: Confirmation | null = null;
  #unproven: Unproven[] = [];
  #overturned: (Finding & { ruling: Ruling })[] = [];
  /** Overturned, and the verifier has been told why. */
  #objected: Finding[] = [];

  constructor(run: Run, agents: Agents, assignment: Assignment) {
    this.#run = run;
    this.#agents = agents;
    const known = assignment.known.filter(({ state }) => state === 'open' || state === 'intended');
    this.#assignment = { ...assignment, known };
    this.#checker = new ReportChecker(run, assignment.agent, assignment.subject);
  }

  async run(): Promise<Review> {
    await this.#converse().catch((error) => this.#problems.push(problemOf(error)));
    const unproven = this.#unproven.map(({ summary, why }) => ({
      summary,
      why: `Its evidence failed a check. ${why}`,
      evidence: [],
      counterexample: null,
    }));
    const notes = [...unproven, ...this.#checker.notes.values()];
    return mergeReviews([
      { findings: this.#upheld, notes, confirmation: this.#confirmation, problems: this.#problems },
    ]);
  }

  async #converse(): Promise<void> {
    const { agent, subject, known, budget } = this.#assignment;
    const role = this.#checker.role((verdict, activity) => this.#checker.check(verdict, activity));
    const verifier = (await this.#agents.runtime()).start(agent, role, { budget });
    try {
      let message: string | null = paragraphs(
        subject.briefing,
        knownFindingsBriefing(known),
        'Try to refute the claim.',
      );
      while (message) {
        const outcome = await verifier.ask(message);
        message = 'problem' in outcome ? this.#fail(outcome.problem) : await this.#answer(outcome.report);
      }
    } finally {
      await verifier.close();
    }
  }

  /** What to send back to the verifier, or null when its work has ended. */
  async #answer(report: VerifierReport): Promise<string | null> {
    if (report.kind === 'unverifiable') {
      return this.#fail({
        reason: 'unverifiable',
        message: `The verifier could not check the claim: ${report.summary}`,
      });
    }
    if (report.kind === 'confirmed') {
      if (!report.ranSomething && this.#upheld.length === 0 && this.#maySendBack('ran-nothing')) return RUN_SOMETHING;
      this.#confirmation = report.confirmation;
      return null;
    }

    this.#unproven = report.unproven;
    await this.#challengeAll(report.findings);
    if (this.#problems.length > 0) return null;
    const faults = report.unproven.map(({ why }) => why).join('\n');
    if (faults && this.#maySendBack('unproven')) {
      return `Not every finding was accepted.\n\n${faults}\n\nThe others are kept, so do not repeat them. Call Verdict again with these mended, or confirm if you drop them.`;
    }
    if (this.#upheld.length > 0) return null;
    if (faults) return this.#fail({ reason: 'bad-evidence', message: `A finding failed the checks twice. ${faults}` });
    if (this.#overturned.length > 0 && this.#maySendBack('overturned')) return this.#sendObjections();

    const isDisputed = this.#overturned.some(
      (finding) => !finding.ruling.declaredBy && this.#objected.some((earlier) => isSameFault(earlier, finding)),
    );
    if (isDisputed) return this.#fail({ reason: 'disputed', message: DISPUTED });
    this.#confirmation = { summary: NOTHING_BLOCKS, evidence: [] };
    return null;
  }

  async #challengeAll(reported: Finding[]): Promise<void> {
    const { subject, known, budget } = this.#assignment;
    const { notes } = this.#checker;
    const settled = new Set([...known, ...this.#upheld, ...this.#overturned].map(({ id }) => id));
    const challenges = reported
      .filter(({ id }) => !settled.has(id))
      .map(async (finding) => {
        const question = paragraphs(findingBriefing(finding), 'Rule on this refutation.');
        return { finding, outcome: await challenge(this.#run, this.#agents, { subject, question, budget }) };
      });

    for (const { finding, outcome } of await Promise.all(challenges)) {
      const { id, summary, evidence, counterexample } = finding;
      const keepAsNote = (why: string) => notes.set(id, { summary, why, evidence, counterexample });
      if ('problem' in outcome) {
        keepAsNote('No challenger could rule on it, so it may be a real fault.');
        this.#fail({ ...outcome.problem, message: `${outcome.problem.message} ${UNCHALLENGED}` });
      } else if (outcome.report.upheld) {
        notes.delete(id);
        this.#upheld.push({ ...finding, ruling: outcome.report });
      } else {
        keepAsNote(outcome.report.reason);
        this.#overturned.push({ ...finding, ruling: outcome.report });
      }
    }
  }

  /** A verifier often stops at its first fault, so it is asked whether it has another before the change passes. */
  #sendObjections(): string {
    const objections = this.#overturned.map(({ summary, ruling }) => `${summary}\nThe ruling: ${ruling.reason}`);
    [this.#objected, this.#overturned] = [this.#overturned, []];
    return paragraphs(
      'A challenger overturned your refutation, and it is kept as a note:',
      asData('objection', paragraphs(...objections)),
      'You have one more Verdict. Refute only with a case that this objection does not answer. If you have none, confirm.',
    );
  }

  #maySendBack(cause: 'ran-nothing' | 'unproven' | 'overturned'): boolean {
    if (this.#sentBack.has(cause)) return false;
    this.#sentBack.add(cause);
    return true;
  }

  #fail(problem: Problem): null {
    this.#problems.push(problem);
    return null;
  }
}
