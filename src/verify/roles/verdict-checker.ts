import * as z from 'zod/v4';
import type { Activity, Role, Tool } from '../../agents/role.ts';
import { Unfinished } from '../../core/errors.ts';
import { findingId } from '../../core/result/finding-id.ts';
import type { Checks, Counterexample, Evidence, Note, RefutationReason } from '../../core/result/result.ts';
import { excerpt } from '../../core/truncate.ts';
import type { Subject } from '../change/subject.ts';
import {
  canBeQuoted,
  checkQuote,
  firstQuotableAddition,
  isOfChangedLine,
  isQuotedFrom,
  Rejected,
  repositoryPath,
} from '../findings/evidence.ts';
import type { Fault } from '../findings/ledger.ts';
import type { Agents } from '../run/agents.ts';
import type { Probes } from './probe-tool.ts';
import { checked, requireBrief } from './report-check.ts';
import { rulesFor } from './rules.ts';

export const VERIFIER = 'adversarial-verifier';

const MOST_FINDINGS = 10;
export const NOTE_CHARACTERS = 2000;
/** The Agent tool counts too, since a child may have run something. */
const TOOLS_THAT_RUN = ['Probe', 'Bash', 'Agent'];

const citation = z.object({
  path: z.string(),
  line: z.number().int(),
  quote: z.string().describe('Copied exactly, without the line number or the sign of the diff'),
  side: z.enum(['base', 'head']).optional(),
});

const findingInput = z.object({
  summary: z.string().min(1).describe('With input, expected and actual: 300 words at most. Put code in backticks'),
  evidence: z.array(citation).max(10).default([]).describe('The faulty line comes first'),
  probe: z.string().optional().describe('The id of the probe that fails, such as probe-1'),
  promise: z
    .string()
    .max(1000)
    .optional()
    .describe('Exact words of the claim, or of a standing claim, that head does not keep'),
  input: z.string().optional().describe('Code alone, as are expected and actual'),
  expected: z.string().optional(),
  actual: z.string().optional(),
});

const noteInput = z.union([z.string(), z.object({ summary: z.string(), evidence: z.array(citation).catch([]) })]);

const verdictInput = z
  .object({
    verdict: z.enum(['CONFIRMED', 'REFUTED', 'INCONCLUSIVE']),
    summary: z.string().min(1).describe('300 words at most. Put code in backticks'),
    evidence: z.array(citation).max(10).default([]).describe('For CONFIRMED: the changed lines that keep the claim'),
    findings: z.array(findingInput).max(MOST_FINDINGS).default([]).describe('For REFUTED: one for each fault'),
    notes: z.array(noteInput).default([]).describe('What is true and worth knowing, and does not block'),
  })
  .refine(({ verdict, findings }) => verdict !== 'REFUTED' || findings.length > 0, {
    path: ['findings'],
    error: 'REFUTED needs at least one, with its own summary, evidence and probe',
  });

export type VerdictInput = z.infer<typeof verdictInput>;
type FindingInput = z.infer<typeof findingInput>;

/** A checked Verdict that refutes nothing. */
export type Conclusion =
  | { kind: 'confirmed'; confirmation: Checks['confirmation']; ranSomething: boolean }
  | { kind: 'unverifiable'; summary: string };

/** Checks one verifier's Verdicts, and keeps the notes that they give rise to. A failed check throws `Rejected`. */
export class VerdictChecker {
  /** By the id of the fault that a note once was, or else by its words. */
  readonly notes = new Map<string, Note>();
  readonly probes: Probes;
  readonly #subject: Subject;

  constructor(agents: Agents, agent: string, subject: Subject) {
    this.probes = agents.probesFor(agent, subject.changes !== null);
    this.#subject = subject;
  }

