/** Carries the findings of earlier runs over to a new head. */

import { problemOf } from '../../core/errors.ts';
import { isSameFault } from '../../core/result/finding-id.ts';
import type { Finding, ProbeRun, Problem } from '../../core/result/result.ts';
import { changedFiles } from '../../git/diff.ts';
import { entriesOf, orNull } from '../../git/run-git.ts';
import { readStandingClaims } from '../change/standing-claims.ts';
import type { Subject } from '../change/subject.ts';
import { mendProbe, ruleOnNewWords } from '../roles/second-look.ts';
import type { Agents } from '../run/agents.ts';
import type { Run } from '../run/run.ts';
import { newSentences, quotesNewWords, rewordingOf, stillSays, wordingOf } from './claim-sentences.ts';
import type { History } from './history.ts';
import { alwaysShowsFault, failsAlike, findQuotes, firstFailure, RUNS_TO_CLOSE } from './proofs.ts';
import { type Answers, acceptance, newStateOf, type ReplayFacts } from './table.ts';

/** What the findings are checked against, beside the run's commits. */
export interface CurrentChange {
  claim: string;
  /** Called only when a model is needed. */
  subject(): Promise<Subject>;
  /** For a finding that the suite made: whether its tests still fail, or null when the suite cannot tell. */
  testsFail?(finding: Finding): Promise<boolean | null> | boolean | null;
  /** In an audit only a passing probe closes a finding that has one, and no challenger can call it obsolete. */
  isAudit?: boolean;
}

export interface Rechecked {
  findings: Finding[];
  /** What kept a finding from being checked. That finding keeps its state, or is open. */
  problems: Problem[];
}

/** Gives the same findings in the same order, each in its new state. Failures are values. */
export async function recheckFindings(
  run: Run,
  agents: Agents,
  history: History,
  change: CurrentChange,
): Promise<Rechecked> {
  const rechecked: Rechecked = { findings: [], problems: [] };
  // One at a time, so that no probe runs out of time because of another.
  for (const earlier of history.findings) {
    const acceptedBy = earlier.acceptedBy ?? history.accepted[earlier.id];
    const recheck = new Recheck(run, agents, change, { ...earlier, acceptedBy });
    const finding = await recheck.settle();
    run.progress('history', `Finding ${finding.id} is ${finding.state}. ${finding.resolution}`);
    rechecked.findings.push(finding);
    rechecked.problems.push(...recheck.problems);
  }
  return rechecked;
}

/** Adds this run's findings to the rechecked ones, so that each fault is listed once. The open ones come first. */
export function mergeFindings(
  rechecked: Finding[],
  found: Finding[],
  { claim, accepted }: { claim: string; accepted: History['accepted'] },
): Finding[] {
  const merged = new Map(rechecked.map((finding) => [finding.id, finding]));
  for (const finding of found) {
    const isKnown = [...merged.values()].some(
      (other) => (other.state === 'open' || other.state === 'intended') && isSameFault(other, finding),
    );
    if (isKnown) continue;
    // One that was closed is replaced by its new proof, which may rest on another promise.
    const previousState = merged.get(finding.id)?.previousState;
    const acceptedBy = accepted[finding.id];
    merged.set(finding.id, {
      ...finding,
      wording: wordingOf(claim),
      ...(previousState && { previousState, resolution: 'It was found again.' }),
      ...(acceptedBy && { ...acceptance(acceptedBy), acceptedBy }),
    });
  }
  return [...merged.values()].sort((one, other) => Number(other.state === 'open') - Number(one.state === 'open'));
}

/** What the table is told when an answer cannot be had. None of these closes a finding. */
const FAIL_CLOSED: Answers = { head: 'unknown', failsOnBase: false, declaredBy: null, secondLook: 'fails' };

/** Gets the answers that the table asks for about one finding, and keeps in the finding what was learnt. */
class Recheck {
  readonly problems: Problem[] = [];
  readonly #run: Run;
  readonly #agents: Agents;
  readonly #change: CurrentChange;
  readonly #finding: Finding & { wording: string[] };
  /** How the probe fails on head. */
  #failure: ProbeRun | null = null;

  constructor(run: Run, agents: Agents, change: CurrentChange, finding: Finding) {
    this.#run = run;
    this.#agents = agents;
    this.#change = change;
    // Where the earlier wording is not known, no word counts as new.
    this.#finding = { ...finding, wording: finding.wording ?? wordingOf(change.claim) };
  }

