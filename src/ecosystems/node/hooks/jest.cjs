// jest loads this file as a reporter, and in a selected run as the sequencer that chooses its files.
const {
  Report,
  addFlags,
  hasFlag,
  lastOnExit,
  selectionFlags,
  selectionFor,
  succeedIf,
  wholeFile,
} = require('./report.cjs');

const selection = selectionFor('jest');
let report;
let hasBegun = false;

module.exports = class JestHook {
  static attach() {
    if (hasFlag(/^(-[hv]|--(help|version|listTests|showConfig|clearCache|init))$/)) return;
    report = Report.open('jest');
    const asStarted = addFlags('jest', [
      '--bail=0',
      ...selectionFlags(selection),
      ...(selection && !hasFlag(/^--testSequencer/) ? [`--testSequencer=${__filename}`] : []),
      ...(hasFlag(/^--reporters/) ? [] : ['--reporters=default']),
      `--reporters=${__filename}`,
    ]);
    // With no file to run, jest exits before it makes its reporters.
    lastOnExit((status) => status === 0 && !hasBegun && report.end());
    // jest reads its arguments at once. Tests that run in its process must not see ours.
    setImmediate(() => process.argv.splice(0, Infinity, ...asStarted));
  }

  sort(files) {
    return files.filter(({ path }) => selection.has(path));
  }

  shard(files) {
    return files;
  }

  cacheResults() {}

  onTestStart(file) {
    hasBegun = true;
    report.begin(keyOf(file), wholeFile(file.path));
  }

  onTestCaseStart(file, test) {
    report.begin(keyOf(file, test), entryOf(file, test));
  }

  onTestCaseResult(file, test) {
    report.release(keyOf(file, test));
    report.write({ hold: keyOf(file), ...resultOf(file, test) });
  }

  onTestResult(file, { testResults, testExecError, failureMessage }) {
    for (const test of testResults) {
      report.release(keyOf(file, test));
      report.add(resultOf(file, test));
    }
    if (testExecError) {
      const message = testExecError.message || failureMessage;
      report.add({ ...wholeFile(file.path), status: 'failed', message, trace: testExecError.stack });
    }
    report.release(keyOf(file));
  }

  onRunComplete(_, { wasInterrupted, snapshot, runExecError }) {
    if (wasInterrupted) report.write({ gap: 'jest was interrupted' });
    report.end();
    const hasObsoleteSnapshots = snapshot.failure && (snapshot.unchecked > 0 || snapshot.filesRemoved > 0);
    const missesCoverage = watchCoverage();
    succeedIf(() => report.failed && !runExecError && !hasObsoleteSnapshots && !missesCoverage());
  }
};

/** Only the coverage reporter knows of a missed threshold, and jest asks it last of all. */
function watchCoverage() {
  const reporters = Object.values(require.cache).find(({ id }) => id.endsWith('@jest/reporters/build/index.js'));
  const prototype = reporters?.exports.CoverageReporter?.prototype ?? {};
  const { getLastError } = prototype;
  let error;
  prototype.getLastError = function () {
    error = getLastError.call(this);
    return error;
  };
  return () => Boolean(error);
}

/** Several of jest's projects may run one file at once. */
function keyOf({ path, context }, test) {
  return [context?.config.id, path, test?.fullName].join(' ');
}

function entryOf({ path }, { ancestorTitles, title }) {
  return { name: [...ancestorTitles, title].filter(Boolean).join(' '), scope: path, file: path, id: String(title) };
}

function resultOf(file, test) {
  const { status, failureMessages, invocations } = test;
  return {
    ...entryOf(file, test),
    status: status === 'passed' || status === 'failed' ? status : 'skipped',
    message: failureMessages?.[0],
    trace: failureMessages?.[0]?.match(/^\s+at .*/gm)?.join('\n'),
    retried: status === 'passed' && invocations > 1,
  };
}
