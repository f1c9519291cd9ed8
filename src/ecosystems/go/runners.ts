import { posix } from 'node:path';
import { asLines, type Runners } from '../runners.ts';
import go from './hooks/go.sh?raw';
import goExec from './hooks/go-exec.sh?raw';
import { GoJsonReader } from './test-events.ts';

/** `go test`, through a script that takes its place on PATH. */
export const goRunners: Runners = {
  hooks({ skip }) {
    const skips = skip.flatMap(({ runner, file, name }) =>
      runner === 'go' && file ? `${posix.dirname(file)}\t${patternFor(name)}` : [],
    );
    return { wrappers: { go }, files: { 'go-exec': goExec, 'go-skips': asLines(skips) } };
  },
  output: { program: 'go', reader: () => new GoJsonReader() },
};

/** Go matches each level of a subtest's name with a pattern of its own. */
function patternFor(name: string): string {
  return `^${name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('/', '$/^')}$`;
}
