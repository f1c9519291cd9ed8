import { execSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { onTestFailed } from 'vitest';
import { refuterJson } from '../support/command-line.ts';
import { makeRepository } from '../support/repository.ts';
import { machine } from './machine.ts';

/** A repository whose base commit also holds what the command writes, such as a lockfile. */
export function project(files, command = 'true', env = {}) {
  const repository = makeRepository(files);
  execSync(command, { cwd: repository.root, env: { ...machine, HOME: homedir(), ...env }, stdio: 'pipe' });
  return { ...repository, base: repository.commit({}) };
}

/** Commits the changes, and verifies them with no key, so only the suite runs. Each list of tests becomes its names. */
export async function verify(repository, changes, flags = [], env = {}) {
  const args = ['verify', '--base', repository.base, '--head', repository.commit(changes), ...flags];
  const { result, stderr, out } = await refuterJson(args, {
    cwd: repository.root,
    env: { ...machine, ...env },
  });
  const logs = readdirSync(out, { recursive: true })
    .filter((path) => path.endsWith('.log'))
    .map((path) => `${path}\n${readFileSync(join(out, path), 'utf8').slice(-2500)}`);
  onTestFailed(() => console.log([stderr, ...logs].join('\n')));
  const lists = ['broken', 'preexisting', 'flaky', 'proving', 'removed'];
  return {
    ...result.tests,
    ...Object.fromEntries(lists.map((list) => [list, result.tests[list].map(({ name }) => name).sort()])),
    reasons: result.reasons,
    message: result.tests.broken[0]?.message,
  };
}

export const known = (name) => ['--known-failures', name];

/** With no key, a change that breaks no test is held back for that reason alone. */
export const INTACT = { reasons: ['no-model'], broken: [] };
export const REFUTED = { reasons: ['tests-broken'] };
