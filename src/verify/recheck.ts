/** Carries the findings of earlier runs over to a new head. */

import { problemOf } from '../core/errors.ts';
import type { Finding, Problem } from '../core/result/result.ts';
import { changedFiles } from '../git/diff.ts';
import { entriesOf, orNull } from '../git/run-git.ts';
import type { SuiteOutcome } from '../suite/facts.ts';
import { readStandingClaims } from './change/standing-claims.ts';
import type { Subject } from './change/subject.ts';
import { newSentences, quotesNewWords, rewordingOf, sentenceHashes, stillSays } from './findings/claim-sentences.ts';
import type { Ledger } from './findings/ledger.ts';
import {
  alwaysShowsFault,
  failsAlike,
  heldToScripts,
  type Replay,
  RUNS_TO_CLOSE,
  replayProbe,
} from './findings/probe-proof.ts';
import { proofOf } from './findings/proof.ts';
import { findQuotes } from './findings/quote-proof.ts';
import type { Probe } from './findings/run-probe.ts';
import { type Answers, newStateOf, type ReplayFacts } from './findings/table.ts';
import { outcomeOfTests } from './findings/tests-proof.ts';
import { mendProbe, ruleOnNewWords } from './roles/second-look.ts';
import type { Agents } from './run/agents.ts';
import type { Run } from './run/run.ts';
import { commitTrees } from './run/target.ts';
import { HISTORY_STEP, withDefaultStep } from './verdict.ts';

type RecheckedRun = Pick<Run, 'repository' | 'revisions' | 'settings' | 'policy' | 'ready'>;

/** What the findings are checked against, beside the run's commits. */
interface RecheckBasis {
  /** As it reads now. */
  claim: string;
  /** Called only when a model is needed. */
  subject(): Promise<Subject>;
  /** Given for the findings whose proof is tests. */
  suite?: SuiteOutcome;
  /** In an audit only a passing probe closes a finding that has one, and no challenger can call it obsolete. */
  isAudit?: boolean;
}

/** Gives each finding its new state in the ledger. One that could not be checked keeps its state, and is a problem. */
export async function recheckFindings(
  run: RecheckedRun & Pick<Run, 'progress'>,
  agents: Agents,
  ledger: Ledger,
  findings: Finding[],
  basis: RecheckBasis,
): Promise<Problem[]> {
  const unanswered: Problem[] = [];
  // One at a time, so that no probe runs out of time because of another.
  for (const earlier of findings) {
    const { finding, problems } = await new Recheck(run, agents, basis, earlier).settle();
    run.progress('history', `Finding ${finding.id} is ${finding.state}. ${finding.resolution}`);
    ledger.update(finding);
    unanswered.push(...problems);
  }
  return withDefaultStep(HISTORY_STEP, unanswered);
}

/** What the table is told when an answer cannot be had. None of these closes a finding. */
const FAIL_CLOSED: Answers = { head: 'unknown', failsOnBase: false, declaredBy: null, secondLook: 'fails' };

/** Gets the answers that the table asks for about one finding, and keeps in the finding what was learnt. */
class Recheck {
  readonly #run: RecheckedRun;
  readonly #agents: Agents;
  readonly #basis: RecheckBasis;
  readonly #finding: Finding & { wording: string[] };
  /** What its probe did on head. */
  #replay: Replay | null = null;

  constructor(run: RecheckedRun, agents: Agents, basis: RecheckBasis, finding: Finding) {
    this.#run = run;
    this.#agents = agents;
    this.#basis = basis;
    // Where the earlier sentences are not known, none counts as new.
    this.#finding = { ...finding, wording: finding.wording ?? sentenceHashes(basis.claim) };
  }

