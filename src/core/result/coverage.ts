import type { Checks, Coverage, FileCoverage, MeasuredLines, Result } from './result.ts';

/** The fields of a result that say what its checks measured. */
export function measuredBy({ measurement, mutants }: Checks): Pick<Result, 'coverage' | 'mutants'> {
  return { ...(measurement && { coverage: coverageOf(measurement) }), ...(mutants && { mutants }) };
}

export function coverageOf({ files, unmeasured }: MeasuredLines): Coverage {
  const count = (lines: (file: FileCoverage) => number[]) => files.reduce((sum, file) => sum + lines(file).length, 0);
  const [byTests, byProbes] = [count((file) => file.byTests), count((file) => file.byProbes)];
  const notRun = files.flatMap(({ path, notRun }) => notRun.map((line) => ({ path, line })));
  return { statements: byTests + byProbes + notRun.length, byTests, byProbes, notRun, unmeasured };
}
