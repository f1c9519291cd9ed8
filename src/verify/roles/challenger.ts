import * as z from 'zod/v4';
import type { Budget } from '../../agents/budget.ts';
import type { AgentOutcome, Role, Tool } from '../../agents/role.ts';
import { problemOf } from '../../core/errors.ts';
import type { Counterexample, Evidence, Finding, ProbeRun, Ruling } from '../../core/result/result.ts';
import { asData } from '../change/as-data.ts';
import { paragraphs, type Subject } from '../change/subject.ts';
import { isQuotedFrom, Rejected } from '../findings/evidence.ts';
import type { Agents } from '../run/agents.ts';
import type { Run } from '../run/run.ts';
import { Probes } from './probe-tool.ts';
import { checked, requireBrief } from './report-check.ts';
import { challengerRules } from './rules.ts';

export const CHALLENGER = 'challenger';

export const rulingInput = z.object({
  upheld: z.boolean(),
  reason: z.string().min(1),
  declaredBy: z.string().optional().describe('If the claim declares this behaviour: the exact words that do'),
});

interface Challenge {
  subject: Subject;
  /** What to rule on. It follows the subject's briefing. */
  question: string;
  budget?: Budget;
}

/** Puts one question before a fresh challenger. Failures are values. */
export function challenge(run: Run, agents: Agents, asked: Challenge): Promise<AgentOutcome<Ruling>> {
  return challengeWith(run, agents, asked, rulingInput, (ruling) => checkRuling(ruling, asked.subject.claim));
}

/** The same, for a Ruling of another form. `check` may throw `Rejected`. */
export async function challengeWith<Input, Report>(
  run: Run,
  agents: Agents,
  { subject, question, budget }: Challenge,
  input: z.ZodType<Input>,
  check: (input: Input) => Report,
): Promise<AgentOutcome<Report>> {
  const isChange = subject.changes !== null;
  const role: Role<Input, Report> = {
    rules: challengerRules(isChange),
    side: 'head',
    access: 'read-only',
    tools: [new Probes(run, CHALLENGER, isChange).tool as Tool],
    report: {
      name: 'Ruling',
      description: 'Upholds or overturns what you were asked about, and ends your work.',
      input,
      check: (ruling) => checked(Promise.resolve(ruling).then(check)),
    },
  };
  try {
    const challenger = (await agents.runtime()).start(CHALLENGER, role, { budget });
    return await challenger.ask(paragraphs(subject.briefing, question)).finally(() => challenger.close());
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

export function checkRuling({ upheld, reason, declaredBy }: Ruling, claim: string): Ruling {
  requireBrief(reason, declaredBy);
  if (upheld || !declaredBy?.trim()) return { upheld, reason };
  if (isQuotedFrom(claim, declaredBy)) return { upheld, reason, declaredBy };
  throw new Rejected(
    'Your declaredBy is not in the claim as a whole phrase. Copy the words exactly. If there are none, the claim does not declare this.',
  );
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
