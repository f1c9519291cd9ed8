// Changes to the sample project. `node --test` runs it without npm, whose start would double each rerun.
import { CLAMP, PROJECT } from '../support/sample-project.ts';

export const SOUND = { 'src/clamp.js': CLAMP.sound };
export const BROKEN = { 'src/clamp.js': CLAMP.broken };
export const IMPORT = "import { clamp } from '../src/clamp.js';";
export const DIRECT = { testCommand: 'node --test' };
/** Runs `shellTests`, whose reruns cost next to nothing. */
export const IN_SHELL = { testCommand: 'bash test/all.sh' };

export const manifest = (fields) => ({ 'package.json': JSON.stringify({ type: 'module', ...fields }, null, 2) });
export const script = (command) => manifest({ scripts: { test: command } });
export const editedTests = (from, to) => ({ 'test/clamp.test.js': PROJECT['test/clamp.test.js'].replace(from, to) });

/** Takes the place of the sample's tests. Each entry is a title and a command that must succeed. */
export function shellTests(tests) {
  const points = Object.entries(tests).map(([title, check]) => `{ ${check}; } || printf 'not '; echo 'ok - ${title}'`);
  return { test: null, 'test/all.sh': [`echo 1..${points.length}`, ...points].join('\n') };
}
