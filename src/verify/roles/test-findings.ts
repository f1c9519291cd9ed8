import { posix } from 'node:path';
import { testFindingId } from '../../core/result/finding-id.ts';
import type { Counterexample, Evidence, Finding, Ruling } from '../../core/result/result.ts';
import { inFolder } from '../../core/shell.ts';
import { excerpt } from '../../core/truncate.ts';
import type { FileTree } from '../../git/file-tree.ts';
import type { Sides } from '../../sandbox/checkout.ts';
import { allFinished } from '../../sandbox/folders.ts';
import type { TestQuestion } from '../../suite/facts.ts';
import { oneFileCommandOf } from '../change/one-test.ts';
import { nearestLine } from '../findings/evidence.ts';
import type { Run } from '../run/run.ts';
import { runStoredProbe } from './probe-tool.ts';

const NAMED_TESTS = 3;
const OUTPUT_CHARACTERS = 2000;
/** A rerun may be a whole suite, which needs longer than a probe. */
const RERUN_TIMEOUT_MS = 600_000;

const SUMMARIES: Record<TestQuestion['kind'], (names: string) => string> = {
  rewritten: (names) => `The change rewrites or drops ${names}, and base's version fails on the new code.`,
  edited: (names) => `The change edits ${names} to check less or something else, and the claim does not declare that.`,
  'fails-differently': (names) => `The change makes ${names} fail in another way than on base.`,
};

type OldTests = NonNullable<TestQuestion['rerun']>;

/**
 * Makes the finding for a question that a challenger upheld. The suite has already shown the failure, so a finding
 * stands even where it gets no counterexample or quote.
 */
export function testFindings(
  run: Pick<Run, 'repository' | 'revisions' | 'ready'>,
): (question: TestQuestion, ruling: Ruling) => Promise<Finding> {
  const base = run.repository.tree(run.revisions.base);
  // The questions of one project may fall back on the same whole run, which is then made once.
  const tried = new Map<string, Counterexample | null>();

  async function counterexampleOf(question: TestQuestion): Promise<Counterexample | null> {
    const { plan, sides } = await run.ready;
    const project = plan.projects.find(({ name }) => name === question.project);
    const file = question.tests[0]?.file;
    if (!question.rerun) return null;
    const command = project && file && (await oneFileCommandOf(project, base, file));
    const narrow = command ? [{ files: filesOf(file, question.rerun), command: inFolder(project.path, command) }] : [];

    for (const oldTests of [...narrow, question.rerun]) {
      const key = JSON.stringify(oldTests);
      if (!tried.has(key)) tried.set(key, await replay(sides, oldTests));
      const found = tried.get(key);
      // What it prints is a suite's log, which stays out of the comment. The failures' messages stand for it.
      if (found) return { ...found, head: { ...found.head, output: failuresOf(question) } };
    }
    return null;
  }

  return async (question, ruling) => {
    const counterexample = await counterexampleOf(question).catch(() => null);
    return findingOf(question, ruling, { evidence: await quoteOf(question, base).catch(() => []), counterexample });
  };
}

/** One test file with its snapshots, which are named after it. */
function filesOf(file: string, { files }: OldTests): OldTests['files'] {
  return files.filter(({ path }) => path === file || posix.basename(path).startsWith(`${posix.basename(file)}.`));
}

/** Null unless it passes on base and fails on head. */
async function replay(sides: Sides, oldTests: OldTests): Promise<Counterexample | null> {
  const probe = { ...oldTests, timeoutMs: RERUN_TIMEOUT_MS };
  const [base, head] = await allFinished([runStoredProbe(sides.base, probe), runStoredProbe(sides.head, probe)]);
  if (base.exitCode !== 0 || head.exitCode === 0) return null;
  return { ...probe, base: { exitCode: 0, output: '' }, head: { exitCode: head.exitCode, output: '' } };
}

function failuresOf({ tests }: TestQuestion): string {
  return excerpt(
    tests.map(({ name, message }) => (message ? `${name}: ${message}` : name)).join('\n'),
    OUTPUT_CHARACTERS,
  );
}

/** Such as `"a", "b", "c" and 2 more`. */
export function firstNames(tests: TestQuestion['tests']): string {
  const named = tests.slice(0, NAMED_TESTS).map(({ name }) => `"${name}"`);
  return named.join(', ') + (tests.length > NAMED_TESTS ? ` and ${tests.length - NAMED_TESTS} more` : '');
}

function findingOf(
  question: TestQuestion,
  ruling: Ruling,
  proof: Pick<Finding, 'evidence' | 'counterexample'>,
): Finding {
  const { kind, key, tests } = question;
  const names = tests.map(({ name }) => name);
  return {
    id: testFindingId(key),
    state: 'open',
    reason: 'regression',
    summary: SUMMARIES[kind](`the ${names.length === 1 ? 'test' : 'tests'} ${firstNames(tests)}`),
    ...proof,
    promise: null,
    ruling,
    tests: { key, names },
  };
}

/** The line of base that names the first test. Runners put its file, class or suite before the name in the source. */
async function quoteOf({ tests: [test] }: TestQuestion, base: FileTree): Promise<Evidence[]> {
  const text = test?.file && (await base.read(test.file));
  if (!test?.file || !text) return [];
  const line = nearestLine(text, test.name.split(/ > |::/).at(-1) ?? '', 1);
  const quote = line && text.split('\n')[line - 1]?.trim().slice(0, 200);
  return line && quote ? [{ path: test.file, line, quote, side: 'base' }] : [];
}
