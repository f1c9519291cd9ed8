/** What models are asked about a finding of an earlier run, when replaying its probe does not settle it. */

import type { AgentOutcome } from '../../agents/role.ts';
import { problemOf } from '../../core/errors.ts';
import type { Counterexample, Finding, ProbeRun, Problem, Ruling } from '../../core/result/result.ts';
import { asData } from '../change/as-data.ts';
import { paragraphs, type Subject } from '../change/subject.ts';
import { Rejected } from '../findings/evidence.ts';
import type { Agents } from '../run/agents.ts';
import type { Run } from '../run/run.ts';
import { challenge, findingBriefing, quoteLine, replayBriefing } from './challenger.ts';
import { requireBrief } from './report-check.ts';
import { SECOND_LOOK } from './rules.ts';
import { caseAsCode, faultsIn, ReportChecker, VERIFIER, type VerifierInput } from './verifier.ts';

type Mending =
  /** The mended probe still fails on head, or it passes there. Its run on base may fail for want of a new name. */
  | { kind: 'mended' | 'passes'; counterexample: Counterexample; ruling: Ruling }
  | { kind: 'obsolete'; ruling: Ruling }
  /** Nothing was shown, so the finding stays as it was. */
  | { kind: 'stands'; ruling?: Ruling }
  | { kind: 'unfinished'; problem: Problem };

/** A verifier's checked answer. */
interface VerifierAnswer {
  verdict: VerifierInput['verdict'];
  account: string;
  counterexample: Counterexample | null;
}

/** It is overturned only with `declaredBy`, which code has found in the claim. Failures are values. */
export async function ruleOnNewWords(
  run: Run,
  agents: Agents,
  subject: Subject,
  finding: Finding,
  newWords: string,
): Promise<AgentOutcome<Ruling>> {
  const words = `# The claim's new words\n\n${asData('new-words', newWords)}`;
  const question = paragraphs(findingBriefing(finding), words, SECOND_LOOK.newWords);
  const outcome = await challenge(run, agents, { subject, question });
  return 'problem' in outcome ? outcome : { report: { ...outcome.report, upheld: !outcome.report.declaredBy } };
}

/**
 * Asks a verifier to mend a probe that now fails in another way, or to show the finding obsolete, and a challenger to
 * rule on that. `nowOnHead` is null for a finding that has no probe. Failures are values.
 */
export async function mendProbe(
  run: Run,
  agents: Agents,
  subject: Subject,
  finding: Finding,
  nowOnHead: ProbeRun | null,
): Promise<Mending> {
  const now = nowOnHead
    ? `Its probe now fails in another way.\n\n${asData('failure', `exit ${nowOnHead.exitCode}\n${nowOnHead.output}`)}`
    : 'Some of the code that it quotes has changed since.';
  const history = paragraphs(findingBriefing(finding), `# Since then\n\nThat was an earlier head. ${now}`);
  const proposed = await propose(run, agents, subject, history).catch((error) => ({ problem: problemOf(error) }));
  if ('problem' in proposed) return { kind: 'unfinished', ...proposed };
  const { verdict, account, counterexample } = proposed.report;
  if (verdict === 'INCONCLUSIVE' || (verdict === 'REFUTED' && !counterexample)) return { kind: 'stands' };

  const question = paragraphs(
    history,
    `# What a verifier now says\n\n${asData('account', account)}`,
    counterexample && `Its mended probe:\n\n${replayBriefing(counterexample)}`,
    verdict === 'REFUTED' ? SECOND_LOOK.stillFails : SECOND_LOOK.gone,
  );
  const outcome = await challenge(run, agents, { subject, question });
  if ('problem' in outcome) return { kind: 'unfinished', ...outcome };
  const ruling = outcome.report;
  if (ruling.upheld !== (verdict === 'REFUTED')) return { kind: 'stands', ruling };
  if (!counterexample) return { kind: 'obsolete', ruling };
  return { kind: ruling.upheld ? 'mended' : 'passes', counterexample, ruling };
}

async function propose(
  run: Run,
  agents: Agents,
  subject: Subject,
  history: string,
): Promise<AgentOutcome<VerifierAnswer>> {
  const checker = new ReportChecker(run, VERIFIER, subject);
  const role = checker.role(async (report): Promise<VerifierAnswer> => {
    const { verdict } = report;
    const [fault = report] = faultsIn(report);
    requireBrief(fault.summary, fault.input, fault.expected, fault.actual);
    if (verdict === 'INCONCLUSIVE') return { verdict, account: fault.summary, counterexample: null };

    const evidence = await checker.quotes(fault.evidence);
    if (verdict === 'CONFIRMED' && !fault.probe && evidence.length === 0) {
      throw new Rejected('CONFIRMED needs a mended probe that passes, or a quote that shows why none can be written.');
    }
    const replay =
      fault.probe && (await checker.probes.replay(fault.probe, verdict === 'REFUTED' ? 'fails' : 'passes'));
    const counterexample = replay ? { ...replay, ...caseAsCode(fault) } : null;
    return { verdict, account: paragraphs(fault.summary, ...evidence.map(quoteLine)), counterexample };
  });
  const verifier = (await agents.runtime()).start(VERIFIER, role);
  return verifier.ask(paragraphs(subject.briefing, history, SECOND_LOOK.mend)).finally(() => verifier.close());
}
