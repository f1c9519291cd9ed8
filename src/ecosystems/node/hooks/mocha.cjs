const { realpathSync } = require('node:fs');
const { join, resolve } = require('node:path');
const { Report, failure, namesToSkip, noteFiles, selectionFor, wholeFile } = require('./report.cjs');

const selection = selectionFor('mocha');
let openReport;

/** The report is opened on first use, since mocha's command may only start another process. */
function currentReport() {
  process.env.REFUTER_RUNNER = 'mocha';
  if (!openReport || openReport.ended) openReport = Report.open('mocha');
  return openReport;
}

/** Left alone, mocha runs nothing when one file does not load. */
function guardLoading() {
  let prototype;
  try {
    const exported = require(join(realpathSync(process.argv[1]), '..', '..'));
    ({ prototype } = exported.default ?? exported);
  } catch {
    return;
  }
  const { loadFilesAsync, run } = prototype ?? {};
  if (!run) return;
  prototype.run = function (...options) {
    this.options.bail = false;
    noteFiles(this.files.map((file) => resolve(file)));
    if (selection && this.options.parallel) this.files = this.files.filter((file) => selection.has(resolve(file)));
    return run.apply(this, options);
  };
  // Before version 7, mocha loads its files only within `run`.
  if (!loadFilesAsync) return;
  prototype.loadFilesAsync = async function (...options) {
    const { files } = this;
    const report = currentReport();
    // Every file is loaded in a selected run too, since any of them may set up the others.
    for (const file of files.map((each) => resolve(each))) {
      this.files = [file];
      report.begin('loading', wholeFile(file));
      await loadFilesAsync.apply(this, options).catch((error) => {
        console.error(error);
        if (!selection || selection.has(file)) report.add({ ...wholeFile(file), ...failure(error) });
        // A suite that threw was left open, and would take in the next file's tests.
        this.ui(this.options.ui);
      });
      report.release('loading');
    }
    this.files = files;
  };
}

function followRun(runner) {
  const report = currentReport();
  // Behind a wrapper such as an old nyc, the suites alone tell which files were loaded.
  noteFiles(runner.suite.suites.flatMap(({ file }) => file ?? []));
  if (selection) keepSelected(runner.suite);
  const record = (test, result) => {
    report.release('test');
    report.add({ ...entryOf(test), ...result });
  };
  runner.on('suite', (suite) => {
    suite.bail?.(false);
    for (const test of suite.tests ?? []) test.pending ||= namesToSkip('mocha', test.file).includes(test.fullTitle());
  });
  runner.on('test', (test) => report.begin('test', entryOf(test)));
  runner.on('hook', (hook) => fileOf(hook) && report.begin('hook', wholeFile(fileOf(hook))));
  runner.on('hook end', () => report.release('hook'));
  runner.on('retry', () => report.release('test'));
  runner.on('pass', (test) => record(test, { status: 'passed', retried: test.currentRetry?.() > 0 }));
  runner.on('pending', (test) => record(test, { status: 'skipped' }));
  runner.on('fail', (test, error) => {
    const isHook = test.type === 'hook';
    record(test, { ...failure(error), wholeScope: isHook });
    // A suite's hook stands for that suite. A root hook, which has no suite's title before its own, stops every file.
    if (isHook && /^"(before|after each)/.test(test.fullTitle().trim())) {
      report.write({ whyIncomplete: 'a root hook of mocha failed, so the tests after it did not run' });
    }
  });
  runner.prependOnceListener('end', () => {
    report.release('hook');
    // An error that is thrown after its test has passed ends the run.
    if (runner._abort) report.write({ whyIncomplete: 'mocha stopped before its last test' });
    report.end();
    // Whatever started mocha, be it a task runner in this process, hears of no failure and goes on.
    if (report.failed) runner.failures = 0;
  });
  return report;
}

function fileOf(test) {
  return test.file ?? test.parent?.file;
}

function entryOf(test) {
  const file = fileOf(test);
  return { name: test.fullTitle(), scope: file ?? '', file, id: file && test.title };
}

function keepSelected(suite) {
  suite.tests = suite.tests.filter(({ file, title }) => {
    const titles = selection.get(file);
    return titles === null || titles?.some((each) => title.startsWith(each));
  });
  suite.suites.forEach(keepSelected);
}

module.exports = { followRun, guardLoading };
