// A small stand-in for `node --test`, which runs the CommonJS files of a tree in this process. Its results have the
// form that run/run-tests.test.ts pins for the real runner.
import assert from 'node:assert/strict';
import { posix } from 'node:path';
import { isWithin } from '../../src/core/paths.ts';

/**
 * Plays steps joined by `&&`, in `folder`. A step is `npm test`, `node --test [FILES]`, `node FILE` or `echo`, and any
 * other fails. The files' code has `test`, `assert`, `require`, `read(path)` and the `globals`.
 */
export function playCommand(command, { files, folder, select, globals }) {
  const inFolder = (path) => posix.join(folder, path);
  const read = (path) => files[inFolder(path)];
  const run = { tests: null, commandFailed: false, durationMs: 100 };

  function load(path, test) {
    const exports = {};
    const require = (name) => load(posix.join(path, '..', name), test);
    const scope = { exports, require, test, assert, read, ...globals };
    assert(path in files, `Cannot find module '${path}'`);
    new Function(...Object.keys(scope), files[path])(...Object.values(scope));
    return exports;
  }

  function runFile(file) {
    const asked = select?.tests.filter((test) => test.file === file) ?? [];
    const isWhole = !select || select.files.includes(file) || asked.some(({ wholeScope }) => wholeScope);
    const report = (name, fields) =>
      run.tests.push({ name, scope: file, file, selector: { runner: 'played', id: name }, ...fields });
    const ifAsked = (act) => (name, body) => (isWhole || asked.some((test) => test.name === name)) && act(name, body);
    const test = ifAsked((name, body) => report(name, failureOf(body) ?? { status: 'passed' }));
    test.skip = ifAsked((name) => report(name, { status: 'skipped' }));
    const failure = (isWhole || asked.length > 0) && failureOf(() => load(file, test));
    if (failure) report(file, { ...failure, wholeScope: true });
  }

  function runStep(step) {
    const [program, first, ...named] = step.split(' ');
    if (step === 'npm test') return runSteps(JSON.parse(read('package.json')).scripts.test);
    if (program !== 'node') return assert(program === 'echo', `${program}: not found`);
    if (first !== '--test') return load(inFolder(first));
    const found = Object.keys(files).filter((path) => isWithin(folder, path) && path.endsWith('.test.js'));
    run.tests ??= [];
    for (const file of named.length > 0 ? named.map(inFolder) : found.sort()) runFile(file);
  }

  function runSteps(steps = 'missing-script') {
    for (const step of steps.split(' && ')) runStep(step);
  }

  const failure = failureOf(() => runSteps(command));
  return failure ? { ...run, commandFailed: true, cause: failure.message } : run;
}

function failureOf(work) {
  try {
    work();
  } catch (error) {
    return { status: 'failed', message: error.message };
  }
}
