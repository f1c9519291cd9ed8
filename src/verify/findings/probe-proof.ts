/** Replays a probe that is proof, with no model. Exit status 0 is not enough: its own test must be seen to pass. */

import { posix } from 'node:path';
import { cacheKey } from '../../core/cache.ts';
import { Unfinished } from '../../core/errors.ts';
import type { Counterexample, ProbeRun } from '../../core/result/result.ts';
import { isTestFile } from '../../ecosystems/all.ts';
import type { TestCase } from '../../ecosystems/reports/report.ts';
import { scriptsIn } from '../../ecosystems/scripts-in.ts';
import type { FileTree } from '../../git/file-tree.ts';
import type { Side } from '../../sandbox/checkout.ts';
import { type Control, controlsOf, END_STATUS, possibleInputsOf } from './controls.ts';
import { type Probe, probeRunOf, runProbe, testsRunBy } from './run-probe.ts';

/** A probe that passes half of the time passes this often in a row once in 32 tries. */
export const RUNS_TO_CLOSE = 5;
const MOST_NAMES = 20;

const STARTS_MAKE = /(^|[;&|('"`])\s*make\b/;
/** Any other file that a command names may be the very code that is to be mended. */
const SCRIPT_FILE = /\.(ba)?sh$|(^|\/)scripts?\//;
const ERROR_KIND = /\b\w*(?:Error|Exception)\b/g;
/** Whatever holds a digit or a slash may be a time, a port, an id or a path. */
const UNSTABLE = /[\d/]/;

export interface Replay {
  outcome: 'passes' | 'fails' | 'unseen';
  /** Its failure, or else its last run. */
  run: ProbeRun;
}

/** `tree` holds the side's files. Throws `Unfinished` when the side could not be set up. */
export async function replayProbe(side: Side, tree: FileTree, probe: Probe, runs: number): Promise<Replay> {
  const run = await runWhile(side, probe, runs, ({ exitCode }) => exitCode === 0);
  if (run.exitCode !== 0) return { outcome: 'fails', run };
  return { outcome: (await isSeenToPass(side, tree, probe)) ? 'passes' : 'unseen', run };
}

/** A probe that fails in another way than it did on head, as after a rename, does not show that the side has its fault. */
export async function alwaysShowsFault(side: Side, probe: Counterexample, runs: number): Promise<boolean> {
  return failsAlike(probe.head, await runWhile(side, probe, runs, (run) => failsAlike(probe.head, run)));
}

/** The same exit code, the same kinds of error, and mostly the same words. Else a model takes a second look. */
export function failsAlike(one: ProbeRun, other: ProbeRun): boolean {
  const kindsOf = ({ output }: ProbeRun): string => [...new Set(output.match(ERROR_KIND))].sort().join();
  const wordsOf = ({ output }: ProbeRun): Set<string> =>
    new Set(output.match(/\S+/g)?.filter((word) => !UNSTABLE.test(word)));
  const [words, otherWords] = [wordsOf(one), wordsOf(other)];
  const shared = [...words].filter((word) => otherWords.has(word)).length;
  const isAlike = 2 * shared >= Math.max(words.size, otherWords.size);
  return one.exitCode === other.exitCode && kindsOf(one) === kindsOf(other) && isAlike;
}

/** Adds to a new proof what a later run needs in order to see that its own test ran. */
export async function withSignsOfRunning(side: Side, tree: FileTree, probe: Probe): Promise<Probe> {
  const failedTests = await failedTestsOf(side, probe);
  if (failedTests) return { ...probe, failedTests };
  const inputFiles: string[] = [];
  for (const { path, control } of possibleInputsOf(probe))
    if (!(await anyFails(side, [control]))) inputFiles.push(path);
  const sorted = inputFiles.length > 0 ? { ...probe, inputFiles } : probe;
  return { ...sorted, scriptsHash: await scriptsHashOf(tree, sorted) };
}

/** The tests of a failing probe that a later run must see pass. With no program of its own, it stands on any that fail. */
export async function failedTestsOf(side: Side, probe: Probe): Promise<Probe['failedTests']> {
  const hasProgram = controlsOf(probe).length > 0;
  const failed = (await testsRunBy(side, probe)).filter(
    (test) => test.status === 'failed' && !standsForFile(test) && (!hasProgram || isOwn(test, probe)),
  );
  return failed.length > 0 ? failed.slice(0, MOST_NAMES).map(({ name, file }) => ({ name, file })) : undefined;
}

/** A script such as `npm run build` may be the probe's whole check, unless it only leads to the probe's own program. */
async function scriptsHashOf(tree: FileTree, probe: Probe): Promise<string | undefined> {
  const { command, files } = probe;
  const folder = command.match(/\bcd\s+([\w./-]+)/)?.[1] ?? '';
  const scripts = await scriptsIn(tree, folder);
  const isBare = controlsOf(probe).length === 0;
  const lines = [isBare ? command : '', ...files.map(({ content }) => content)].join('\n').split('\n');
  const started = new Set(lines);
  const ownLines = started.size;
  // A set's loop also visits what is added meanwhile, and so follows one script into the next.
  for (const text of started) {
    const words: string[] = text.match(/[\w:.-]+/g) ?? [];
    for (const script of scripts)
      if (script.callers.test(text) && words.includes(script.name)) started.add(script.command);
  }
  const words = [...started].flatMap((text) => [
    ...(STARTS_MAKE.test(text) ? ['Makefile'] : []),
    ...((isBare && text.match(/[\w./-]+/g)) || []).filter((word) => SCRIPT_FILE.test(word) || isTestFile(word)),
  ]);
  const read = (word: string) => tree.read(posix.join(folder, word)).catch(() => null);
  const scriptFiles = (await Promise.all([...new Set(words)].map(read))).filter(Boolean);
  const startsScripts = started.size > ownLines || scriptFiles.length > 0;
  return startsScripts ? cacheKey([...started], scriptFiles).slice(0, 12) : undefined;
}

/** A probe of an earlier release recorded no scripts, so it is held to those of a commit on which it ran. */
export async function heldToScripts<Held extends Probe>(probe: Held, tree: FileTree | undefined): Promise<Held> {
  return probe.scriptsHash || !tree ? probe : { ...probe, scriptsHash: await scriptsHashOf(tree, probe) };
}

/** The first evidence that the probe has decides: the tests that failed, its own tests, its programs, or its scripts. */
async function isSeenToPass(side: Side, tree: FileTree, probe: Probe): Promise<boolean> {
  const { failedTests, scriptsHash, files } = probe;
  const reported = failedTests || files.length > 0 ? await testsRunBy(side, probe) : [];
  const allPass = (tests: TestCase[]): boolean =>
    tests.length > 0 && tests.every(({ status, retried }) => status === 'passed' && !retried);
  if (failedTests) {
    return failedTests.every(({ name, file }) =>
      allPass(reported.filter((test) => test.name === name && (!file || !test.file || test.file === file))),
    );
  }
  // A runner reports a plain script as passed whenever it exits 0, which shows nothing.
  const own = reported.filter((test) => isOwn(test, probe) && !(standsForFile(test) && test.status === 'passed'));
  if (own.length > 0) return allPass(own);

  const programs = controlsOf(probe);
  for (const controls of programs) if (!(await anyFails(side, controls))) return false;
  // A bare command shows nothing while it is unknown what its scripts were when it failed.
  return (programs.length > 0 && !scriptsHash) || scriptsHash === (await scriptsHashOf(tree, probe));
}

async function anyFails(side: Side, controls: Control[]): Promise<boolean> {
  for (const { probe, showsEnd } of controls) {
    const { exitCode, output, stopped } = await runProbe(side, probe);
    const endShows = exitCode === END_STATUS || new RegExp(`\\b${END_STATUS}\\b`).test(output);
    if (exitCode !== 0 && !stopped && (endShows || !showsEnd)) return true;
  }
  return false;
}

/** Some runners name no file, so their tests are known by the name in the source. */
function isOwn({ name, file }: TestCase, { files }: Probe): boolean {
  const inSource = name
    .split(/ > |::/)
    .at(-1)
    ?.split(/[/[(]/)[0];
  return files.some(({ path, content }) => (file ? file === path : inSource && content.includes(inSource)));
}

function standsForFile({ name, file, wholeScope }: TestCase): boolean {
  return Boolean(wholeScope) || name === file;
}

/** Gives the first run that is not as expected, or else the last. */
async function runWhile(
  side: Side,
  probe: Probe,
  runs: number,
  isExpected: (run: ProbeRun) => boolean,
): Promise<ProbeRun> {
  // Without its dependencies a probe fails, or skips its work and passes, whatever the code does.
  const failure = (await side.setUp()).find(({ step }) => !step.optional);
  if (failure) {
    const cause = `No probe can be replayed, because "${failure.step.command}" fails on ${side.name}.`;
    throw new Unfinished(
      'setup-failed',
      `${cause} Mend that, or set setup-command to what installs and builds the project.`,
    );
  }
  for (let count = 1; ; count++) {
    const run = probeRunOf(await runProbe(side, probe));
    if (count === runs || !isExpected(run)) return run;
  }
}
