import { join } from 'node:path';
import { RUNNERS } from '../../ecosystems/all.ts';
import { LineFeed } from '../../ecosystems/reports/lines.ts';
import type { Report, TestCase } from '../../ecosystems/reports/report.ts';
import { TapReader } from '../../ecosystems/reports/tap.ts';
import type { FilesOfRun } from '../../ecosystems/runners.ts';
import type { Layer } from '../../sandbox/checkout.ts';
import { findReports, readHookReport, readNamedReports, readReportFile, watchReports } from './report-files.ts';
import type { TestRequest } from './test-run.ts';

/** How many of a TAP stream's names are looked for in the other reports. */
const TAP_SAMPLE = 20;

/** What one run of a test command reported. */
export interface Results {
  reports: Report[];
  /** A failed test may be why a step failed: its runner has no hook, or crashed in it. */
  mayExplainFailure: boolean;
}

/** Collects the results of one command: it is given the output as that comes, and is read once the command has ended. */
interface ResultsWatch {
  onOutput(text: string, stream: 'stdout' | 'stderr'): void;
  read(hasFailed: boolean): Promise<Results>;
}

/** Gathers what the hooks wrote, what runners write unasked, and either the named reports or what the command printed. */
export async function watchResults(
  layer: Layer,
  tree: FilesOfRun,
  folder: string,
  request: TestRequest,
): Promise<ResultsWatch> {
  const watch = (globs: string[]) => watchReports(layer.hostPath, folder, globs);
  const named = request.reports.length > 0 ? await watch(request.reports) : null;
  const byDefault = await Promise.all(
    RUNNERS.flatMap(({ reportFiles }) => reportFiles ?? []).map(async ({ globs, complete }) => ({
      complete,
      written: await watch(globs),
    })),
  );
  const log = new LineFeed(RUNNERS.flatMap((runners) => runners.logReader?.() ?? []));
  const stdout = new LineFeed([new TapReader(), ...RUNNERS.flatMap(({ output }) => output?.reader() ?? [])]);

  async function readWritten(): Promise<Report[]> {
    const reports: Report[] = [];
    const inSharedFolder = (path: string) => layer.hostPath(join(layer.sharedFolder, path));
    for (const file of await findReports(inSharedFolder, 'reports', ['*'])) reports.push(await readHookReport(file));
    for (const { complete, written } of byDefault) {
      for (const { path, hostPath } of await written()) {
        const report = await readReportFile(hostPath, `the report ${path}`);
        await complete(report, path, tree);
        reports.push(report);
      }
    }
    return [...reports, ...log.finish().filter((report) => report !== null)];
  }

  return {
    onOutput(text, stream) {
      log.write(text);
      if (stream === 'stdout' && !named) stdout.write(text);
    },
    async read(hasFailed) {
      const written = await readWritten();
      const hasCrash = written.some(({ tests }) => tests.some((test) => test.hung));
      const { reports, mayExplainFailure } = named
        ? withNamed(
            written,
            await readNamedReports(await named(), 'the command wrote no file that test-reports matches'),
          )
        : withPrinted(written, stdout.finish(), hasFailed, request.select !== undefined);
      return request.isHooked
        ? { reports, mayExplainFailure: mayExplainFailure || hasCrash }
        : { reports: reports.map(withoutSelectors), mayExplainFailure: reports.some(hasFailure) };
    },
  };
}

/**
 * The named reports give the tests. A hooked runner has exited with 0 over its failures, so those are all added if the
 * named reports leave any out. A failure that only they hold comes from a runner with no hook.
 */
function withNamed(hooked: Report[], named: Report[]): Results {
  const letters = ({ name }: TestCase) => name.replace(/[^\p{L}\p{N}]/gu, '') || name;
  const unclaimed = named.flatMap(({ tests }) => tests.filter(isFailed).map(letters));
  const isLeftOut = (test: TestCase): boolean => {
    // Reporters put more or less of a test's file and suites before its title.
    const own = letters(test);
    const at = unclaimed.findIndex((name) => name.endsWith(own) || own.endsWith(name));
    if (at >= 0) unclaimed.splice(at, 1);
    return at < 0;
  };
  // Names are too loose to say which one is missing.
  const leftOut = hooked.flatMap(({ tests }) => tests.filter(isFailed)).filter(isLeftOut);
  const rest = hooked.map((report) => ({ ...report, tests: leftOut.length > 0 ? report.tests.filter(isFailed) : [] }));
  return { reports: [...named, ...rest].map(withoutSelectors), mayExplainFailure: unclaimed.length > 0 };
}

/** Beside a report file, what a runner printed is the same tests again, unless it is TAP of another runner. */
function withPrinted(
  written: Report[],
  [tap, ...others]: (Report | null)[],
  hasFailed: boolean,
  isSelected: boolean,
): Results {
  const printed = written.length > 0 ? [] : others.filter((report) => report !== null);
  const known = [...written, ...printed];
  // In a selected run, node:test prints as passed the files that were left out.
  const separate = known.length === 0 ? tap : tap && !isSelected && separateRun(tap, known, hasFailed);
  if (separate) printed.push(separate);
  return { reports: [...written, ...printed.map(withoutSelectors)], mayExplainFailure: printed.some(hasFailure) };
}

/** The part of a TAP stream that comes from a runner of its own, as in `mocha && bats`. A test may print TAP too. */
function separateRun(tap: Report, others: Report[], hasFailed: boolean): Report | null {
  const known = new Set(others.flatMap(({ tests }) => tests.map(({ name }) => name)));
  const rest = { tests: tap.tests.filter(({ name }) => !known.has(name)) };
  if (tap.whyIncomplete || (!hasFailed && hasFailure(rest))) return null;
  const sample = rest.tests.slice(0, TAP_SAMPLE).map(({ name }) => name);
  return [...known].some((name) => sample.some((each) => each.endsWith(name) || name.endsWith(each))) ? null : rest;
}

/** Tests are selected through the hooks, so those of any other runner can only be run with the whole command. */
function withoutSelectors(report: Report): Report {
  return { ...report, tests: report.tests.map(({ selector: _, ...test }) => test) };
}

function hasFailure({ tests }: Report): boolean {
  return tests.some(isFailed);
}

function isFailed({ status }: TestCase): boolean {
  return status === 'failed';
}
