import pLimit from 'p-limit';
import * as z from 'zod/v4';
import type { AgentOutcome } from '../../agents/role.ts';
import { problemOf } from '../../core/errors.ts';
import type { Finding, Problem, Ruling } from '../../core/result/result.ts';
import { excerpt } from '../../core/truncate.ts';
import type { TestQuestion } from '../../suite/facts.ts';
import { asData } from '../change/as-data.ts';
import { type Change, describeChange, subjectWithin } from '../change/change.ts';
import { type DescribedChange, paragraphs } from '../change/subject.ts';
import { Rejected } from '../findings/evidence.ts';
import type { Agents } from '../run/agents.ts';
import type { Run } from '../run/run.ts';
import { challenge, challengeWith, checkRuling, rulingInput } from './challenger.ts';
import { TEST_QUESTIONS } from './rules.ts';
import { testFindings } from './test-findings.ts';

/** More questions than this share challengers, since each challenger is sent the claim and the diff again. */
const CHALLENGERS = 5;
const MOST_IN_A_BATCH = 20;
const DIFF_CHARACTERS = 50_000;
/** For all the questions of one challenger. */
const QUESTION_CHARACTERS = 40_000;

const batchInput = rulingInput.extend({
  except: z
    .array(rulingInput.extend({ question: z.number().int() }))
    .default([])
    .describe('The questions on which you rule otherwise. The fields above answer all the rest'),
});

/** `finding` is set when the ruling upholds the question. */
export type TestRuling =
  { question: TestQuestion; ruling: Ruling; finding: Finding | null } | { question: TestQuestion; problem: Problem };

/** Puts the tests that code cannot judge before fresh challengers, and keeps their order. Failures are values. */
export async function ruleOnTests(
  run: Run,
  agents: Agents,
  change: Change,
  questions: TestQuestion[],
): Promise<TestRuling[]> {
  if (questions.length === 0) return [];
  try {
    await agents.runtime();
    const described = await describeChange(run, change);
    const rulings = await pLimit(CHALLENGERS).map(batchesOf(questions), async (batch) => {
      const outcome = await askAbout(run, agents, described, batch);
      return batch.map((question, index) =>
        'problem' in outcome ? { question, ...outcome } : { question, ruling: outcome.report[index] as Ruling },
      );
    });
    const findingFor = testFindings(run);
    return await pLimit(1).map(rulings.flat(), async (answer) =>
      'problem' in answer
        ? answer
        : { ...answer, finding: answer.ruling.upheld ? await findingFor(answer.question, answer.ruling) : null },
    );
  } catch (error) {
    return questions.map((question) => ({ question, problem: problemOf(error) }));
  }
}

function batchesOf(questions: TestQuestion[]): TestQuestion[][] {
  const size = Math.min(Math.ceil(questions.length / CHALLENGERS), MOST_IN_A_BATCH);
  const count = Math.ceil(questions.length / size);
  return Array.from({ length: count }, (_, index) => questions.slice(index * size, (index + 1) * size));
}

/** One ruling for each question. */
async function askAbout(
  run: Run,
  agents: Agents,
  change: DescribedChange,
  batch: TestQuestion[],
): Promise<AgentOutcome<Ruling[]>> {
  // Where the diff does not fit, the challenger needs its own test files most.
  const own = new Set(batch.flatMap(({ tests }) => tests.map(({ file }) => file)));
  const shown = change.shown.toSorted(
    (one, other) => Number(own.has(other.file.basePath)) - Number(own.has(one.file.basePath)),
  );
  const subject = subjectWithin({ ...change, shown }, DIFF_CHARACTERS);
  const question = paragraphs(
    '# The tests in question',
    'No verifier is behind these: running the suite raised them.',
    ...new Set(batch.map(({ kind }) => TEST_QUESTIONS[kind])),
    ...batch.map((asked, index) => questionBriefing(asked, index + 1, QUESTION_CHARACTERS / batch.length)),
    'Uphold a question if any one of its tests deserves it, and name that test in your reason.',
  );
  if (batch.length === 1) {
    const outcome = await challenge(run, agents, { subject, question });
    return 'problem' in outcome ? outcome : { report: [outcome.report] };
  }
  return challengeWith(run, agents, { subject, question }, batchInput, ({ except, ...common }) => {
    const stray = except.find(({ question }) => !batch[question - 1]);
    if (stray) throw new Rejected(`There is no question ${stray.question}. They run from 1 to ${batch.length}.`);
    const rulingOn = (number: number): Ruling => except.find(({ question }) => question === number) ?? common;
    return batch.map((_, index) => checkRuling(rulingOn(index + 1), change.claim));
  });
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
