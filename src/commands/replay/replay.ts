import { messageOf, Unfinished, UsageError } from '../../core/errors.ts';
import type { Project } from '../../ecosystems/plan/project.ts';
import type { SetupFailure, Side } from '../../sandbox/checkout.ts';
import { replayTests } from '../../suite/replay-tests.ts';
import { fatalAmong, setupFailuresOf } from '../../suite/setup.ts';
import { heldToScripts, replayProbe } from '../../verify/findings/probe-proof.ts';
import { UNSEEN } from '../../verify/findings/table.ts';
import type { Caller } from '../../verify/run/caller.ts';
import { type Run, withUnsavedRun } from '../../verify/run/run.ts';
import type { Target } from '../../verify/run/target.ts';
import { keepFiles, namesOf } from './keep.ts';
import type { PlannedRerun, ReplayOptions, ReplayResult, Rerun } from './public-types.ts';
import type { BrokenTests, ReplayFinding, ReplaySource } from './source.ts';

type Probe = NonNullable<ReplayFinding['counterexample']> & Pick<ReplayFinding, 'id' | 'summary'>;
type RerunOutcome = Pick<Rerun, 'fails' | 'output'>;

interface BrokenSuite {
  project: Project & { testCommand: string };
  /** Empty when it was the command or the build that failed. */
  tests: BrokenTests['broken'];
}

interface Step extends PlannedRerun {
  runOn(head: Side): Promise<RerunOutcome>;
}

const BLOCKING = ['open', 'unchallenged'];

/** Reruns the broken tests, and the probes of the open and the fixed findings, with no model. */
export async function replayCounterexamples(
  caller: Caller,
  target: Target,
  { name, findings, commits, brokenTests, workingDirectory: storedDirectory }: ReplaySource,
  { keep, onRerunStart, onRerunEnd }: ReplayOptions,
): Promise<ReplayResult> {
  const probes = probesOf(findings);
  const unreplayed = findings.flatMap(
    ({ id, state, counterexample }) => (BLOCKING.includes(state) && !counterexample && id) || [],
  );
  if (probes.length === 0 && !brokenTests) {
    const why =
      unreplayed.length > 0
        ? 'its findings have no probe, so check them by reading the code that they quote'
        : 'it holds no refutation';
    throw new UsageError(`There is no counterexample to replay in ${name}: ${why}.`);
  }

  const workingDirectory = target.settings.workingDirectory || (storedDirectory ?? '');
  return withUnsavedRun(caller, { ...target, settings: { ...target.settings, workingDirectory } }, async (run) => {
    const { plan, sides } = await run.ready;
    const suites = brokenTests ? brokenSuites(brokenTests, plan.projects, Boolean(run.settings.testCommand)) : [];
    const steps = [
      ...suites.map((suite) => suiteStep(suite, run)),
      ...probes.map((probe) => probeStep(probe, run, commits)),
    ];
    const reruns: Rerun[] = [];
    for (const { runOn, ...planned } of steps) {
      onRerunStart?.(planned);
      const rerun = { ...planned, ...(await runOn(sides.head)) };
      onRerunEnd?.(rerun);
      reruns.push(rerun);
    }
    const files = probes.flatMap((probe) => probe.files);
    const kept = keep ? await keepFiles(run.repository.root, files) : undefined;
    return { fails: reruns.some(({ fails }) => fails), reruns, unreplayed, kept };
  });
}

/** Each probe once, since one probe may refute two claims of an audit. */
function probesOf(findings: ReplayFinding[]): Probe[] {
  const probes = findings.flatMap(({ id, state, summary, counterexample }) =>
    counterexample && [...BLOCKING, 'fixed'].includes(state) ? [{ ...counterexample, id, summary }] : [],
  );
  try {
    for (const { path } of probes.flatMap(({ files }) => files)) namesOf(path);
  } catch (error) {
    throw new UsageError(
      `The counterexample cannot be replayed: ${messageOf(error)}. Get the result again from its run.`,
    );
  }
  return [...new Map(probes.map((probe) => [JSON.stringify([probe.files, probe.command]), probe])).values()];
}

function probeStep(probe: Probe, { repository, revisions }: Target, judged: string[]): Step {
  async function runOn(head: Side): Promise<RerunOutcome> {
    const failure = fatalAmong(await head.setUp());
    if (failure) throw cannotRun('The probe', failure);
    const isHere = await Promise.all(judged.map((commit) => repository.has(commit)));
    const commit = judged.find((_, at) => isHere[at]);
    const held = await heldToScripts(probe, commit ? repository.tree(commit) : undefined);
    const { outcome, run } = await replayProbe(head, repository.tree(revisions.head), held, 1);
    const output = outcome === 'unseen' ? `${run.output}\n${UNSEEN}`.trim() : run.output;
    return { fails: outcome !== 'passes', output };
  }
  const { id, summary, command, files } = probe;
  return { id, summary, command, files: files.map(({ path }) => path), runOn };
}

/** Each project that holds a broken test, with the command that the refuted run had unless `isCommandGiven`. */
function brokenSuites(
  { command, broken, projects: ran }: BrokenTests,
  projects: Project[],
  isCommandGiven: boolean,
): BrokenSuite[] {
  // The first release knew one project, and gave it no name.
  const { name = '' } = projects.find(({ testCommand }) => testCommand === command) ?? projects[0] ?? {};
  const stored = ran.length > 0 ? ran : [{ name, testCommand: command }];

  return stored.flatMap((one, position) => {
    const tests = broken.filter(({ project }) => (project === undefined ? position === 0 : project === one.name));
    if (tests.length === 0 && broken.length > 0) return [];
    const detected = projects.find(({ name }) => name === one.name) ?? (stored.length === 1 ? projects[0] : undefined);
    // The run may have had its command from a workflow's input or an agent, which nothing here shows.
    const testCommand = isCommandGiven ? detected?.testCommand : one.testCommand;
    if (!detected || !testCommand) {
      const cause = `The counterexample is the suite of ${one.name || 'the project'}, which has no test command here.`;
      throw new UsageError(`${cause} Set test-command or projects as the refuted run had them.`);
    }
    return { project: { ...detected, testCommand }, tests };
  });
}

function suiteStep(
  { project, tests }: BrokenSuite,
  { out, signal, deadline }: Pick<Run, 'out' | 'signal' | 'deadline'>,
): Step {
  async function runOn(side: Side): Promise<RerunOutcome> {
    const failure = fatalAmong(await setupFailuresOf(side, project));
    if (!failure) return replayTests({ project, side, tests, out, signal, deadline });
    if (tests.length > 0) throw cannotRun('The suite', failure);
    return { fails: true, output: failure.result.output };
  }
  return { command: project.testCommand, files: [], runOn };
}

/** A replay keeps no logs, so the error must show what setup printed. */
function cannotRun(what: string, { step, result }: SetupFailure): Unfinished {
  const cause = `${what} cannot run, because "${step.command}" fails. Mend that, or set setup-command.`;
  return new Unfinished('setup-failed', `${cause}\n${result.output}`);
}
