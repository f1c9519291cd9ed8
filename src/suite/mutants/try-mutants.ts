import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { messageOf } from '../../core/errors.ts';
import type { Mutants } from '../../core/result/result.ts';
import { mutatedText } from '../../ecosystems/syntax/mutations.ts';
import { MODES } from '../../git/commit-tree.ts';
import type { TreeEdit } from '../../sandbox/checkout.ts';
import type { ChangedCode, CoveringTests, TestMeasurement } from '../coverage/measurement.ts';
import { namedAfter } from '../coverage/stages.ts';
import type { ProjectOutcome } from '../project-outcome.ts';
import type { SuiteJob } from '../project-runner.ts';
import type { DetailedOutcome } from '../run-suite.ts';
import type { SuiteSubject } from '../subject.ts';
import { timeLeft } from '../time-limits.ts';
import { type Candidate, candidatesIn } from './candidates.ts';
import { chooseMutants } from './choose.ts';
import { type Fate, Jury, steadyTests, type TimeAllowed } from './jury.ts';

const LEAST_TIME_MS = 30_000;
const MOST_AT_ONCE = 4;
const SHORT_SUITE_MS = 5000;

/**
 * Plants faults in the statements that tests ran. It comes after the suite, so that it never slows a test that judges the
 * change. Unset when none was tried. It never throws, since no verdict rests on it.
 */
export async function tryMutants(
  code: ChangedCode,
  { ranBy }: Pick<TestMeasurement, 'ranBy'>,
  subject: SuiteSubject,
  suite: Pick<DetailedOutcome, 'status' | 'projects'>,
  job: SuiteJob,
): Promise<Mutants | undefined> {
  if (suite.status.kind === 'broken') return undefined;
  const outOfTime = new AbortController();
  const allowedMs = timeAllowed(suite.projects, timeLeft(job.deadline));
  const timer = setTimeout(() => outOfTime.abort(), allowedMs);
  const time = { endsAt: Date.now() + allowedMs, signal: AbortSignal.any([job.signal, outOfTime.signal]) };
  try {
    const juryOf = juries(suite.projects, subject, time);
    const judges = new Map([...ranBy].map(([statement, tests]) => [statement, juryOf(tests)]));
    const statements = code.statements.filter((statement) => judges.get(statement));
    const chosen = chooseMutants(await candidatesIn(statements, code.sources, subject.files ?? []));
    if (chosen.length > 0) job.onProgress(`Planting faults in ${chosen.length} of the changed lines.`);

    const inTurn = pLimit(Math.min(availableParallelism(), MOST_AT_ONCE));
    // A run with no mutant takes a turn too, so that no core is left idle at the end.
    for (const jury of new Set(chosen.map(({ statement }) => judges.get(statement) as Jury)))
      void inTurn(() => jury.control());
    const fates = await Promise.all(
      chosen.map(async (mutant): Promise<Fate> => {
        const [edit, jury] = [await editFor(mutant, subject), judges.get(mutant.statement) as Jury];
        const fate = await inTurn(() => jury.judge(edit));
        const further = fate === 'survived' && juryOf(furtherTests(mutant.statement.path, jury));
        return further && (await inTurn(() => further.judge(edit))) === 'killed' ? 'killed' : fate;
      }),
    );
    return tally(chosen, fates);
  } catch (error) {
    job.onProgress(`No mutant was tried. ${messageOf(error)}`);
    return undefined;
  } finally {
    clearTimeout(timer);
    outOfTime.abort();
  }
}

/** One run of the suite, or 30 s. Half of the run's time is left to the verifier, which waits for the survivors. */
export function timeAllowed(projects: Pick<ProjectOutcome, 'durationMs'>[], leftMs: number): number {
  const suiteMs = projects.reduce((sum, { durationMs }) => sum + durationMs, 0);
  return Math.min(Math.max(suiteMs, LEAST_TIME_MS), leftMs / 2);
}

/** Gives one jury for the same tests. A project that names no passing test has none, since it could kill no mutant. */
function juries(
  outcomes: ProjectOutcome[],
  { sides }: SuiteSubject,
  time: TimeAllowed,
): (tests: CoveringTests | undefined) => Jury | undefined {
  const able = outcomes.filter((outcome) => steadyTests(outcome).size > 0);
  const known = new Map<string, Jury>();
  return (tests) => {
    const outcome = able.find(({ project }) => project.name === tests?.project.name);
    if (!tests || !outcome) return undefined;
    const key = JSON.stringify([tests.project.name, tests.files, tests.rebuild]);
    if (!known.has(key)) known.set(key, new Jury(tests, outcome, sides.head, time));
    return known.get(key);
  };
}

/** Other tests may run a survivor's line too. A short suite is asked whole, and a long one by the file's own tests. */
export function furtherTests(path: string, { tests, suite }: Pick<Jury, 'tests' | 'suite'>): CoveringTests | undefined {
  if (!tests.files) return undefined;
  if (suite.durationMs <= SHORT_SUITE_MS) return { ...tests, files: null };
  const others = new Set(suite.reported.flatMap(({ file }) => file ?? []));
  for (const file of tests.files) others.delete(file);
  const files = namedAfter([path], [...others]);
  return files.length > 0 ? { ...tests, files } : undefined;
}

/** A script that lost its mode would fail for that, and not for its fault. */
async function editFor(mutant: Candidate, { repository, sides }: SuiteSubject): Promise<TreeEdit> {
  const { statement, source } = mutant;
  const entry = await repository.tree(sides.head.commit).entry(statement.path);
  const content = mutatedText(source.marks, source.text, mutant);
  return { path: statement.path, content, executable: entry?.mode === MODES.executable };
}

function tally(chosen: Candidate[], fates: Fate[]): Mutants | undefined {
  const tried = fates.filter((fate) => fate !== 'unknown').length;
  const survivors = chosen.filter((_, at) => fates[at] === 'survived');
  const survived = survivors.map(({ statement: { path }, line, from, to }) => ({ path, line, from, to }));
  return tried > 0 ? { tried, survived } : undefined;
}