  /** The verifier's role, with the given check on its Verdict. */
  role<Report>(check: (verdict: VerdictInput, activity: Activity) => Promise<Report>): Role<VerdictInput, Report> {
    return {
      rules: rulesFor('verifier', this.#subject.changes !== null),
      side: 'head',
      access: 'read-only',
      tools: [this.probes.tool as Tool],
      report: {
        name: 'Verdict',
        description: 'Gives your verdict, and ends your work.',
        input: verdictInput,
        check: (verdict, activity) => checked(check(verdict, activity)),
      },
    };
  }

  async conclusion(report: VerdictInput, activity: Activity): Promise<Conclusion> {
    const { verdict, summary } = report;
    if (report.findings.length > 0) {
      throw new Rejected('Only REFUTED has findings. Say REFUTED if they block, and else give them as notes.');
    }
    requireBrief(summary);
    if (verdict === 'INCONCLUSIVE') {
      // The hooks come first, since the comment cuts a long summary.
      return { kind: 'unverifiable', summary: [...activity.hookBlocks, summary].join(' ') };
    }

    const evidence = await this.quotes(report.evidence);
    if (activity.failed > 0 && activity.succeeded === 0) {
      throw new Rejected(
        'Every one of your tool calls failed, so you have checked nothing. Check it, or say INCONCLUSIVE.',
      );
    }
    await requireOwnQuote(evidence, this.#subject);
    const ranSomething = activity.tools.some((name) => TOOLS_THAT_RUN.includes(name));
    return { kind: 'confirmed', confirmation: { summary, evidence }, ranSomething };
  }

  quotes(citations: FindingInput['evidence']): Promise<Evidence[]> {
    const { root, trees } = this.#subject;
    const found = citations.map((cited) => checkQuote({ ...cited, path: repositoryPath(root, cited.path) }, trees));
    return Promise.all(found).catch((error) => {
      throw error instanceof Unfinished ? new Rejected(error.message) : error;
    });
  }

  /** A note blocks nothing, so none is sent back: it only loses the quotes that cannot be found. */
  async keepNotes(notes: VerdictInput['notes']): Promise<void> {
    for (const note of notes) {
      const given = typeof note === 'string' ? { summary: note, evidence: [] } : note;
      const summary = excerpt(given.summary.trim(), NOTE_CHARACTERS);
      const evidence = await Promise.all(given.evidence.map((cited) => this.quotes([cited]).catch(() => [])));
      if (summary) this.notes.set(summary, { summary, evidence: evidence.flat(), counterexample: null });
    }
  }

  /** Finds its quotes, and replays its probe. */
  async fault(fault: FindingInput): Promise<Fault> {
    const { summary, probe, promise: cited } = fault;
    requireBrief(summary, fault.input, fault.expected, fault.actual);
    const evidence = await this.quotes(fault.evidence);
    const promise = promiseIn(this.#subject, cited);
    const noPromise = cited ? 'Your promise is not in the claim as a whole phrase' : 'You gave no promise';
    const proven = (reason: RefutationReason, counterexample: Counterexample | null): Fault => {
      const proof = { evidence, promise, counterexample };
      this.notes.delete(findingId(proof));
      return { id: findingId(proof), reason, summary, ...proof };
    };

    if (!probe) {
      const need =
        "A refutation needs a probe; or, for what cannot be run, a quote and the author's exact words as promise.";
      if (!promise) throw new Rejected(`${noPromise}. ${need}`);
      if (evidence.length === 0) throw new Rejected(`You gave no quote. ${need}`);
      return proven('contradicted', null);
    }

    const counterexample = { ...(await this.probes.replay(probe)), ...caseAsCode(fault) };
    if (counterexample.base?.exitCode === 0) return proven('regression', counterexample);
    if (promise) return proven('claim-unmet', counterexample);

    const need = `It blocks only if it breaks a promise in the author's exact words. ${noPromise}.`;
    if (!counterexample.base) throw new Rejected(`${probe} fails. ${need}`);
    const why = 'Its probe fails on base too, and no words of the claim were shown to promise otherwise.';
    this.notes.set(findingId({ evidence, promise, counterexample }), { summary, why, evidence, counterexample });
    throw new Rejected(`${probe} fails on base too, so it is no regression, and is kept as a note. ${need}`);
  }
}

/** These are shown as code, so the marks that a model puts around code are taken off. */
export function caseAsCode(fault: FindingInput): Pick<Counterexample, 'input' | 'expected' | 'actual'> {
  const bare = (text?: string): string | undefined =>
    text?.replace(/^```\w*\n((?:(?!```).)*)\n```$/s, '$1').replace(/^`((?:(?!\$\{)[^`])+)`$/, '$1');
  return { input: bare(fault.input), expected: bare(fault.expected), actual: bare(fault.actual) };
}

function promiseIn({ claim, standingClaims, changes }: Subject, cited?: string): string | null {
  // In an audit, the claim is its own promise.
  if (!cited) return changes === null ? claim : null;
  return [claim, ...standingClaims].some((text) => isQuotedFrom(text, cited)) ? cited : null;
}

async function requireOwnQuote(evidence: Evidence[], { changes, trees }: Subject): Promise<void> {
  if (changes === null) {
    if (evidence.length === 0) throw new Rejected('CONFIRMED needs a quote from the code that keeps the claim.');
    return;
  }
  if (evidence.some((quote) => isOfChangedLine(quote, changes))) return;
  for (const file of changes) {
    const line = firstQuotableAddition(file);
    if (!line || !(await canBeQuoted(trees.head, file.path))) continue;
    throw new Rejected(
      `CONFIRMED needs a quote of a changed line, such as ${file.path}:${line}. A line that the change removes needs "side": "base".`,
    );
  }
  // Where no word is added, what keeps the claim is the code that is left. Images and empty files have none.
  if (evidence.some((quote) => changes.some(({ path, basePath }) => [path, basePath].includes(quote.path)))) return;
  for (const { kind, status, path } of changes) {
    if (kind === 'text' && (await canBeQuoted(trees[status === 'deleted' ? 'base' : 'head'], path))) {
      throw new Rejected(`CONFIRMED needs at least one quote from a changed file, such as ${path}.`);
    }
  }
}
