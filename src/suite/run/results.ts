import { join } from 'node:path';
import { LineFeed } from '../../ecosystems/reports/lines.ts';
import type { LineReader, Report, TestCase } from '../../ecosystems/reports/report.ts';
import { TapReader } from '../../ecosystems/reports/tap.ts';
import type { Runners } from '../../ecosystems/runners.ts';
import type { Layer } from '../../sandbox/checkout.ts';
import { CauseReader } from './cause.ts';
import { findReports, readReportFile, watchReports } from './report-files.ts';

/** How many of a TAP stream's names are looked for in the other reports. */
const TAP_SAMPLE = 20;
/** The summary of a home-made runner, such as "Tests failed: 11" or "8 passed, 2 failed". Some exit with 0 after it. */
const COUNTS_FAILURES =
  /^\W*(tests? )?fail(ed|ures): *[1-9]|^\W*(\d+ [a-z ]+, )*[1-9]\d* (tests? )?(failed|failures?)(\W*$|, \d)/i;
const LONGEST_SUMMARY = 200;

/** What one run of a test command reported. */
export interface Results {
  reports: Report[];
  /** The reported tests account for a failing exit status. */
  explainsExitStatus: boolean;
  /** The output says that tests failed, and no report names one. */
  hasUnreportedFailure: boolean;
  /** The line of output that best says why the command failed, if it did. */
  cause?: string;
}

/** Collects the results of one command: it is given the output as that comes, and is read once the command has ended. */
interface ResultsWatch {
  onOutput(text: string, stream: 'stdout' | 'stderr'): void;
  read(exitCode: number): Promise<Results>;
}

/** For a command whose reports the `test-reports` setting names. `families` are those that are hooked all the same. */
export async function watchNamedReports(
  layer: Layer,
  folder: string,
  families: Runners[],
  globs: string[],
): Promise<ResultsWatch> {
  const written = await watchReports(layer.hostPath, folder, globs);
  const log = new LogWatch(families);
  return {
    onOutput: (text) => log.write(text),
    async read() {
      const reports: Report[] = [];
      for (const { path, hostPath } of await written()) {
        reports.push(await readReportFile(hostPath, `the report ${path}`));
      }
      if (reports.length === 0) reports.push({ tests: [], gap: 'the command wrote no file that test-reports matches' });
      const signs = log.finish();
      const named = [...reports, ...signs.reports].map(withoutSelectors);
      // Only a hooked runner mentions a failure, and its failed tests do not fail the command.
      return signs.mentionsFailure ? resultsOf(named, [], signs) : resultsOf([], named, signs);
    },
  };
}

/** For any other command: what the hooks wrote, what runners write unasked, and what the command printed. */
export async function watchRunners(
  layer: Layer,
  folder: string,
  families: Runners[],
  run: { isHooked: boolean; isSelected: boolean; exists(path: string): Promise<boolean> },
): Promise<ResultsWatch> {
  const log = new LogWatch(families);
  const outputs = families.flatMap((family) => family.output ?? []);
  const stdout = new LineFeed([new TapReader(), ...outputs.map((output) => output.reader())]);
  const fileWatches = await Promise.all(
    families
      .flatMap(({ reportFiles }) => reportFiles ?? [])
      .map(async ({ globs, complete }) => ({ complete, written: await watchReports(layer.hostPath, folder, globs) })),
  );

  async function readFiles(): Promise<Report[]> {
    const reports: Report[] = [];
    const inExchange = (path: string) => layer.hostPath(join(layer.exchange, path));
    for (const { path, hostPath } of await findReports(inExchange, 'reports', ['*'])) {
      const output = outputs.find(({ program }) => path.endsWith(`.${program}`));
      reports.push(await readReportFile(hostPath, "the runner's report", output?.reader()));
    }
    for (const { complete, written } of fileWatches) {
      for (const { path, hostPath } of await written()) {
        const report = await readReportFile(hostPath, `the report ${path}`);
        for (const test of report.tests) await complete(test, path, { root: layer.root, exists: run.exists });
        reports.push(report);
      }
    }
    return reports;
  }

  return {
    onOutput(text, stream) {
      log.write(text);
      if (stream === 'stdout') stdout.write(text);
    },
    async read(exitCode) {
      const files = await readFiles();
      const [tap, ...others] = stdout.finish();
      // Beside a report file, what a runner printed is the same tests again.
      const printed = files.length > 0 ? [] : others.filter((report) => report !== null);
      const rest = [...files, ...printed];
      if (tap && (rest.length === 0 || (!run.isSelected && isSeparateRun(tap, rest, exitCode)))) printed.push(tap);

      const signs = log.finish();
      const written = [...files, ...signs.reports];
      return run.isHooked
        ? resultsOf(written, printed.map(withoutSelectors), signs)
        : resultsOf([], [...written, ...printed].map(withoutSelectors), signs);
    },
  };
}

