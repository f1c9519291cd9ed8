/** Takes the tests that code cannot judge along the way of every finding: recorded, challenged, and given a counterexample. */

import { posix } from 'node:path';
import pLimit from 'p-limit';
import { testFindingId } from '../core/result/finding-id.ts';
import type { Counterexample, Finding, Problem } from '../core/result/result.ts';
import { inFolder } from '../core/shell.ts';
import { excerpt } from '../core/truncate.ts';
import type { FileTree } from '../git/file-tree.ts';
import { allFinished } from '../sandbox/folders.ts';
import type { TestQuestion } from '../suite/facts.ts';
import { asData } from './change/as-data.ts';
import type { Change } from './change/change.ts';
import { oneFileCommandOf } from './change/one-test.ts';
import { paragraphs } from './change/subject.ts';
import type { Ledger } from './findings/ledger.ts';
import { failedTestsOf } from './findings/probe-proof.ts';
import { type Probe, runProbe } from './findings/run-probe.ts';
import { challengeFindings } from './roles/challenger.ts';
import { TEST_QUESTIONS } from './roles/rules.ts';
import type { Agents } from './run/agents.ts';
import type { OpenSides } from './run/open-sides.ts';

/** More questions than this share challengers, since each challenger reads the claim and the diff again. */
const CHALLENGERS = 5;
const MOST_IN_A_BATCH = 20;
/** For all the questions of one challenger. */
const QUESTION_CHARACTERS = 40_000;
const OUTPUT_CHARACTERS = 2000;
/** A rerun may be a whole suite, which needs longer than a probe. */
const RERUN_TIMEOUT_MS = 600_000;

/** Has challengers rule on these questions, whose findings are in the ledger. */
export async function challengeTests(
  agents: Agents,
  ledger: Ledger,
  questions: TestQuestion[],
  subject: Change['subject'],
): Promise<Problem[]> {
  const size = Math.min(Math.ceil(questions.length / CHALLENGERS), MOST_IN_A_BATCH);
  const batches = questions.flatMap((_, index) => (index % size === 0 ? [questions.slice(index, index + size)] : []));
  const problems = await pLimit(CHALLENGERS).map(batches, (batch) => {
    const findings = batch.map(({ key }) => ledger.get(testFindingId(key)) as Finding);
    const question = paragraphs(
      '# The tests in question',
      'No verifier is behind these: running the suite raised them.',
      ...new Set(batch.map(({ kind }) => TEST_QUESTIONS[kind])),
      ...batch.map((asked, index) => questionBriefing(asked, index + 1, QUESTION_CHARACTERS / batch.length)),
      'Uphold a question if any one of its tests deserves it, and name that test in your reason.',
    );
    return challengeFindings(agents, ledger, findings, { subject, question });
  });
  return problems.flat();
}

function questionBriefing({ kind, tests, details, rerun }: TestQuestion, number: number, characters: number): string {
  const names = tests.map(({ name, file, message }) => `- ${[file, name, message].filter(Boolean).join(': ')}`);
  const facts = paragraphs(
    excerpt(names.join('\n'), characters / 2),
    excerpt(details, characters / 2),
    rerun && `With base's test files, this fails on head: ${excerpt(rerun.command, 500)}`,
  );
  return `## Question ${number} (${kind})\n\n${asData('tests', facts)}`;
}

/** Gives the upheld ones base's tests as a probe. The suite has shown the failure, so a finding also stands with none. */
export async function addCounterexamples(
  { plan, sides }: OpenSides,
  base: FileTree,
  ledger: Ledger,
  questions: TestQuestion[],
): Promise<void> {
  // The questions of one project may fall back on the same whole run, which is then made once.
  const tried = new Map<string, Counterexample | null>();

  async function replay(probe: Probe): Promise<Counterexample | null> {
    const [onBase, onHead] = await allFinished([runProbe(sides.base, probe), runProbe(sides.head, probe)]);
    if (onBase.exitCode !== 0 || onHead.exitCode === 0) return null;
    const failedTests = onHead.stopped ? undefined : await failedTestsOf(sides.head, probe);
    return {
      ...probe,
      failedTests,
      base: { exitCode: 0, output: '' },
      head: { exitCode: onHead.exitCode, output: '' },
    };
  }

  async function counterexampleOf({ project: name, tests, rerun }: TestQuestion): Promise<Counterexample | null> {
    if (!rerun) return null;
    const project = plan.projects.find((each) => each.name === name);
    const file = tests[0]?.file;
    const command = project && file && (await oneFileCommandOf(project, base, file));
    const narrow = command ? [{ files: filesOf(file, rerun), command: inFolder(project.path, command) }] : [];
    for (const oldTests of [...narrow, rerun]) {
      const key = JSON.stringify(oldTests);
      if (!tried.has(key)) tried.set(key, await replay({ ...oldTests, timeoutMs: RERUN_TIMEOUT_MS }));
      const found = tried.get(key);
      // What it prints is a suite's log, which stays out of the comment. The failures' messages stand for it.
      const output = tests.map(({ name, message }) => (message ? `${name}: ${message}` : name)).join('\n');
      if (found) return { ...found, head: { ...found.head, output: excerpt(output, OUTPUT_CHARACTERS) } };
    }
    return null;
  }

  for (const question of questions) {
    const finding = ledger.get(testFindingId(question.key));
    if (finding?.state !== 'open') continue;
    ledger.update({ ...finding, counterexample: await counterexampleOf(question).catch(() => null) });
  }
}

/** One test file with its snapshots, which are named after it. */
function filesOf(file: string, { files }: Probe): Probe['files'] {
  return files.filter(({ path }) => path === file || posix.basename(path).startsWith(`${posix.basename(file)}.`));
}
