/** Packages that are installed once for all tests and workers. The sandbox shows them, read-only, as they are on PATH. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { machine, venv } from './machine.ts';

/** The folder in which the command has run. With the lock, one worker runs it and the others wait. */
function folderAfter(command) {
  const folder = resolve('.cache/toolchains', createHash('sha1').update(command).digest('hex'));
  mkdirSync(folder, { recursive: true });
  const script = `[ -e finished ] || { find . -mindepth 1 -delete && ${command} && touch finished; }`;
  execFileSync('flock', ['.', 'sh', '-c', script], {
    cwd: folder,
    env: { ...machine, HOME: homedir() },
    stdio: 'pipe',
  });
  return folder;
}

/** The folder that holds Bun. */
export const bunFolder = () => `${folderAfter('npm install --global --prefix . --allow-scripts=bun bun@1')}/bin`;

/** `link` is a command that gives a project these packages as its own. */
export function fromNpm(packages) {
  // Bun lays packages out as npm does, in a fraction of the time.
  const install = `echo {} >package.json && '${bunFolder()}/bun' add --ignore-scripts --cache-dir ../downloads ${packages}`;
  const modules = `${folderAfter(install)}/node_modules`;
  return {
    modules,
    env: { PATH: `${modules}/.bin:${machine.PATH}` },
    link: `mkdir node_modules && ln -s '${modules}'/* '${modules}/.bin' node_modules`,
  };
}

export const fromPypi = (packages) => ({ env: { PATH: `${folderAfter(venv(packages))}/.venv/bin:${machine.PATH}` } });

/** The version of each runner that CI tests, with what any test needs beside it. */
export const JEST = 'jest@30 jest-junit';
export const VITEST = 'vitest@4 @vitest/coverage-v8@4';
export const MOCHA = 'mocha c8 nyc';
export const AVA = 'ava@6';
export const TAPE = 'tape@5 npm-run-all';
