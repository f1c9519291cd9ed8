// Of all that the workflows run, the test commands to run here: enough to run each test, and each test once.
import { isDeepStrictEqual } from 'node:util';
import { isWithin } from '../../../core/paths.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import { wordsOf } from '../../../core/shell.ts';
import { hasUnknownImage } from '../../../sandbox/services/servers.ts';
import type { JobCommand } from '../../workflows/commands.ts';
import type { TestJob } from '../../workflows/test-jobs.ts';
import type { GraphPackage } from '../graph.ts';
import { packagesOf } from './covered.ts';

/** The name of a job that runs the usual tests in an unusual way. */
const VARIANT =
  /(^|[^a-z])(nightly|beta|canary|msrv|miri|[amt]san|ubsan|saniti[sz]\w*|valgrind|fuzz\w*|bench\w*|perf\w*|wasm\w*|cross|min(imal|imum)?|oldest|lowest|legacy|pypy|deno|bun|downstream|experimental|examples?|mutation)([^a-z]|$)/i;
/** Of two jobs that run the same tests, the one with such a name is there for another end. */
const SECOND_CHOICE = /cov|sonar|lint|doc|release|publish|deploy/i;
/** An operand that chooses no tests: a number, a setting, or a build's folder. */
const NO_CHOICE = /^(\d+|auto|run|_?build\S*)$|=/;
/** An option that changes only what is reported, or how fast. Any other may switch more tests on. */
const ONLY_REPORTS =
  /^--$|^--?(v+|q|n|j\d*|B|ci|verbose|quiet|silent|colou?r|locked|durations|output-on-failure|maxWorkers|(cov|junit|report)[\w-]*)(=|$)/;
/** The part of a script's name that says no more than that it tests. */
const USUAL_SCRIPT = / (test|(test[:-])?(ci|cov\w*))(?= |$)/;
const OUTSIDE_SANDBOX = "Its services would be the machine's own, under network: host, reset-command or sandbox: none.";

interface Candidate {
  job: TestJob;
  command: JobCommand;
  doubt?: string;
}

export interface ChosenJob extends TestJob {
  /** The test commands that run. Each other one has been given its reason. */
  tests: JobCommand[];
  covers: GraphPackage[];
}

/** Every job, best first. One that is of no use here has no `tests`. */
export function chooseJobs(jobs: TestJob[], packages: GraphPackage[], settings: Settings): ChosenJob[] {
  const coveredBy = ({ leaves }: JobCommand): GraphPackage[] =>
    leaves.filter(({ kind }) => kind === 'test').flatMap((leaf) => packagesOf(leaf, packages));
  const doubtOf = ({ id, title, file }: TestJob, { doubt }: JobCommand): string | undefined =>
    doubt ?? (VARIANT.test(`${id} ${title} ${file}`) ? 'Another job runs the usual tests of its project.' : undefined);
  const candidates = jobs
    .toSorted((one, other) => rankOf(other) - rankOf(one))
    .flatMap((job) =>
      job.commands.filter(isRunnableTest).map((command) => ({ job, command, doubt: doubtOf(job, command) })),
    )
    .sort((one, other) => Number(Boolean(one.doubt)) - Number(Boolean(other.doubt)));

  const taken: Candidate[] = [];
  const reasons = new Map<JobCommand, string>();
  for (const candidate of candidates) {
    const { job, command, doubt } = candidate;
    const covered = coveredBy(command);
    const before = taken.filter((other) => (other.job !== job || !other.doubt) && hasKnownRunner(other.command));
    const isTested =
      covered.length > 0
        ? covered.every((each) => before.some((other) => coveredBy(other.command).includes(each)))
        : before.length > 0;
    const reason =
      whyBarred(job, command, covered, settings) ??
      (isTested ? doubt : undefined) ??
      (taken.some((other) => repeats(candidate, other)) ? 'It repeats the tests of another step.' : undefined);
    if (reason) reasons.set(command, reason);
    else taken.push(candidate);
  }
  return [...new Set([...taken.map(({ job }) => job), ...jobs])].map((job) => {
    const commands = job.commands.map((each) => (reasons.has(each) ? { ...each, leftOut: reasons.get(each) } : each));
    const tests = commands.filter(isRunnableTest);
    return { ...job, commands, tests, covers: [...new Set(tests.flatMap(coveredBy))] };
  });
}

