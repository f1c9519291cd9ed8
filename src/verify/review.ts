import { problemOf } from '../settings/errors.ts';
import type { InconclusiveReason } from '../settings/reasons.ts';
import type { Budget } from '../subagent/budget.ts';
import type { Outcome } from '../subagent/role.ts';
import type { Runtime } from '../subagent/runtime.ts';
import { asData } from './as-data.ts';
import { CHALLENGER, challengerRole, challengerTask, type Ruling } from './challenger.ts';
import type { Crew } from './crew.ts';
import type { Run } from './run.ts';
import type { Subject } from './subject.ts';
import type { Refutation, Review } from './verdict.ts';
import { verifierRole } from './verifier.ts';

interface Assignment {
  /** The agent that takes the verifier's role. */
  agent: string;
  subject: Subject;
  /** A share of the run's budget, for the verifier and its challengers. */
  budget?: Budget;
}

/** One verifier's attempt on a claim, with each refutation put before a fresh challenger. Failures are values. */
export async function review(run: Run, crew: Crew, assignment: Assignment): Promise<Review> {
  try {
    return await argue(run, await crew.runtime(), assignment);
  } catch (error) {
    return { kind: 'unfinished', problem: problemOf(error) };
  }
}

async function argue(run: Run, runtime: Runtime, assignment: Assignment): Promise<Review> {
  const { agent, subject, budget } = assignment;
  const verifier = runtime.start(agent, verifierRole(run, agent, subject), { budget });
  try {
    let message = `${subject.briefing}\n\nTry to refute the claim.`;
    for (let overturns = 1; ; overturns++) {
      const outcome = await verifier.ask(message);
      if ('problem' in outcome) return { kind: 'unfinished', ...outcome };
      const { report } = outcome;
      if (report.kind === 'confirmed') return report;
      if (report.kind === 'unverifiable') return unfinished('unverifiable', couldNotCheck(report.summary));

      const ruling = await challenge(run, runtime, assignment, report);
      if ('problem' in ruling) return unfinished(ruling.problem.reason, `${ruling.problem.message} ${UNCHALLENGED}`);
      if (ruling.report.upheld) return { kind: 'upheld', refutation: report };
      if (overturns === 2) return unfinished('disputed', DISPUTED);
      message = objection(ruling.report);
    }
  } finally {
    await verifier.close();
  }
}

async function challenge(
  run: Run,
  runtime: Runtime,
  { subject, budget }: Assignment,
  refutation: Refutation,
): Promise<Outcome<Ruling>> {
  const challenger = runtime.start(CHALLENGER, challengerRole(run, subject), { budget });
  return challenger.ask(challengerTask(subject, refutation)).finally(() => challenger.close());
}

const UNCHALLENGED = 'The verifier had a refutation that passed its checks, so read its transcript.';
const DISPUTED =
  'The verifier offered two refutations, and a challenger overturned both. The claim is neither confirmed nor refuted; the transcripts hold both sides.';

function couldNotCheck(summary: string): string {
  return `The verifier could not check the claim: ${summary}`;
}

function objection({ reason }: Ruling): string {
  return [
    `A challenger overturned your refutation:\n\n${asData('objection', reason)}`,
    'You have one more Verdict. Refute only with a case that this objection does not answer. If you have none, confirm.',
  ].join('\n\n');
}

function unfinished(reason: InconclusiveReason, message: string): Review {
  return { kind: 'unfinished', problem: { reason, message } };
}
