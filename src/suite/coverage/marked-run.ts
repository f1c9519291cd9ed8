import { posix } from 'node:path';
import { ifMissing } from '../../core/paths.ts';
import type { NewFile } from '../../core/result/result.ts';
import { shellWord } from '../../core/shell.ts';
import { DEPENDENCY_FOLDERS } from '../../core/walk.ts';
import type { Layer, Side } from '../../sandbox/checkout.ts';
import { asEdit, PathTaken } from '../../sandbox/new-files.ts';
import { type Execution, executeIn } from '../run/execute.ts';
import type { TestRequest } from '../run/test-run.ts';
import type { SuiteSubject } from '../subject.ts';
import { type MarkedLayer, markLayer } from './marked-layer.ts';
import { type ChangedCode, type ChangedStatement, doubtsOfAll, pathsOf, without } from './measurement.ts';
import { unmarkedCopies } from './unmarked-copies.ts';

const LOOK_EVERY_MS = 50;
const REMOVED = 'Setup or a test removed a file that the marks need.';
const WHY_UNMEASURED = {
  build: 'The build fails with marks in place.',
  command: 'With marks in place, the run did not end as it does without them.',
};

export type MarkedSubject = Pick<SuiteSubject, 'repository' | 'sides'>;

/** A command to run over head with marks. Its folders are from the repository's root. */
export interface MarkedCommand {
  command: string;
  folder: string;
  builds: { command: string; folder: string }[];
  files?: NewFile[];
  /** The files of other projects, whose own runs show whether their builds are up to date. */
  builtElsewhere?: Set<string>;
  tests?: TestRequest;
  /** For each build, and for the command. */
  timeoutMs: number;
  signal: AbortSignal;
  logFile?: string;
  /** Whether it did all that it does on head's exact bytes. Only then does a silent mark show anything. */
  endedAsUsual(execution: Execution): boolean;
}

export interface MarkedRun {
  fired: ChangedStatement[];
  /** For some files, why a statement whose mark did not fire may have run. */
  doubts: Map<string, string>;
  /** The command ended differently, and nothing ties that to a mark. */
  isUnexplained?: boolean;
}

/** Runs the command until every mark has fired. A file that makes it fail is left out of a second try. */
export async function runMarked(code: ChangedCode, subject: MarkedSubject, how: MarkedCommand): Promise<MarkedRun> {
  const first = await trySettled(code, subject, how);
  const blamed = new Set([...first.doubts.keys()].filter((path) => namesLineOf(path, first.failure?.output)));
  const statements = without(first.fired, code).statements.filter(({ path }) => !blamed.has(path));
  if (blamed.size === 0) return { ...first, isUnexplained: first.failure?.step === 'command' };
  if (statements.length === 0) return first;

  // The log that is kept is the one that says what failed.
  const second = await trySettled({ ...code, statements }, subject, { ...how, logFile: undefined });
  const doubts = [...first.doubts].filter(([path]) => blamed.has(path));
  return { fired: [...first.fired, ...second.fired], doubts: new Map([...doubts, ...second.doubts]) };
}