  async settle(): Promise<Finding> {
    const { state, reason, acceptedBy, tests, counterexample } = this.#finding;
    const observed: ReplayFacts = {
      proof: tests ? 'tests' : counterexample ? 'probe' : 'quote',
      state,
      isRegression: reason === 'regression',
      acceptedBy,
      promiseGone: await this.#isPromiseGone().catch(() => false),
    };
    for (;;) {
      const next = newStateOf(observed);
      if ('state' in next) return { ...this.#finding, ...next, previousState: state };
      const answer = await this[next.needs]().catch((error) => {
        this.problems.push(problemOf(error));
        return FAIL_CLOSED[next.needs];
      });
      Object.assign(observed, { [next.needs]: answer });
    }
  }

  async #isPromiseGone(): Promise<boolean> {
    const { promise } = this.#finding;
    if (promise === null || stillSays(this.#change.claim, promise)) return false;
    const standing = (await readStandingClaims(this.#run.policy, this.#run.settings.claimsFile)) ?? [];
    if (standing.some(({ claim }) => stillSays(claim, promise))) return false;
    const reworded = rewordingOf(promise, this.#change.claim, this.#finding.wording);
    this.#finding.promise = reworded ?? promise;
    return reworded === undefined;
  }

  async head(): Promise<Answers['head']> {
    const finding = this.#finding;
    if (finding.tests) {
      const fails = (await this.#change.testsFail?.(finding)) ?? null;
      return fails === null ? 'unknown' : fails ? 'fails' : 'passes';
    }
    if (!finding.counterexample) return this.#followQuotes();
    // The probe decides. The quotes are only brought up to date, for the annotations.
    await this.#followQuotes().catch(() => {});

    const { sides } = await this.#run.ready;
    const runs = finding.state === 'fixed' ? 1 : RUNS_TO_CLOSE;
    this.#failure = await firstFailure(sides.head, finding.counterexample, runs);
    if (!this.#failure) return 'passes';
    if (!failsAlike(finding.counterexample.head, this.#failure)) return 'changed';
    finding.counterexample = { ...finding.counterexample, head: this.#failure };
    return 'fails';
  }

  /** Moves the quotes to where they stand now, and says what is left of them. */
  async #followQuotes(): Promise<Answers['head']> {
    const { repository, revisions } = this.#run;
    const trees = { base: repository.tree(revisions.base), head: repository.tree(revisions.head) };
    const { evidence, outcome } = await findQuotes(this.#finding.evidence, trees, (quote) =>
      this.#filesThatMayHold(quote),
    );
    this.#finding.evidence = evidence;
    return outcome;
  }

  /** The change's files. An audit has no change, so there it is every file that holds the quote's longest word. */
  async #filesThatMayHold(quote: string): Promise<string[]> {
    const { repository, revisions } = this.#run;
    const { base, head } = revisions;
    if (!this.#change.isAudit) {
      return (await changedFiles(repository, base, head)).flatMap(({ kind, path }) => (kind === 'text' ? [path] : []));
    }
    const [word = quote] = quote.match(/\w+/g)?.sort((one, other) => other.length - one.length) ?? [];
    const found = await repository.store.git(['grep', '-l', '-z', '-I', '-F', '-e', word, head, '--']).catch(orNull);
    return entriesOf(found ?? '').map((entry) => entry.slice(head.length + 1));
  }

  async failsOnBase(): Promise<Answers['failsOnBase']> {
    const { counterexample, state } = this.#finding;
    const { sides, plan } = await this.#run.ready;
    // A failure on base means nothing if the probe never passed there, or if base runs with head's build output.
    if (counterexample?.base?.exitCode !== 0 || plan.staleBase) return false;
    return alwaysShowsFault(sides.base, counterexample, state === 'note' ? 1 : RUNS_TO_CLOSE);
  }

  async declaredBy(): Promise<Answers['declaredBy']> {
    const finding = this.#finding;
    const { claim, subject } = this.#change;
    const before = finding.ruling?.upheld === false ? finding.ruling.declaredBy : undefined;
    if (before && stillSays(claim, before)) return before;

    const added = newSentences(claim, finding.wording);
    if (added.length === 0) return null;
    const outcome = await ruleOnNewWords(this.#run, this.#agents, await subject(), finding, added.join('\n'));
    if ('problem' in outcome) {
      this.problems.push(outcome.problem);
      return null;
    }
    const { upheld, declaredBy } = outcome.report;
    const isDeclared = !upheld && declaredBy !== undefined && quotesNewWords(declaredBy, claim, finding.wording);
    finding.wording = wordingOf(claim, finding.wording);
    if (upheld || isDeclared) finding.ruling = outcome.report;
    return isDeclared ? declaredBy : null;
  }

  async secondLook(): Promise<Answers['secondLook']> {
    const finding = this.#finding;
    const failure = this.#failure ?? undefined;
    const { head } = this.#run.revisions;
    const last = finding.secondLook;
    if (last?.obsolete && (!failure || (last.failure && failsAlike(last.failure, failure)))) return 'obsolete';
    if (last?.head === head && !last.obsolete) return 'fails';

    const outcome = await mendProbe(this.#run, this.#agents, await this.#change.subject(), finding, this.#failure);
    if (outcome.kind === 'unfinished') {
      this.problems.push(outcome.problem);
      return 'fails';
    }
    const obsolete = outcome.kind === 'obsolete' && !(this.#change.isAudit && finding.counterexample);
    finding.secondLook = obsolete ? { head, obsolete, failure } : { head, obsolete };
    if (obsolete) return 'obsolete';
    if (outcome.kind === 'mended') finding.counterexample = outcome.counterexample;
    if (outcome.kind !== 'passes' || !finding.counterexample) return 'fails';

    // A counterexample shows a failure, so the mended probe keeps the one that the old probe showed.
    const mended = { ...outcome.counterexample, head: finding.counterexample.head };
    if (await firstFailure((await this.#run.ready).sides.head, mended, RUNS_TO_CLOSE)) return 'fails';
    finding.counterexample = mended;
    return 'passes';
  }
}