  async settle(): Promise<{ finding: Finding; problems: Problem[] }> {
    const { state, reason, acceptedBy, ruling } = this.#finding;
    const observed: ReplayFacts = {
      ...{ state, acceptedBy, ruling },
      proof: proofOf(this.#finding).kind,
      isRegression: reason === 'regression',
      promiseGone: await this.#isPromiseGone().catch(() => false),
    };
    const answerers = {
      head: () => this.#outcomeOnHead(),
      failsOnBase: () => this.#failsOnBase(),
      declaredBy: () => this.#declaringWords(),
      secondLook: () => this.#secondLook(),
    };
    const problems: Problem[] = [];
    for (;;) {
      const next = newStateOf(observed);
      if ('state' in next) return { finding: { ...this.#finding, ...next }, problems };
      const answer = await answerers[next.needs]().catch((error) => {
        problems.push(problemOf(error));
        return FAIL_CLOSED[next.needs];
      });
      Object.assign(observed, { [next.needs]: answer });
    }
  }

  async #isPromiseGone(): Promise<boolean> {
    const { promise } = this.#finding;
    if (promise === null || stillSays(this.#basis.claim, promise)) return false;
    const standing = (await readStandingClaims(this.#run.policy, this.#run.settings.claimsFile)) ?? [];
    if (standing.some(({ claim }) => stillSays(claim, promise))) return false;
    const reworded = rewordingOf(promise, this.#basis.claim, this.#finding.wording);
    this.#finding.promise = reworded ?? promise;
    return reworded === undefined;
  }

  async #outcomeOnHead(): Promise<Answers['head']> {
    const finding = this.#finding;
    const proof = proofOf(finding);
    const { suite } = this.#basis;
    if (proof.kind === 'tests') return suite ? outcomeOfTests(suite, proof.names) : 'unknown';
    if (proof.kind === 'quote') return this.#followQuotes();
    // The probe decides. The quotes are only brought up to date, for the annotations.
    await this.#followQuotes().catch(() => {});

    this.#replay = await this.#replayOnHead(proof.probe, finding.state === 'fixed' ? 1 : RUNS_TO_CLOSE);
    const { outcome, run } = this.#replay;
    if (outcome !== 'fails') return outcome;
    if (!failsAlike(proof.probe.head, run)) return 'changed';
    finding.counterexample = await heldToScripts({ ...proof.probe, head: run }, commitTrees(this.#run).head);
    return 'fails';
  }

  async #replayOnHead(probe: Probe, runs: number): Promise<Replay> {
    const { base, head } = commitTrees(this.#run);
    const held = await heldToScripts(probe, this.#basis.isAudit ? undefined : base);
    return replayProbe((await this.#run.ready).sides.head, head, held, runs);
  }

  /** Moves the quotes to where they stand now, and says what is left of them. */
  async #followQuotes(): Promise<Answers['head']> {
    const { evidence, outcome } = await findQuotes(this.#finding.evidence, commitTrees(this.#run), (quote) =>
      this.#filesThatMayHold(quote),
    );
    this.#finding.evidence = evidence;
    return outcome;
  }

  /** The change's files. An audit has no change, so there it is every file that holds the quote's longest word. */
  async #filesThatMayHold(quote: string): Promise<string[]> {
    const { repository, revisions } = this.#run;
    const { base, head } = revisions;
    if (!this.#basis.isAudit) {
      return (await changedFiles(repository, base, head)).flatMap(({ kind, path }) => (kind === 'text' ? [path] : []));
    }
    const [word = quote] = quote.match(/\w+/g)?.sort((one, other) => other.length - one.length) ?? [];
    const found = await repository.store.git(['grep', '-l', '-z', '-I', '-F', '-e', word, head, '--']).catch(orNull);
    return entriesOf(found ?? '').map((entry) => entry.slice(head.length + 1));
  }

  async #failsOnBase(): Promise<Answers['failsOnBase']> {
    const { counterexample, state } = this.#finding;
    const { sides, plan } = await this.#run.ready;
    // A failure on base means nothing if the probe never passed there, or if base runs with head's build output.
    if (counterexample?.base?.exitCode !== 0 || plan.staleBase) return false;
    return alwaysShowsFault(sides.base, counterexample, state === 'note' ? 1 : RUNS_TO_CLOSE);
  }

  async #declaringWords(): Promise<Answers['declaredBy']> {
    const finding = this.#finding;
    const { claim } = this.#basis;
    const before = finding.ruling?.upheld === false ? finding.ruling.declaredBy : undefined;
    if (before && stillSays(claim, before)) return before;

    const added = newSentences(claim, finding.wording);
    if (added.length === 0) return null;
    const ruling = await ruleOnNewWords(this.#agents, await this.#subject(), finding, added.join('\n'));
    const { upheld, declaredBy } = ruling;
    const isDeclared = !upheld && declaredBy !== undefined && quotesNewWords(declaredBy, claim, finding.wording);
    finding.wording = sentenceHashes(claim, finding.wording);
    if (upheld || isDeclared) finding.ruling = ruling;
    return isDeclared ? declaredBy : null;
  }

  /** With no model it throws, before any side is set up for a briefing. */
  async #subject(): Promise<Subject> {
    await this.#agents.runtime();
    return this.#basis.subject();
  }

  async #secondLook(): Promise<Answers['secondLook']> {
    const finding = this.#finding;
    const failure = this.#replay?.run;
    const { head } = this.#run.revisions;
    const last = finding.secondLook;
    if (last?.obsolete && (!failure || (last.failure && failsAlike(last.failure, failure)))) return 'obsolete';
    if (last?.head === head && !last.obsolete) return 'fails';

    const outcome = await mendProbe(this.#agents, await this.#subject(), finding, this.#replay);
    const mustPass = this.#replay && (this.#basis.isAudit || this.#replay.outcome === 'unseen');
    const obsolete = outcome.kind === 'obsolete' && !mustPass;
    finding.secondLook = obsolete ? { head, obsolete, failure } : { head, obsolete };
    if (obsolete) return 'obsolete';
    if (outcome.kind === 'mended') finding.counterexample = outcome.counterexample;
    if (outcome.kind !== 'passes' || !finding.counterexample) return 'fails';

    // A counterexample shows a failure, so the mended probe keeps the one that the old probe showed.
    const mended = { ...outcome.counterexample, head: finding.counterexample.head };
    if ((await this.#replayOnHead(mended, RUNS_TO_CLOSE)).outcome !== 'passes') return 'fails';
    finding.counterexample = mended;
    return 'passes';
  }
}
