import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { isFresh } from '../../scripts/freshness.mjs';
import { temporaryFolder } from './repository.ts';

let bundle = process.env.REFUTER_DIST;

/** The folder of a bundle of today's source: dist/ if that is fresh, or else one that is built on first use. */
export function dist() {
  bundle ??= isFresh('dist') ? 'dist' : buildInto('.cache/dist');
  return resolve(bundle);
}

/** With the lock, one worker builds and the others find the bundle fresh. */
function buildInto(folder) {
  execFileSync('flock', ['scripts/build.mjs', process.execPath, 'scripts/build.mjs', folder], { stdio: 'inherit' });
  return folder;
}

/** All that the product inherits in a test. */
export const bareEnvironment = () => ({
  PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
  HOME: temporaryFolder(),
  TMPDIR: tmpdir(),
});

export const modelEnvironment = (model) => ({ ANTHROPIC_API_KEY: model.key, ANTHROPIC_BASE_URL: model.url });

/** Starts a bundled entry point. `done` gives `{status, stdout, stderr}`. */
export function launch(entry, args, { cwd, env = {} }) {
  const child = spawn(process.execPath, [`${dist()}/${entry}`, ...args], {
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
