const { join } = require('node:path');
const {
  Report,
  addFlags,
  failure,
  hasFlag,
  lastOnExit,
  namePattern,
  noteFiles,
  request,
  scopeOf,
  selectionFor,
  wholeFile,
} = require('./report.cjs');

const STATUS = { pass: 'passed', fail: 'failed' };

function attach() {
  if (hasFlag(/^(-[hv]|bench|list|init|--help|--version)$/)) return;
  // A reporter on the command line replaces those of the configuration.
  if (request.keepsOutput && !hasFlag(/^--reporter/)) return;
  const selection = selectionFor('vitest');
  const pattern = selection && !hasFlag(/^(-t|--test-?name-?pattern)(=|$)/i) && namePattern(selection);
  const report = Report.open('vitest');
  process.env.REFUTER_REPORT = report.path;
  // With no file to run, older versions tell their reporters nothing.
  lastOnExit((status) => status === 0 && !report.ended && report.end());
  // vitest compiles the reporter that it is given. That one is a stub, which finds this class.
  process[Symbol.for('refuter.vitest')] = class extends VitestReporter {
    report = report;
    selection = selection;
  };
  addFlags('vitest', [
    ...(hasFlag(/^--reporter/) ? [] : ['--reporter=default']),
    `--reporter=${join(__dirname, 'vitest-reporter.mjs')}`,
    '--bail=0',
    ...(selection && !hasFlag(/^--passWithNoTests/) ? ['--passWithNoTests'] : []),
    ...(pattern ? [`--testNamePattern=${pattern}`] : []),
  ]);
}

/** It reads vitest's tasks, which unlike its reporters' events have kept their shape from version 1 on. */
class VitestReporter {
  onInit(vitest) {
    this.vitest = vitest;
    vitest.config.changed = false;
    // Otherwise a known failure would keep the thresholds from being checked.
    vitest.config.coverage.reportOnFailure = true;
    if (!this.selection) return;
    vitest.config.coverage.thresholds = undefined;
    const runFiles = vitest.runFiles.bind(vitest);
    const isSelected = (file) => this.selection.has(file.moduleId ?? file[1]);
    vitest.runFiles = (files, ...rest) => runFiles(files.filter(isSelected), ...rest);
  }

  onTestRunEnd(_, errors) {
    this.onFinished(_, errors);
  }

  onFinished(_, errors = []) {
    const { report, vitest } = this;
    if (report.ended) return;
    const files = vitest.state.getFiles();
    for (const file of files) {
      this.addResults(file);
      report.release(entryOf(file).scope);
    }
    noteFiles(files.map(({ filepath }) => filepath));
    if (vitest.isCancelling) report.write({ whyIncomplete: 'vitest stopped before its last test' });
    report.release('results');
    report.end();
    // vitest checks coverage after this, so a missed threshold still fails the command.
    const hasStrayErrors = errors.length > 0 && !vitest.config.dangerouslyIgnoreUnhandledErrors;
    if (report.failed && !hasStrayErrors) process.exitCode = 0;
  }

  addResults(task) {
    if (!task.tasks) return this.report.add(resultOf(task));
    for (const child of task.tasks) this.addResults(child);
    const error = task.result?.state === 'fail' && task.result.errors?.[0];
    if (error) this.report.add({ ...entryOf(task), id: '', wholeScope: true, ...failure(error) });
  }
}

function entryOf(task) {
  if (task.filepath) return wholeFile(task.filepath, task.projectName);
  const titles = [];
  for (let each = task; each && !each.filepath; each = each.suite) titles.unshift(each.name);
  const { filepath: file, projectName } = task.file;
  return { name: titles.filter(Boolean).join(' > '), scope: scopeOf(file, projectName), file, id: task.name };
}

function resultOf(task) {
  const { state, errors, retryCount } = task.result ?? {};
  if (state === 'fail') return { ...entryOf(task), ...failure(errors?.[0] ?? '') };
  if (state === 'pass') return { ...entryOf(task), status: 'passed', retried: retryCount > 0 };
  const wasCutOff = state === 'run' || (!state && task.mode === 'run' && task.file.result?.state === 'run');
  return { ...entryOf(task), ...(wasCutOff ? failure('Its worker exited before it ended.') : { status: 'skipped' }) };
}

/**
 * Names the test that a worker is running. A worker sends its progress in batches, so the reporter never hears of a test
 * that loops. The worker's own state is always up to date, and is caught here as vitest makes it a global.
 */
function followWorker() {
  const path = process.env.REFUTER_REPORT;
  if (!path || !/\/(tinypool|vitest)\/dist\//.test(process.argv[1] ?? '')) return;
  // The workers of a vitest that a test starts must not find it.
  delete process.env.REFUTER_REPORT;
  const report = new Report(path);
  const { defineProperty } = Object;
  Object.defineProperty = (target, name, descriptor) => {
    if (name === '__vitest_worker__' && descriptor.value) followState(descriptor.value, report);
    return defineProperty(target, name, descriptor);
  };
}

/** `state.current` is the file, suite or test in progress. Finished tests are held until the reporter writes them all. */
function followState(state, report) {
  let current = state.current;
  let file;
  const set = (task) => {
    const finished = current && !current.tasks && STATUS[current.result?.state];
    if (finished) report.write({ hold: 'results', ...resultOf(current) });
    current = task;
    file = task?.filepath ? task : (task?.file ?? file);
    if (!file) return;
    const entry = entryOf(file);
    report.release(entry.scope);
    const isFinishedFile = task?.filepath && STATUS[task.result?.state];
    if (task && !isFinishedFile) report.begin(entry.scope, task.tasks ? entry : entryOf(task));
  };
  Reflect.defineProperty(state, 'current', { configurable: true, enumerable: true, get: () => current, set });
}

module.exports = { attach, followWorker };
