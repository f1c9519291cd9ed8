import type { Runners } from '../runners.ts';
import cargo from './hooks/cargo.sh?raw';
import cargoRunner from './hooks/cargo-runner.sh?raw';
import { LibtestReader } from './libtest.ts';

/** `cargo test`, through a script that takes its place on PATH, and one that starts each test binary. */
export const cargoRunners: Runners = {
  hooks: () => ({ wrappers: { cargo }, files: { 'cargo-runner': cargoRunner } }),
  output: { program: 'cargo', reader: () => new LibtestReader() },
};
