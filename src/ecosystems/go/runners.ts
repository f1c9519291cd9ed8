import type { Runners } from '../runners.ts';
import go from './hooks/go.sh?raw';
import { GoJsonReader } from './test-events.ts';

/** `go test`, through a script that takes its place on PATH. */
export const goRunners: Runners = {
  hooks: () => ({ wrappers: { go } }),
  output: { program: 'go', reader: () => new GoJsonReader() },
};
