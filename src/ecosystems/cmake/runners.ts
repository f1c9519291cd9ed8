import { asLines, idsFor, type Runners } from '../runners.ts';
import { CTestReader } from './ctest-output.ts';
import ctest from './hooks/ctest.sh?raw';

/** CTest, through a script that takes its place on PATH. */
export const ctestRunners: Runners = {
  hooks: ({ skip }) => ({ wrappers: { ctest }, files: { 'ctest-skips': asLines(idsFor('ctest', skip)) } }),
  output: { program: 'ctest', reader: () => new CTestReader() },
};
