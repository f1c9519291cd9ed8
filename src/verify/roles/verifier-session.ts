import type { Budget } from '../../agents/budget.ts';
import type { Activity } from '../../agents/role.ts';
import { problemOf } from '../../core/errors.ts';
import { isSameFault } from '../../core/result/finding-id.ts';
import type { Checks, Finding, Note, Problem } from '../../core/result/result.ts';
import { excerpt } from '../../core/truncate.ts';
import type { MeasuredProbe } from '../../suite/coverage/measure.ts';
import { asData } from '../change/as-data.ts';
import { knownFindingsBriefing, paragraphs, type Subject } from '../change/subject.ts';
import { NOTHING_UNCHECKED, type Unchecked } from '../coverage-check.ts';
import { Rejected } from '../findings/evidence.ts';
import type { Ledger } from '../findings/ledger.ts';
import type { Agents } from '../run/agents.ts';
import { challengeEach } from './challenger.ts';
import { checked } from './report-check.ts';
import { uncheckedBriefing } from './unchecked.ts';
import { type Conclusion, NOTE_CHARACTERS, VerdictChecker, type VerdictInput } from './verdict-checker.ts';

/** How verifiers' work ended. Their findings are in the ledger. */
export interface Review extends Pick<Checks, 'confirmation' | 'problems'> {
  notes: Note[];
  /** Those that they ran to an end on head. */
  probes: MeasuredProbe[];
}

interface Assignment {
  /** The agent that takes the verifier's role. */
  agent: string;
  subject: Subject;
  /** The findings that it need not report again. */
  known: Finding[];
  /** A share of the run's budget, for the verifier and its challengers. */
  budget?: Budget;
  /** What its part of the change still lacks after these probes. A standing claim has no change. */
  measureProbes?(probes: MeasuredProbe[]): Promise<Unchecked>;
}

/** A reported fault that failed a check. */
interface Unproven {
  summary: string;
  why: string;
}

type Objection = 'unchecked' | 'unproven' | 'overturned';

type Report = Conclusion | { kind: 'refuted'; unproven: Unproven[] };

const DISPUTED =
  'A challenger overturned a refutation, the verifier insisted on it, and a second challenger overturned it too. The claim is neither confirmed nor refuted. Read the ruling, and decide.';
const NOTHING_BLOCKS = 'The verifier found nothing new that blocks.';

/** One verifier's attempt on a claim, with its challengers. Its Verdict goes back at most once for each of three causes. */
export class VerifierSession {
  readonly #agents: Agents;
  readonly #ledger: Ledger;
  readonly #assignment: Assignment;
  readonly #checker: VerdictChecker;
  readonly #sentBack = new Set<Objection>();
  readonly #problems: Problem[] = [];
  /** The ids of the faults that it has proved since it last heard an objection. */
  readonly #proven = new Set<string>();
  /** Recorded, and not yet put before a challenger. */
  #waiting: Finding[] = [];
  /** Overturned, and the verifier has been told why. */
  #objected: Finding[] = [];
  #unproven: Unproven[] = [];
  #confirmation: Checks['confirmation'] = null;

  constructor(agents: Agents, ledger: Ledger, assignment: Assignment) {
    this.#agents = agents;
    this.#ledger = ledger;
    this.#assignment = assignment;
    this.#checker = new VerdictChecker(agents, assignment.agent, assignment.subject);
  }

