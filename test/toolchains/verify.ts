import { execSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { onTestFailed } from 'vitest';
import { refuterHere } from '../support/library.ts';
import { makeRepository } from '../support/repository.ts';
import { PROJECT } from '../support/sample-project.ts';
import { fromNpm } from './installed.ts';
import { machine } from './machine.ts';
import { isNightly } from './nightly.ts';

/** A repository whose base commit also holds what the command writes, such as a lockfile. To measure it, add `MEASURED`. */
export function project(files, command = 'true', env = {}) {
  const repository = makeRepository({ '.gitattributes': PROJECT['.gitattributes'], ...files });
  execSync(command, { cwd: repository.root, env: { ...machine, HOME: homedir(), ...env }, stdio: 'pipe' });
  return { ...repository, base: repository.commit({}) };
}

/** The same, in a workspace that has these packages, which both sides borrow. */
export function nodeProject(files, packages) {
  const { link, env } = fromNpm(packages);
  return { ...project(files, link), env };
}

/** Commits the changes, and verifies them with no key, so only the suite runs. Each list of tests becomes its names. */
export async function verify(repository, changes, flags = [], env = {}) {
  const args = ['verify', '--base', repository.base, '--head', repository.commit(changes), ...flags];
  const { result, out } = await refuterHere(args, {
    cwd: repository.root,
    env: { ...machine, ...repository.env, ...env },
  });
  const logs = readdirSync(out, { recursive: true })
    .filter((path) => path.endsWith('.log'))
    .map((path) => [path, readFileSync(join(out, path), 'utf8')]);
  onTestFailed(() =>
    console.log(result.problems, logs.map(([path, log]) => `${path}\n${log.slice(-2500)}`).join('\n')),
  );
  const lists = ['broken', 'preexisting', 'flaky', 'proving', 'removed'];
  return {
    ...result.tests,
    ...Object.fromEntries(lists.map((list) => [list, result.tests[list].map(({ name }) => name).sort()])),
    reasons: result.reasons,
    message: result.tests.broken[0]?.message,
    baseLog: logs.find(([path]) => /\btests-.*base/.test(path))?.[1],
  };
}

export const known = (name) => ['--known-failures', name];

/** With no key, a change that breaks no test is held back for that reason alone. */
export const INTACT = { reasons: ['no-model'], broken: [] };
export const REFUTED = { reasons: ['tests-broken'] };

/** What a change makes of a function that doubles, and the outcome, given the tests of that function. */
export const BREAK = { double: 'n * 3', outcome: (broken, more = {}) => ({ ...REFUTED, broken, ...more }) };

/**
 * A break takes eight reruns to prove. A test of something else, such as an install, leaves that to the night: the new
 * test that it proves already shows that each side runs its own code, and that a selection reaches the runner.
 */
export const BREAK_AT_NIGHT = isNightly ? BREAK : { double: 'n + n', outcome: () => INTACT };