/** As compilers do: `a.c:3`, `a.ts(3,1)`, `A.java:[3,1]`, or `"a.py", line 3`. */
function namesLineOf(path: string, output = ''): boolean {
  const ownLines = output.split('\n').filter((line) => !DEPENDENCY_FOLDERS.some((name) => line.includes(`${name}/`)));
  const [, ...rests] = ownLines.join('\n').split(posix.basename(path));
  return rests.some((rest) => /^(:\[?|\(|", line )\d/.test(rest));
}

interface Failure {
  step: keyof typeof WHY_UNMEASURED;
  output: string;
}

interface Try extends MarkedRun {
  failure?: Failure;
  /** The builds that hold no marks. */
  stale?: Set<string>;
}

/** An old build casts no doubt where the command ends just the same without it. */
async function trySettled(code: ChangedCode, subject: MarkedSubject, how: MarkedCommand): Promise<Try> {
  const first = await tryMarked(code, subject, how);
  if (!first.stale?.size) return first;
  const bare = await tryMarked(without(first.fired, code), subject, { ...how, logFile: undefined }, [...first.stale]);
  return bare.failure ? first : { ...bare, fired: [...first.fired, ...bare.fired] };
}

async function tryMarked(
  code: ChangedCode,
  { repository, sides }: MarkedSubject,
  how: MarkedCommand,
  buildsToRemove: string[] = [],
): Promise<Try> {
  const layer = await layerWith(sides.head, how.files ?? []);
  try {
    const marked = await markLayer(sides.head, layer, code);
    const work = (signal: AbortSignal) => runIn(sides.head, layer, marked, { ...how, signal }, buildsToRemove);
    const failure = await untilAllFire(marked, code, how.signal, work);
    const fired = await marked.fired();
    if (failure) return { fired, doubts: doubtsOfAll(code, WHY_UNMEASURED[failure.step]), failure };

    const silent = pathsOf(without(fired, code).statements).filter((path) => !how.builtElsewhere?.has(path));
    const tree = repository.tree(sides.head.commit);
    const added = how.files?.map(({ path }) => path) ?? [];
    return { fired, ...(await unmarkedCopies(silent, code.sources, { layer, marked, tree, added })) };
  } catch (error) {
    ifMissing(error as NodeJS.ErrnoException);
    return { fired: [], doubts: doubtsOfAll(code, REMOVED) };
  } finally {
    await layer.dispose();
  }
}

/** An author may have kept the files of an earlier probe as a test. */
function layerWith(side: Side, files: NewFile[]): Promise<Layer> {
  return side.layer({ files }).catch((error) => {
    if (error instanceof PathTaken) return side.layer({ edits: files.map(asEdit) });
    throw error;
  });
}

/**
 * A build may fail for a cause of its own, such as having no network, and the command may not need it. So it counts only
 * if it names a marked file, or the command then fails too. Otherwise whatever it wrote counts as an old build.
 */
async function runIn(
  side: Side,
  layer: Layer,
  { prelude, stamp, originals }: MarkedLayer,
  { command, folder, builds, tests, timeoutMs, signal, logFile, endedAsUsual }: MarkedCommand,
  buildsToRemove: string[],
): Promise<Failure | null> {
  const removal = `rm -rf -- ${buildsToRemove.map(shellWord).join(' ')}`;
  if (buildsToRemove.length > 0) await layer.run(removal);
  const failures: Failure[] = [];
  for (const build of builds) {
    const written = `find . -type f -newermt @${Date.now() / 1000}`;
    const options = { cwd: build.folder, signal, timeoutMs, logFile: logFile?.replace(/(?=\.log$)/, '-build') };
    const { exitCode, output } = await executeIn(side, layer, `${prelude}\n${build.command}`, options);
    if (exitCode === 0) continue;
    failures.push({ step: 'build', output });
    await layer.run(`${removal}; ${written} -exec touch -r ${shellWord(stamp)} {} +`);
  }
  const options = { cwd: folder, tests, signal, timeoutMs, logFile };
  const execution = await executeIn(side, layer, `${prelude}\n${command}`, options);
  const byMarks = failures.find(({ output }) => [...originals.keys()].some((path) => namesLineOf(path, output)));
  if (byMarks || endedAsUsual(execution)) return byMarks ?? null;
  return failures[0] ?? { step: 'command', output: execution.output };
}

/** Null where the work was stopped, since nothing was left to learn from it. */
async function untilAllFire<Value>(
  marked: MarkedLayer,
  { statements }: ChangedCode,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value | null> {
  const done = new AbortController();
  const look = async (): Promise<void> => {
    if ((await marked.fired()).length === statements.length) done.abort();
  };
  // A folder that cannot be read fails the last look too.
  const timer = setInterval(() => look().catch(() => {}), LOOK_EVERY_MS + statements.length / 20);
  try {
    return await work(AbortSignal.any([signal, done.signal]));
  } catch (error) {
    if (error === done.signal.reason) return null;
    throw error;
  } finally {
    clearInterval(timer);
  }
}
