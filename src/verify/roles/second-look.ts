/** What models are asked about a finding of an earlier run, when a replay does not settle it. Failures throw. */

import type { Counterexample, Finding, Ruling } from '../../core/result/result.ts';
import { asData } from '../change/as-data.ts';
import { paragraphs, type Subject } from '../change/subject.ts';
import { Rejected } from '../findings/evidence.ts';
import type { Replay } from '../findings/probe-proof.ts';
import type { Agents } from '../run/agents.ts';
import { challenge, findingBriefing, quoteLine, replayBriefing } from './challenger.ts';
import { reportOf, requireBrief } from './report-check.ts';
import { SECOND_LOOK } from './rules.ts';
import { caseAsCode, VERIFIER, VerdictChecker, type VerdictInput } from './verdict-checker.ts';

type Mending =
  /** The mended probe still fails on head, or it passes there. Its run on base may fail for want of a new name. */
  | { kind: 'mended' | 'passes'; counterexample: Counterexample }
  | { kind: 'obsolete' }
  /** Nothing was shown, so the finding stays as it was. */
  | { kind: 'stands' };

/** A verifier's checked answer. */
interface VerifierAnswer {
  verdict: VerdictInput['verdict'];
  account: string;
  counterexample: Counterexample | null;
}

/** It is overturned only with `declaredBy`, which code has found in the claim. */
export async function ruleOnNewWords(
  agents: Agents,
  subject: Subject,
  finding: Finding,
  newWords: string,
): Promise<Ruling> {
  const words = `# The claim's new words\n\n${asData('new-words', newWords)}`;
  const ruling = await challenge(agents, subject, paragraphs(findingBriefing(finding), words, SECOND_LOOK.newWords));
  return { ...ruling, upheld: !ruling.declaredBy };
}

/**
 * Asks a verifier to mend a probe that no longer shows its fault as it did, or to show the finding obsolete, and a challenger to
 * rule on that. `replay` is null for a finding that has no probe.
 */
export async function mendProbe(
  agents: Agents,
  subject: Subject,
  finding: Finding,
  replay: Replay | null,
): Promise<Mending> {
  const history = paragraphs(
    findingBriefing(finding),
    `# Since then\n\nThat was an earlier head. ${whatChanged(replay)}`,
  );
  const { verdict, account, counterexample } = await propose(agents, subject, history);
  if (verdict === 'INCONCLUSIVE' || (verdict === 'REFUTED' && !counterexample)) return { kind: 'stands' };

  const question = paragraphs(
    history,
    `# What a verifier now says\n\n${asData('account', account)}`,
    counterexample && `Its mended probe:\n\n${replayBriefing(counterexample)}`,
    verdict === 'REFUTED' ? SECOND_LOOK.stillFails : SECOND_LOOK.gone,
  );
  const ruling = await challenge(agents, subject, question);
  if (ruling.upheld !== (verdict === 'REFUTED')) return { kind: 'stands' };
  if (!counterexample) return { kind: 'obsolete' };
  return { kind: ruling.upheld ? 'mended' : 'passes', counterexample };
}

function whatChanged(replay: Replay | null): string {
  if (!replay) return 'Some of the code that it quotes has changed since.';
  const output = asData('output', `exit ${replay.run.exitCode}\n${replay.run.output}`);
  return paragraphs(replay.outcome === 'unseen' ? SECOND_LOOK.unseen : 'Its probe now fails in another way.', output);
}

async function propose(agents: Agents, subject: Subject, history: string): Promise<VerifierAnswer> {
  const checker = new VerdictChecker(agents, VERIFIER, subject);
  const role = checker.role(async (report): Promise<VerifierAnswer> => {
    const { verdict } = report;
    const fault = report.findings[0] ?? { summary: report.summary, evidence: report.evidence };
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
  return reportOf(await agents.ask(VERIFIER, role, paragraphs(subject.briefing, history, SECOND_LOOK.mend)));
}