/** What a command's output says beyond its reports. */
interface LogSigns {
  /** Of what report files leave out, such as a module that was skipped. */
  reports: Report[];
  /** A hooked runner said that tests failed. */
  mentionsFailure: boolean;
  /** A line that counts failed tests. */
  failureCount?: string;
  cause?: string;
}

class LogWatch {
  readonly #cause = new CauseReader();
  readonly #feed: LineFeed;
  #mentionsFailure = false;
  #failureCount: string | undefined;

  constructor(families: Runners[]) {
    const failureSigns = [/^Refuter: tests failed/, ...families.flatMap((family) => family.failureSign ?? [])];
    const signReader: LineReader = {
      read: (line) => {
        this.#mentionsFailure ||= failureSigns.some((sign) => sign.test(line));
        if (line.length <= LONGEST_SUMMARY && COUNTS_FAILURES.test(line)) this.#failureCount ??= line.trim();
      },
      finish: () => null,
    };
    this.#feed = new LineFeed([this.#cause, signReader, ...families.flatMap((family) => family.logReader?.() ?? [])]);
  }

  write(text: string): void {
    this.#feed.write(text);
  }

  finish(): LogSigns {
    const reports = this.#feed.finish().filter((report) => report !== null);
    return {
      reports,
      mentionsFailure: this.#mentionsFailure,
      failureCount: this.#failureCount,
      cause: this.#cause.cause,
    };
  }
}

/** A hooked runner exits with 0 once its report holds every failure, unless it crashes. Any other fails with its tests. */
function resultsOf(hooked: Report[], unhooked: Report[], signs: LogSigns): Results {
  const reports = [...hooked, ...unhooked];
  // Beside a report, such a line may be what a test printed.
  const failureCount = reports.length === 0 ? signs.failureCount : undefined;
  const hasCrashed = ({ gap, tests }: Report): boolean => gap !== undefined && tests.some((test) => test.hung);
  const namesFailure = reports.some(({ tests }) => tests.some((test) => isFailed(test) || test.retried));
  return {
    reports,
    explainsExitStatus: hooked.some(hasCrashed) || unhooked.some(({ tests }) => tests.some(isFailed)),
    hasUnreportedFailure: failureCount !== undefined || (signs.mentionsFailure && !namesFailure),
    cause: failureCount ?? signs.cause,
  };
}

/** Tests are selected through the hooks, so those of any other runner can only be run with the whole command. */
function withoutSelectors(report: Report): Report {
  return { ...report, tests: report.tests.map(({ selector: _, ...test }) => test) };
}

/** Whether TAP beside other reports comes from a runner of its own, as in `mocha && tape`. */
function isSeparateRun(tap: Report, others: Report[], exitCode: number): boolean {
  if (tap.gap || (exitCode === 0 && tap.tests.some(isFailed))) return false;
  const sample = tap.tests.slice(0, TAP_SAMPLE).map((test) => test.name);
  const isRepeated = ({ name }: TestCase) => sample.some((each) => each.endsWith(name) || name.endsWith(each));
  return !others.some((report) => report.tests.some(isRepeated));
}

function isFailed({ status }: TestCase): boolean {
  return status === 'failed';
}
