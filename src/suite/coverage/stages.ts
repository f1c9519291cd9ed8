// Which tests run with marks, and in what order.
import type { TestCase } from '../../ecosystems/reports/report.ts';
import type { ProjectOutcome } from '../project-outcome.ts';
import { stemOf } from '../reported-files.ts';
import type { TestRun } from '../run/test-run.ts';

/** A part of a project's suite. */
export interface Stage {
  outcome: ProjectOutcome;
  /** Null for all of it. */
  files: string[] | null;
  /** It holds the tests that are most likely to run the changed code. */
  isLikely: boolean;
}

const TEST_AFFIX = /^test_?|[._-]?(tests?|spec|it)$/g;
/** Below this share of a suite's files, the likely tests run again with the rest, which then needs no long selection. */
const WORTH_LEAVING_OUT = 0.05;

/** The change's own tests go first, or else those that are named after its sources. Then comes the rest of each suite. */
export function stagesOf(outcomes: ProjectOutcome[], changed: string[], sources: string[]): Stage[] {
  const isChanged = new Set(changed);
  const stages = outcomes.flatMap((outcome): Stage[] => {
    const all = selectableFiles(outcome);
    const own = all.filter((file) => isChanged.has(file));
    const likely = new Set(own.length > 0 ? own : namedAfter(sources, all));
    if (likely.size === 0) return [{ outcome, files: null, isLikely: false }];
    if (likely.size === all.length) return [{ outcome, files: null, isLikely: true }];
    const rest = likely.size < WORTH_LEAVING_OUT * all.length ? null : all.filter((file) => !likely.has(file));
    return [
      { outcome, files: [...likely], isLikely: true },
      { outcome, files: rest, isLikely: false },
    ];
  });
  return stages.sort((one, other) => Number(other.isLikely) - Number(one.isLikely));
}

/** The test files that bear the name of one of these sources. */
export function namedAfter(sources: string[], testFiles: string[]): string[] {
  const subjectOf = (path: string): string => stemOf(path).toLowerCase().replace(TEST_AFFIX, '');
  const subjects = new Set(sources.map(subjectOf));
  return testFiles.filter((file) => subjects.has(subjectOf(file)));
}

/** For a suite that has run elsewhere, so that only some of its files ran here. */
export function ownTestsOf(outcomes: ProjectOutcome[], changed: string[]): Stage[] {
  const isChanged = new Set(changed);
  return outcomes.flatMap((outcome) => {
    const files = selectableFiles(outcome).filter((file) => isChanged.has(file));
    return files.length > 0 ? { outcome, files, isLikely: true } : [];
  });
}

/** None, unless each test can be selected by its file. A file may also run code and name no test. */
function selectableFiles({ reported, filesRun }: ProjectOutcome): string[] {
  const canSelect = reported.length > 0 && reported.every(({ file, selector }) => file && selector);
  return canSelect ? [...new Set([...reported.flatMap(({ file }) => file ?? []), ...(filesRun ?? [])])] : [];
}

/** Tests are counted, since a name may hold a time or a random number. */
export function passesAsBefore({ outcome, files }: Stage, run: TestRun): boolean {
  const selected = files && new Set<string | undefined>(files);
  const passed = (tests: TestCase[]): number =>
    tests.filter(({ status, file }) => status === 'passed' && (selected?.has(file) ?? true)).length;
  return !run.stopped && !run.commandFailed && passed(run.tests ?? []) >= passed(outcome.reported);
}
