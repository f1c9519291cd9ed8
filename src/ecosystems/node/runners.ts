import { shellWord } from '../../core/shell.ts';
import type { Runners } from '../runners.ts';
import bun from './hooks/bun.sh?raw';
import jest from './hooks/jest.cjs?raw';
import mocha from './hooks/mocha.cjs?raw';
import preload from './hooks/node.cjs?raw';
import nodeTest from './hooks/node-test.cjs?raw';
import playwright from './hooks/playwright.cjs?raw';
import report from './hooks/report.cjs?raw';
import tap from './hooks/tap.cjs?raw';
import vitest from './hooks/vitest.cjs?raw';

/** A task that Turborepo or Nx replays from its cache runs no test. */
const NO_TASK_CACHE = 'export TURBO_FORCE=true NX_SKIP_NX_CACHE=true NX_DAEMON=false';

/** jest, vitest, mocha, Playwright, node:test and TAP, through a hook that every Node process loads, and `bun test`. */
export const nodeRunners: Runners = {
  traces: ['NODE_OPTIONS', 'process.argv', 'execArgv'],
  hooks({ tools }) {
    const option = shellWord(`--require ${JSON.stringify(`${tools}/node.cjs`)}`);
    const addHook = `case $NODE_OPTIONS in *${option}*) ;; *) export NODE_OPTIONS="$NODE_OPTIONS "${option} ;; esac`;
    return {
      prelude: `${addHook}\n${NO_TASK_CACHE}`,
      // The wrapper puts the hook back when a script sets NODE_OPTIONS for itself.
      wrappers: { node: `${addHook}\nexec "$real" "$@"`, bun },
      files: {
        'node.cjs': preload,
        'report.cjs': report,
        'node-test.cjs': nodeTest,
        'tap.cjs': tap,
        'jest.cjs': jest,
        'mocha.cjs': mocha,
        'playwright.cjs': playwright,
        'vitest.cjs': vitest,
        'vitest-reporter.mjs': "export default process[Symbol.for('refuter.vitest')];\n",
      },
    };
  },
};
