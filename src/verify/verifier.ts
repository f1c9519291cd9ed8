import * as z from 'zod/v4';
import type { ChangedFile } from '../git/changed-file.ts';
import type { FileTree } from '../git/file-tree.ts';
import { messageOf, Unfinished } from '../settings/errors.ts';
import type { Activity, Role, Tool } from '../subagent/role.ts';
import { canBeQuoted, checkQuote, isQuotedFrom, Rejected, repositoryPath } from './evidence.ts';
import { Probes } from './probes.ts';
import { checked, requireBrief } from './report-check.ts';
import type { Evidence } from './result.ts';
import { verifierRules } from './rules.ts';
import type { Run } from './run.ts';
import type { Subject } from './subject.ts';
import type { Confirmation, Refutation } from './verdict.ts';

export const VERIFIER = 'adversarial-verifier';

const citation = z.object({
  path: z.string(),
  line: z.number().int(),
  quote: z.string().max(600).describe('Copied exactly, without the line number or the sign of the diff'),
  side: z.enum(['base', 'head']).optional(),
});

const verdictInput = z.object({
  verdict: z.enum(['CONFIRMED', 'REFUTED', 'INCONCLUSIVE']),
  summary: z.string().min(1).describe('With input, expected and actual: 300 words at most'),
  evidence: z.array(citation).max(10).default([]),
  probe: z.string().optional().describe('The id of the probe that fails, such as probe-1'),
  promise: z.string().max(1000).optional().describe("The author's exact words that head does not keep"),
  input: z.string().optional(),
  expected: z.string().optional(),
  actual: z.string().optional(),
});

type VerdictInput = z.infer<typeof verdictInput>;
type Trees = Record<'base' | 'head', FileTree>;

type VerifierReport = Confirmation | Refutation | { kind: 'unverifiable'; summary: string };

export function verifierRole(run: Run, agent: string, subject: Subject): Role<VerdictInput, VerifierReport> {
  const { repository, revisions } = run;
  const trees = { base: repository.tree(revisions.base), head: repository.tree(revisions.head) };
  const probes = new Probes(run, agent, subject.changes !== null);

  async function check(report: VerdictInput, activity: Activity): Promise<VerifierReport> {
    const { verdict, summary } = report;
    requireBrief(summary, report.input, report.expected, report.actual);
    if (verdict === 'INCONCLUSIVE') return { kind: 'unverifiable', summary };

    const citations = report.evidence.map((cited) => ({ ...cited, path: repositoryPath(repository.root, cited.path) }));
    const evidence = await Promise.all(citations.map((cited) => checkQuote(cited, trees))).catch((error) => {
      throw error instanceof Unfinished ? new Rejected(messageOf(error)) : error;
    });
    if (verdict === 'REFUTED') return checkRefutation(report, evidence, subject, probes);

    if (activity.failed > 0 && activity.succeeded === 0) {
      throw new Rejected(
        'Every one of your tool calls failed, so you have checked nothing. Check it, or say INCONCLUSIVE.',
      );
    }
    await requireOwnQuote(evidence, subject.changes, trees);
    return { kind: 'confirmed', summary, evidence };
  }

  return {
    rules: verifierRules(subject.changes !== null),
    side: 'head',
    access: 'read-only',
    tools: [probes.tool as Tool],
    report: {
      name: 'Verdict',
      description: 'Gives your verdict, and ends your work.',
      input: verdictInput,
      check: (report, activity) => checked(check(report, activity)),
    },
  };
}

async function checkRefutation(
  { summary, probe, promise: cited, input, expected, actual }: VerdictInput,
  evidence: Evidence[],
  { claim, changes }: Subject,
  probes: Probes,
): Promise<Refutation> {
  // A standing claim is its own promise.
  const quoted = cited && isQuotedFrom(claim, cited) ? cited : null;
  const promise = quoted ?? (changes === null && !cited ? claim : null);
  const noPromise = cited ? 'Your promise is not in the claim' : 'You gave no promise';
  const refutation = { kind: 'refuted', summary, evidence, promise } as const;

  if (!probe) {
    const need =
      "A refutation needs a probe; or, for what cannot be run, a quote and the author's exact words as promise.";
    if (!promise) throw new Rejected(`${noPromise}. ${need}`);
    if (evidence.length === 0) throw new Rejected(`You gave no quote. ${need}`);
    return { ...refutation, reason: 'contradicted', counterexample: null };
  }

  const counterexample = { ...(await probes.replay(probe)), input, expected, actual };
  if (counterexample.base?.exitCode === 0) return { ...refutation, reason: 'regression', counterexample };
  if (promise) return { ...refutation, reason: 'claim-unmet', counterexample };
  const failing = changes === null ? `${probe} fails` : `${probe} fails on base too, so it is no regression`;
  throw new Rejected(`${failing}. It blocks only if it breaks a promise in the author's exact words. ${noPromise}.`);
}

async function requireOwnQuote(evidence: Evidence[], changes: ChangedFile[] | null, trees: Trees): Promise<void> {
  if (changes === null) {
    if (evidence.length === 0) throw new Rejected('CONFIRMED needs a quote from the code that keeps the claim.');
    return;
  }
  const changed = new Set(changes.flatMap(({ path, basePath }) => [path, basePath]));
  if (evidence.some(({ path }) => changed.has(path))) return;
  // A change of nothing but images or empty files has no line to quote.
  for (const { kind, status, path } of changes) {
    if (kind === 'text' && (await canBeQuoted(trees[status === 'deleted' ? 'base' : 'head'], path))) {
      throw new Rejected(`CONFIRMED needs at least one quote from a changed file, such as ${path}.`);
    }
  }
}
