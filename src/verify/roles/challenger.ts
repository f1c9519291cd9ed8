import * as z from 'zod/v4';
import type { Budget } from '../../agents/budget.ts';
import type { Role, Tool } from '../../agents/role.ts';
import { problemOf } from '../../core/errors.ts';
import type { Counterexample, Evidence, Finding, ProbeRun, Problem, Ruling } from '../../core/result/result.ts';
import { asData } from '../change/as-data.ts';
import { paragraphs, type Subject } from '../change/subject.ts';
import { isQuotedFrom, Rejected } from '../findings/evidence.ts';
import type { Ledger } from '../findings/ledger.ts';
import type { Agents } from '../run/agents.ts';
import { checked, reportOf, requireBrief } from './report-check.ts';
import { rulesFor } from './rules.ts';

export const CHALLENGER = 'challenger';

const UNCHALLENGED = 'A fault has replayed, and is kept until a challenger rules on it. The next run takes it up.';

const rulingInput = z.object({
  upheld: z.boolean(),
  reason: z.string().min(1),
  declaredBy: z.string().optional().describe('If the claim declares this behaviour: the exact words that do'),
});

/** The same for one question as for many, since the tools are part of the prefix that challengers share. */
const batchInput = rulingInput.extend({
  except: z
    .array(rulingInput.extend({ question: z.number().int() }))
    .optional()
    .describe(
      'Only for several numbered questions: those on which you rule otherwise. The fields above answer the rest',
    ),
});

interface Challenge {
  /** Called only once there is a model to ask. */
  subject(): Promise<Subject> | Subject;
  /** What to rule on. It follows the subject's briefing. */
  question: string;
  budget?: Budget;
}

/**
 * The one way from `unchallenged` to a ruling, whatever the proof. One fresh challenger rules on these findings, which
 * the question numbers from 1. If it cannot, they stay as they are.
 */
export async function challengeFindings(
  agents: Agents,
  ledger: Ledger,
  findings: Finding[],
  asked: Challenge,
): Promise<Problem[]> {
  try {
    const rulings = await askChallenger(agents, asked, findings.length);
    for (const [index, finding] of findings.entries()) ledger.rule(finding, rulings[index] as Ruling);
    return [];
  } catch (error) {
    const { reason, message } = problemOf(error);
    return [{ reason, step: 'challenger', message: `${message} ${UNCHALLENGED}` }];
  }
}

/** Gives each finding a challenger of its own. */
export async function challengeEach(
  agents: Agents,
  ledger: Ledger,
  findings: Finding[],
  { subject, budget }: Omit<Challenge, 'question'>,
): Promise<Problem[]> {
  const challenges = findings.map((finding) => {
    const question = paragraphs(findingBriefing(finding), 'Rule on this refutation.');
    return challengeFindings(agents, ledger, [finding], { subject, question, budget });
  });
  return (await Promise.all(challenges)).flat();
}

/** Puts one question before a fresh challenger. Throws when it gives no ruling. */
export async function challenge(agents: Agents, subject: Subject, question: string): Promise<Ruling> {
  return (await askChallenger(agents, { subject: () => subject, question }, 1))[0] as Ruling;
}

async function askChallenger(agents: Agents, asked: Challenge, count: number): Promise<Ruling[]> {
  await agents.runtime();
  const { claim, briefing, changes } = await asked.subject();
  const role: Role<z.infer<typeof batchInput>, Ruling[]> = {
    rules: rulesFor('challenger', changes !== null),
    briefing,
    side: 'head',
    access: 'read-only',
    tools: [agents.probesFor(CHALLENGER, changes !== null).tool as Tool],
    report: {
      name: 'Ruling',
      description: 'Upholds or overturns what you were asked about, and ends your work.',
      input: batchInput,
      check: (input) => checked(checkRulings(input, count, claim)),
    },
  };
  return reportOf(await agents.ask(CHALLENGER, role, asked.question, asked.budget));
}

async function checkRulings(input: z.infer<typeof batchInput>, count: number, claim: string): Promise<Ruling[]> {
  const { except = [] } = input;
  const stray = except.find(({ question }) => question < 1 || question > count);
  if (stray) throw new Rejected(`There is no question ${stray.question}. They run from 1 to ${count}.`);
  return Array.from({ length: count }, (_, index) => {
    const { upheld, reason, declaredBy } = except.find(({ question }) => question === index + 1) ?? input;
    requireBrief(reason, declaredBy);
    if (upheld || !declaredBy?.trim()) return { upheld, reason };
    if (isQuotedFrom(claim, declaredBy)) return { upheld, reason, declaredBy };
    throw new Rejected(
      'Your declaredBy is not in the claim as a whole phrase. Copy the words exactly. If there are none, the claim does not declare this.',
    );
  });
}

/** A finding as it would be posted, and nothing of how the verifier came to it. */
export function findingBriefing({ reason, summary, promise, evidence, counterexample }: Finding): string {
  return paragraphs(
    `# The refutation (${reason})`,
    asData('refutation', paragraphs(summary, promise && `The promise: ${promise}`, ...evidence.map(quoteLine))),
    counterexample ? `# Its replay\n\n${replayBriefing(counterexample)}` : 'It comes with no probe.',
  );
}

export function quoteLine({ path, line, side, quote }: Evidence): string {
  return `${path}:${line} (${side}): ${quote}`;
}

export function replayBriefing({ files, command, base, head, input, expected, actual }: Counterexample): string {
  const outcome = (side: string, run: ProbeRun | null) => run && `${side}: exit ${run.exitCode}\n${run.output}`;
  const replay = paragraphs(
    ...Object.entries({ input, expected, actual }).map(([name, value]) => value && `Stated ${name}: ${value}`),
    ...files.map(({ path, content }) => `File ${path}:\n${content}`),
    `Command: ${command}`,
    outcome('base', base),
    outcome('head, on both runs', head),
  );
  return asData('replay', replay);
}
