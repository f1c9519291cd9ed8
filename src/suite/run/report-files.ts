import { lstat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import { DEPENDENCY_FOLDERS, filesBelow } from '../../core/walk.ts';
import { RUNNERS } from '../../ecosystems/all.ts';
import { readLines, readReport } from '../../ecosystems/reports/read-report.ts';
import { BadReport, type Report } from '../../ecosystems/reports/report.ts';

const NEVER_SEARCHED = ['.git', ...DEPENDENCY_FOLDERS];

/** Leads from a path in a tree to one that Refuter can open, and throws if it leaves the tree. */
type HostPath = (path: string) => Promise<string>;

interface ReportFile {
  path: string;
  hostPath: string;
  changedAt: bigint;
}

/** The regular files that match the globs, in order. A glob that starts with `!` leaves files out. */
export async function findReports(toHost: HostPath, folder: string, globs: string[]): Promise<ReportFile[]> {
  const found = new Map<string, ReportFile>();
  const listings = new Map<string, string[]>();
  const rooted = (glob: string) => posix.join(folder, glob);
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => rooted(glob.slice(1)));
  for (const glob of globs.filter((each) => !each.startsWith('!')).map(rooted)) {
    const matches = picomatch(glob, { dot: true, ignore });
    const { base, isGlob } = picomatch.scan(glob);
    const top = isGlob ? base : posix.dirname(glob);
    // A link that leads out of the tree holds no report of this run.
    const host = await toHost(top || '.').catch(() => null);
    if (!host) continue;
    const names = isGlob
      ? (listings.get(host) ?? (await filesBelow(host, { skip: NEVER_SEARCHED })))
      : await filesBelow(host, { depth: 1 });
    if (isGlob) listings.set(host, names);
    for (const name of names) {
      const [path, hostPath] = [posix.join(top, name), join(host, name)];
      if (!matches(path)) continue;
      found.set(path, { path, hostPath, changedAt: (await lstat(hostPath, { bigint: true })).ctimeNs });
    }
  }
  return [...found.values()];
}

/**
 * Notes the files that match the globs now. The function that it gives lists those written since,
 * so that a report which was committed, or left by an earlier step, is never taken for this run's.
 */
export async function watchReports(
  toHost: HostPath,
  folder: string,
  globs: string[],
): Promise<() => Promise<ReportFile[]>> {
  const before = new Map((await findReports(toHost, folder, globs)).map(({ path, changedAt }) => [path, changedAt]));
  return async () =>
    (await findReports(toHost, folder, globs)).filter(({ path, changedAt }) => before.get(path) !== changedAt);
}

/** A file that cannot be read is an incomplete report with no tests. `label` begins the clause that says so. */
export async function readReportFile(hostPath: string, label: string): Promise<Report> {
  const readers = RUNNERS.flatMap(({ output }) => output?.reader() ?? []);
  try {
    return await readReport(hostPath, readers);
  } catch (error) {
    if (error instanceof BadReport) return { tests: [], whyIncomplete: `${label} ${error.message}` };
    throw error;
  }
}

/** Reads what a hook wrote. A wrapper names its report after its program, and marks one for which it exited with 0. */
export async function readHookReport({ path, hostPath }: ReportFile): Promise<Report> {
  const reader = RUNNERS.find(({ output }) => output && path.endsWith(`.${output.program}`))?.output?.reader();
  const report = await (reader ? readLines(hostPath, [reader]) : readReportFile(hostPath, "the runner's report"));
  const { tests = [], whyIncomplete } = report ?? {};
  const hidesFailure = path.includes('.failed.') && !tests.some(({ status }) => status === 'failed');
  return {
    tests,
    whyIncomplete: whyIncomplete ?? (hidesFailure ? 'a runner failed, and its output names no failed test' : undefined),
  };
}

/** The reports that `globs` name, or an incomplete one if there are none. */
export async function readNamedReports(files: ReportFile[], ifNone: string): Promise<Report[]> {
  const reports: Report[] = files.length > 0 ? [] : [{ tests: [], whyIncomplete: ifNone }];
  for (const { path, hostPath } of files) reports.push(await readReportFile(hostPath, `the report ${path}`));
  return reports;
}
