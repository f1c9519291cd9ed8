// node:test runs each file in a child process. The child reports its own tests, since what it sends its parent arrives
// late, or never if a test loops. The parent chooses the files.
const { createHook } = require('node:async_hooks');
const { ChildProcess } = require('node:child_process');
const { closeSync, readFileSync } = require('node:fs');
const { join, resolve } = require('node:path');
const { Readable } = require('node:stream');
const {
  Report,
  endingIn,
  failure,
  lastOnExit,
  namesToSkip,
  noteFiles,
  request,
  selectionFor,
  succeedIf,
  wholeFile,
} = require('./report.cjs');

const RUNNER = 'node:test';
const STRAY_ERROR = /^(Error|Warning): .*generated asynchronous activity/;
const MISSED_THRESHOLD = /^Error: .*does not meet threshold/;

/** In the process that a command started, whether it runs tests itself or starts a child for each file. */
function followRun(stream) {
  process.env.REFUTER_RUNNER = RUNNER;
  const report = Report.open(RUNNER);
  const outcome = followTests(stream, report, null, watchChildren());
  stream.on('test:plan', ({ nesting }) => nesting === 0 && report.end());
  let missesThreshold = false;
  stream.on('test:diagnostic', ({ message }) => {
    missesThreshold ||= MISSED_THRESHOLD.test(message);
  });
  succeedIf(() => report.ended && !outcome.strayError && (missesThreshold ? request.selection : outcome.failed));
  return report;
}

/** Gives each child a report and its part of the selection. Returns a function that says whether any child has begun. */
function watchChildren() {
  const selection = selectionFor(RUNNER);
  const { spawn } = ChildProcess.prototype;
  let hasChildren = false;
  ChildProcess.prototype.spawn = function (options) {
    if (!options.envPairs?.some((pair) => pair.startsWith('NODE_TEST_CONTEXT='))) return spawn.call(this, options);
    hasChildren = true;
    const file = resolve(
      options.cwd ?? '',
      options.args.findLast((argument) => !argument.startsWith('-')),
    );
    if (selection && !selection.has(file)) return endAtOnce(this);

    const report = Report.open(RUNNER);
    report.begin('file', wholeFile(file));
    // The entry for the file stands for whatever its child does not get to.
    report.end();
    closeSync(report.descriptor);
    const titles = options.args.some((argument) => /^--test-name-pattern/.test(argument)) ? null : selection?.get(file);
    const flags = [
      '--require',
      join(__dirname, 'node.cjs'),
      ...(titles ? [`--test-name-pattern=${endingIn(titles)}`] : []),
    ];
    const envPairs = [...options.envPairs, `REFUTER_TEST_FILE=${JSON.stringify({ file, path: report.path })}`];
    return spawn.call(this, { ...options, args: [options.args[0], ...flags, ...options.args.slice(1)], envPairs });
  };
  return () => hasChildren;
}

/** node:test expects a child for every file. Starting one for each that is left out would take most of a rerun's time. */
function endAtOnce(child) {
  Object.assign(child, { stdout: Readable.from([]), stderr: Readable.from([]), exitCode: 0 });
  setImmediate(() => {
    child.emit('exit', 0, null);
    child.emit('close', 0, null);
  });
}

/** In a child. Returns the function to call with its stream of events. A plain script never has one. */
function followFile() {
  const { file, path } = JSON.parse(process.env.REFUTER_TEST_FILE);
  delete process.env.REFUTER_TEST_FILE;
  process.env.REFUTER_RUNNER = RUNNER;
  const report = new Report(path);
  skipTests(namesToSkip(RUNNER, file));
  let outcome;
  let uncaught;
  process.on('uncaughtExceptionMonitor', (error) => {
    uncaught = error;
  });
  lastOnExit((status) => {
    report.release('file');
    if (outcome && !outcome.ended) report.write({ whyIncomplete: `${file} exited before its last test` });
    const problem = problemOf(outcome, status);
    if (problem) return report.add({ ...wholeFile(file), ...failure(uncaught ?? problem) });
    if (outcome?.tests) return;
    // A plain script passes by exiting with 0. A file that uses node:test and ran no test has not passed any.
    report.add({ ...wholeFile(file), wholeScope: false, status: usesNodeTest(file) ? 'skipped' : 'passed' });
  });
  return (stream) => {
    outcome = followTests(stream, report, file, () => false);
    return report;
  };
}