  /** Failures are values. */
  async run(): Promise<Review> {
    await this.#converse().catch((error) => this.#fail(problemOf(error)));
    const unproven = this.#unproven.map(({ summary, why }) => ({
      summary,
      why: `Its evidence failed a check. ${why}`,
      evidence: [],
      counterexample: null,
    }));
    const notes = [...unproven, ...this.#checker.notes.values()];
    return { notes, probes: this.#checker.probes.finished, confirmation: this.#confirmation, problems: this.#problems };
  }

  async #converse(): Promise<void> {
    const { agent, subject, known, budget } = this.#assignment;
    const role = this.#checker.role((verdict, activity) => this.#check(verdict, activity));
    const verifier = (await this.#agents.runtime()).start(agent, role, { budget });
    const task = paragraphs(subject.briefing, knownFindingsBriefing(known), 'Try to refute the claim.');
    try {
      for (let message: string | null = task; message; ) {
        const outcome = await verifier.ask(message);
        // A confirmation that went back only for a closer look stands if there is no money left for that.
        const stands = this.#confirmation && 'problem' in outcome && outcome.problem.reason === 'budget';
        if (!stands) this.#confirmation = null;
        if ('problem' in outcome && !stands) this.#fail(outcome.problem);
        // What it has proved is challenged, even if it then failed, or was held back by a hook and changed its mind.
        const asked = { subject: () => subject, budget };
        this.#problems.push(...(await challengeEach(this.#agents, this.#ledger, this.#waiting.splice(0), asked)));
        message = 'report' in outcome && this.#problems.length === 0 ? await this.#answer(outcome.report) : null;
      }
    } finally {
      await verifier.close();
    }
  }

  /** Each fault is recorded as soon as it is proven. The whole Verdict goes back only when none is. */
  async #check(verdict: VerdictInput, activity: Activity): Promise<Report> {
    await this.#checker.keepNotes(verdict.notes);
    if (verdict.verdict !== 'REFUTED') return this.#checker.conclusion(verdict, activity);
    this.#confirmation = null;
    const { findings } = verdict;
    const unproven: Unproven[] = [];
    for (const [index, reported] of findings.entries()) {
      const outcome = await checked(this.#checker.fault(reported));
      if ('rejected' in outcome) {
        const label = findings.length > 1 ? `Finding ${index + 1}: ` : '';
        unproven.push({ summary: excerpt(reported.summary, NOTE_CHARACTERS), why: label + outcome.rejected });
      } else if (!this.#proven.has(outcome.accepted.id)) {
        this.#proven.add(outcome.accepted.id);
        this.#waiting.push(...(await this.#ledger.record([outcome.accepted])));
      }
    }
    if (unproven.length === findings.length) throw new Rejected(unproven.map(({ why }) => why).join('\n'));
    return { kind: 'refuted', unproven };
  }

  /** What to send back to the verifier, or null when its work has ended. */
  async #answer(report: Report): Promise<string | null> {
    const own = [...this.#proven].flatMap((id) => this.#ledger.get(id) ?? []);
    const overturned = own.filter(({ ruling }) => ruling?.upheld === false);
    const hasRefuted = own.some(({ state, acceptedBy }) => state === 'open' || acceptedBy);

    if (report.kind === 'unverifiable') {
      const message = `The verifier could not check the claim: ${report.summary}`;
      return this.#fail({ reason: 'unverifiable', message });
    }
    if (report.kind === 'confirmed') return hasRefuted ? null : this.#answerConfirmation(report);

    this.#unproven = report.unproven;
    const faults = report.unproven.map(({ why }) => why).join('\n');
    if (faults && this.#maySendBack('unproven')) {
      return `Not every finding was accepted.\n\n${faults}\n\nThe others are kept, so do not repeat them. Call Verdict again with these mended, or confirm if you drop them.`;
    }
    if (hasRefuted) return null;
    if (faults) return this.#fail({ reason: 'bad-evidence', message: `A finding failed the checks twice. ${faults}` });
    if (overturned.length > 0 && this.#maySendBack('overturned')) return this.#sendObjections(overturned);

    const isDisputed = overturned.some(
      (finding) => !finding.ruling?.declaredBy && this.#objected.some((earlier) => isSameFault(earlier, finding)),
    );
    if (isDisputed) return this.#fail({ reason: 'disputed', message: DISPUTED });
    this.#confirmation = { summary: NOTHING_BLOCKS, evidence: [] };
    return null;
  }

  async #answerConfirmation({ confirmation, ranSomething }: Report & { kind: 'confirmed' }): Promise<string | null> {
    let message = '';
    if (this.#maySendBack('unchecked')) {
      const unchecked = await this.#assignment.measureProbes?.(this.#checker.probes.finished);
      message = uncheckedBriefing(unchecked ?? NOTHING_UNCHECKED, ranSomething);
    }
    if (ranSomething || !message) this.#confirmation = confirmation;
    return message || null;
  }

  /** A verifier often stops at its first fault, so it is asked whether it has another before the change passes. */
  #sendObjections(overturned: Finding[]): string {
    this.#objected = overturned;
    this.#proven.clear();
    const objections = overturned.map(({ summary, ruling }) => `${summary}\nThe ruling: ${ruling?.reason}`);
    return paragraphs(
      'A challenger overturned your refutation, and it is kept as a note:',
      asData('objection', paragraphs(...objections)),
      'You have one more Verdict. Refute only with a case that this objection does not answer. If you have none, confirm.',
    );
  }

  #maySendBack(cause: Objection): boolean {
    if (this.#sentBack.has(cause)) return false;
    this.#sentBack.add(cause);
    return true;
  }

  #fail(problem: Problem): null {
    this.#problems.push(problem);
    return null;
  }
}
