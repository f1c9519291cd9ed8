import type { Runners } from '../runners.ts';
import { CTestReader } from './ctest-output.ts';
import ctest from './hooks/ctest.sh?raw';

/** CTest, through a script that takes its place on PATH. */
export const ctestRunners: Runners = {
  hooks: () => ({ wrappers: { ctest } }),
  output: { program: 'ctest', reader: () => new CTestReader() },
};
