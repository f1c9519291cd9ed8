import { CTestReader } from './cmake/ctest-output.ts';
import ctest from './cmake/hooks/ctest.sh?raw';
import go from './go/hooks/go.sh?raw';
import { GoJsonReader } from './go/test-events.ts';
import bun from './node/hooks/bun.sh?raw';
import type { RunnerFamily } from './runners.ts';
import cargo from './rust/hooks/cargo.sh?raw';
import cargoRunner from './rust/hooks/cargo-runner.sh?raw';
import { LibtestReader } from './rust/libtest.ts';

/** What hooks/wrapper.sh prints when it turns a failure into a success. */
const failureSign = /^Refuter: tests failed/;

/** Runners that are reached through a script that takes their place on PATH. */
export const wrappedRunners: RunnerFamily[] = [
  {
    hooks: () => ({ wrappers: { go } }),
    output: { program: 'go', reader: () => new GoJsonReader() },
    failureSign,
  },
  {
    hooks: () => ({ wrappers: { cargo }, files: { 'cargo-runner': cargoRunner } }),
    output: { program: 'cargo', reader: () => new LibtestReader() },
    failureSign,
  },
  {
    hooks: () => ({ wrappers: { ctest } }),
    output: { program: 'ctest', reader: () => new CTestReader() },
    failureSign,
  },
  { hooks: () => ({ wrappers: { bun } }), failureSign },
];