/** No flag skips a test by its whole name. Each test is an async resource, and can be caught as it is made. */
function skipTests(names) {
  if (names.length === 0) return;
  const nameOf = ({ name, parent }) => (parent?.parent ? `${nameOf(parent)} > ${name}` : name);
  const init = (_id, type, _trigger, test) => {
    if (type !== 'Test') return;
    const { run } = test;
    test.run = (...options) => {
      if (names.includes(nameOf(test))) Object.assign(test, { fn() {}, skipped: true });
      return run.apply(test, options);
    };
  };
  createHook({ init }).enable();
}

/** What went wrong in a file, other than its tests. */
function problemOf(outcome, status) {
  if (outcome && !outcome.ended) return 'The file exited before its last test.';
  if (status === 0) return null;
  return outcome?.strayError ?? (outcome?.failed ? null : `The file exited with status ${status}.`);
}

function usesNodeTest(file) {
  try {
    return readFileSync(file, 'utf8').includes('node:test');
  } catch {
    return false;
  }
}

/** Reports the tests in a stream of events. `file` is set in a child: only a child's tests can be selected. */
function followTests(stream, report, file, hasChildren) {
  const outcome = { tests: 0, failed: false, ended: false, strayError: undefined };
  const [running, reporting] = [[], []];
  /** The results under the current top-level test or suite. */
  let results = [];
  /** By nesting, where in `results` those of the test being reported begin. */
  const firstResult = [];
  const keyOf = ({ nesting, line, name }) => `${nesting} ${line} ${name}`;
  const entryOf = (test, titles) => ({
    name: [...titles.slice(0, test.nesting), test.name].join(' > '),
    scope: file ?? test.file ?? '',
    file: file ?? test.file,
    id: file ? (test.nesting > 0 ? titles[0] : test.name) : undefined,
  });
  const on = (event, listener) => stream.on(`test:${event}`, (test) => hasChildren() || listener(test));

  function record(test) {
    report.release(keyOf(test));
    const result = resultOf(test);
    const entry = result && { ...entryOf(test, reporting), ...result };
    if (entry) {
      outcome.tests++;
      report.write({ hold: 'results', ...entry });
      results.push(entry);
    }
    // A subtest runs only with the test that starts it, while a suite's tests can run apart.
    if (entry && file && !entry.wholeScope) {
      for (const each of results.slice(firstResult[test.nesting])) each.id = test.name;
    }
    if (test.nesting > 0) return;
    // One test file may load another.
    if (file && test.file && test.file !== file) noteFiles([test.file]);
    for (const each of results) report.add(each);
    report.release('results');
    results = [];
  }

  on('dequeue', (test) => {
    running.splice(test.nesting, Infinity, test.name);
    if (resolve(test.name) !== test.file) report.begin(keyOf(test), entryOf(test, running));
  });
  on('complete', (test) => report.release(keyOf(test)));
  on('start', ({ name, nesting }) => {
    reporting.splice(nesting, Infinity, name);
    firstResult[nesting] = results.length;
  });
  on('pass', record);
  on('fail', record);
  stream.on('test:fail', (test) => {
    outcome.failed ||= !isSkipped(test);
  });
  stream.on('test:plan', ({ nesting }) => {
    outcome.ended ||= nesting === 0;
  });
  on('diagnostic', ({ message }) => {
    if (STRAY_ERROR.test(message)) outcome.strayError = message;
  });
  return outcome;
}

function isSkipped({ skip, todo }) {
  return [skip, todo].some((mark) => mark !== undefined && mark !== false);
}

/** Null for a suite that only repeats the results of its tests. */
function resultOf(test) {
  const { error, type } = test.details ?? {};
  const isInherited = error?.failureType === 'subtestsFailed';
  if (type === 'suite') return error && !isInherited ? { ...failure(error.cause ?? error), wholeScope: true } : null;
  if (isSkipped(test)) return { status: 'skipped' };
  if (isInherited) return { status: 'failed', message: 'A subtest failed.' };
  return error ? failure(error.cause ?? error) : { status: 'passed' };
}

module.exports = { followFile, followRun };