/** A test that needs a server may skip itself in a job that has none. */
function rankOf(job: TestJob): number {
  const lacksServer = Object.values(job.services).some(hasUnknownImage);
  return 2 * serversThatStart(job) - Number(lacksServer || SECOND_CHOICE.test(`${job.id} ${job.file}`));
}

export function serversThatStart({ services }: TestJob): number {
  return Object.values(services).filter((service) => !hasUnknownImage(service)).length;
}

/** Why nothing of a job can be used, not even its services. */
export function whyJobIsBarred({ deploys, services }: TestJob, settings: Settings): string | undefined {
  const { network, resetCommand, sandbox } = settings;
  if (deploys) return 'Its job deploys, or tests a deployment.';
  const reachesMachine = network === 'host' || resetCommand || sandbox === 'none';
  return reachesMachine && Object.keys(services).length > 0 ? OUTSIDE_SANDBOX : undefined;
}

function isRunnableTest({ kind, leftOut }: JobCommand): boolean {
  return kind === 'test' && !leftOut;
}

function hasKnownRunner({ leaves }: JobCommand): boolean {
  return leaves.some(({ kind, ecosystem }) => kind === 'test' && ecosystem);
}

function whyBarred(
  job: TestJob,
  { folder }: JobCommand,
  covered: GraphPackage[],
  settings: Settings,
): string | undefined {
  const { workingDirectory } = settings;
  const isInside = [folder, ...covered.map(({ path }) => path)].some((path) => isWithin(workingDirectory, path));
  return whyJobIsBarred(job, settings) ?? (isInside ? undefined : 'It lies outside working-directory.');
}

/** Whether the one chooses the same tests as the other, and has no variable that could switch on more. */
function repeats(one: Candidate, other: Candidate): boolean {
  const [own = [], known = []] = [one, other].map(({ command }) => variablesOf(command));
  // The parts of one matrix may differ in no more than a number.
  if (one.job !== other.job && one.job.file === other.job.file && one.job.id === other.job.id)
    return isDeepStrictEqual(
      [one.command.folder, one.command.text, own],
      [other.command.folder, other.command.text, known],
    );
  const [ours = [], theirs = []] = [one, other].map(({ command }) => selectionsOf(command));
  // Jobs that each have a database most often differ only in which.
  const byName = one.job !== other.job && Object.keys(one.job.services).length > 0;
  const isKnown = (entry: string): boolean =>
    known.some((each) => (byName ? each.startsWith(entry.replace(/=.*/s, '=')) : each === entry));
  return ours.every((each) => theirs.includes(each)) && own.every(isKnown);
}

function variablesOf({ step, state, text }: JobCommand): string[] {
  const assigned = [...state, text].join(' ').match(/(?<=^| )[A-Z_]+=\S*/g) ?? [];
  return [...Object.entries(step.env).map((entry) => entry.join('=')), ...assigned];
}

/** For each runner that the command starts, the words by which it is told which tests to run. */
function selectionsOf({ leaves, text }: JobCommand): string[] {
  return leaves
    .filter(({ kind }) => kind === 'test')
    .map(({ folder, fromTool, isDirect }) => {
      // Two scripts that start one runner alike may still give it other variables.
      const ofScript = isDirect ? [] : wordsOf(text.replace(USUAL_SCRIPT, ' '));
      const chooses = (word: string): boolean => !(word.startsWith('-') ? ONLY_REPORTS : NO_CHOICE).test(word);
      return [folder.replace(/(^|\/)_?build[^/]*$/, ''), ...[...wordsOf(fromTool), ...ofScript].filter(chooses)].join(
        ' ',
      );
    });
}
