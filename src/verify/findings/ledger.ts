import { isSameFault } from '../../core/result/finding-id.ts';
import { blocks, isOpen } from '../../core/result/finding-state.ts';
import type { Finding, Note, Ruling, StandingClaim } from '../../core/result/result.ts';
import { sentenceHashes } from './claim-sentences.ts';
import type { History } from './history.ts';
import { stateAfterRuling, withAcceptance } from './table.ts';

/** What a verifier or the suite reports, once its proof has been checked. */
export type Fault = Omit<Finding, 'state'>;

/**
 * Every finding on one claim. A fault enters as soon as its proof holds, and only a ruling takes it out. No step hands
 * findings on to another, so no step's failure can lose one.
 */
export class Ledger {
  readonly #history: History;
  readonly #claim: string;
  readonly #standingClaim: StandingClaim | undefined;
  readonly #earlier = new Map<string, Finding>();
  readonly #reported = new Map<string, Finding>();
  readonly #refutation = new AbortController();

  constructor(history: History, claim: string | StandingClaim) {
    this.#history = history;
    this.#claim = typeof claim === 'string' ? claim : claim.claim;
    this.#standingClaim = typeof claim === 'string' ? undefined : claim;
    for (const finding of carriedOver(history)) this.#earlier.set(finding.id, this.#onThisClaim(finding));
  }

  /** Aborts once this run has found a finding to be open, so that work which only a pass needs can stop. */
  get refuted(): AbortSignal {
    return this.#refutation.signal;
  }

  /** Each fault once. One that was closed and is found again is replaced by its new proof. */
  get findings(): Finding[] {
    const listed = new Map(this.#earlier);
    const standing = [...this.#reported.values()].filter((finding) => !isOverturned(finding));
    for (const finding of standing.sort((one, other) => Number(isOpen(other)) - Number(isOpen(one)))) {
      if (!repeats(finding, listed.values())) listed.set(finding.id, finding);
    }
    return [...listed.values()];
  }

  /** The verifiers' faults that a challenger overturned. A ruling on tests is shown beside those tests instead. */
  get notes(): Note[] {
    return [...this.#reported.values()]
      .filter((finding) => isOverturned(finding) && !finding.tests)
      .map(({ summary, ruling, evidence, counterexample }) => ({
        ...{ summary, why: ruling?.reason, ruling },
        ...{ evidence, counterexample },
      }));
  }

  /** The ids that were stored with the history during this run, and are no findings after all. */
  get dismissed(): string[] {
    const listed = new Set(this.findings.map(({ id }) => id));
    return [...this.#reported.keys()].filter((id) => !listed.has(id));
  }

  get(id: string): Finding | undefined {
    return this.#reported.get(id) ?? this.#earlier.get(id);
  }

  /** Those of some earlier findings that now await a challenger. */
  awaitingRuling(earlier: Finding[]): Finding[] {
    return earlier.flatMap(({ id }) => this.get(id) ?? []).filter(({ state }) => state === 'unchallenged');
  }

  update(finding: Finding): void {
    (this.#reported.has(finding.id) ? this.#reported : this.#earlier).set(finding.id, finding);
    if (isOpen(finding)) this.#refutation.abort();
  }

  /** Enters and stores the faults that are not known yet. Gives those that now await a challenger. */
  async record(faults: Fault[]): Promise<Finding[]> {
    const ruled = [...this.#reported.values()].filter(isOpen);
    const added = faults
      .map((fault) => this.#entryFor(fault))
      .filter((finding) => !repeats(finding, [...this.#earlier.values(), ...ruled]));
    for (const finding of added) this.#reported.set(finding.id, finding);
    const unchallenged = added.filter(blocks);
    if (unchallenged.length > 0) await this.#history.keep?.(unchallenged);
    return unchallenged;
  }

  /** Two verifiers may report the same probe, and each gets a challenger. One who upholds it is enough. */
  rule(finding: Finding, ruling: Ruling): void {
    if (this.get(finding.id)?.state === 'open') return;
    const { state, resolution } = stateAfterRuling(ruling);
    const wording = sentenceHashes(this.#claim, finding.wording);
    this.update({ ...finding, state, ...(finding.previousState && { resolution }), ruling, wording });
  }

  #entryFor(fault: Fault): Finding {
    const previousState = this.#earlier.get(fault.id)?.previousState;
    const again = previousState && { previousState, resolution: 'It was found again.' };
    const finding: Finding = { ...fault, ...again, state: 'unchallenged', wording: sentenceHashes(this.#claim) };
    return withAcceptance(this.#onThisClaim(finding), this.#history.accepted);
  }

  #onThisClaim(finding: Finding): Finding {
    return this.#standingClaim ? { ...finding, standingClaim: this.#standingClaim } : finding;
  }
}

/** The earlier findings as they stand before any is replayed. */
export function carriedOver({ findings, accepted }: History): Finding[] {
  return findings.map((finding) => withAcceptance({ ...finding, previousState: finding.state }, accepted));
}

/** Verifiers are told of such a finding, so that they look for others. */
export function isInForce(finding: Finding): boolean {
  return blocks(finding) || finding.state === 'intended';
}

function repeats(finding: Finding, others: Iterable<Finding>): boolean {
  return [...others].some((other) => isInForce(other) && isSameFault(other, finding));
}

function isOverturned({ ruling }: Finding): boolean {
  return ruling?.upheld === false;
}
