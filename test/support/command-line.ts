import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { temporaryFolder } from './repository.ts';

/** The committed bundle, unless REFUTER_DIST names another build. */
export const DIST = resolve(process.env.REFUTER_DIST ?? `${import.meta.dirname}/../../dist`);

/** All that the product inherits in a test. */
export const bareEnvironment = () => ({
  PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
  HOME: temporaryFolder(),
});

export const modelEnvironment = (model) => ({ ANTHROPIC_API_KEY: model.key, ANTHROPIC_BASE_URL: model.url });

/** Starts a bundled entry point. `done` gives `{status, stdout, stderr}`. */
export function launch(entry, args, { cwd, env = {} }) {
  const child = spawn(process.execPath, [`${DIST}/${entry}`, ...args], {
    cwd,
    env: { ...bareEnvironment(), ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const done = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({ status, stdout, stderr }),
  );
  return { child, done };
}

export const refuter = (args, options) => launch('cli.js', args, options).done;

/** Runs a command with `--json` and a fresh `--out`. */
export async function refuterJson(args, options) {
  const out = options.out ?? temporaryFolder();
  const run = await refuter([...args, '--json', '--out', out], options);
  return { ...run, out, result: run.stdout ? JSON.parse(run.stdout) : null };
}
