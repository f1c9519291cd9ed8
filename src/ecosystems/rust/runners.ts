import { asLines, type Runners } from '../runners.ts';
import cargo from './hooks/cargo.sh?raw';
import cargoRunner from './hooks/cargo-runner.sh?raw';
import { LibtestReader } from './libtest.ts';

/** `cargo test`, through a script that takes its place on PATH, and one that starts each test binary. */
export const cargoRunners: Runners = {
  hooks({ skip }) {
    const skips = skip.filter(({ runner }) => runner === 'cargo').map(({ file, id }) => `${file}\t${id}`);
    return { wrappers: { cargo }, files: { 'cargo-runner': cargoRunner, 'cargo-skips': asLines(skips) } };
  },
  output: { program: 'cargo', reader: () => new LibtestReader() },
};
