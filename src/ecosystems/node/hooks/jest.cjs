// jest loads this file as a reporter, and in a selected run as the sequencer that chooses its files.
const {
  Report,
  endingIn,
  hasFlag,
  lastOnExit,
  namePattern,
  namesToSkip,
  onLoad,
  scopeOf,
  selectionFor,
  succeedIf,
  wholeFile,
} = require('./report.cjs');

/** The status for failed tests, which tells them from an error in a global teardown. */
const TESTS_FAILED = 97;
const RUNS_EVERY_TEST = {
  bail: 0,
  onlyChanged: false,
  onlyFailures: false,
  lastCommit: false,
  changedSince: undefined,
};

const selection = selectionFor('jest');
const skipped = namesToSkip('jest');
let report;
let projects = [];
let hasBegun = false;

module.exports = class JestHook {
  /** The settings are changed once jest has read them, so it does not matter whether a flag or a file gave them. */
  static attach() {
    if (hasFlag(/^--(listTests|showConfig|clearCache)$/)) return;
    process.env.REFUTER_RUNNER = 'jest';
    onLoad('/jest-config/build/index.js', (exported) => {
      // Before version 24, it is readConfig. Before 26, neither gives a promise.
      const name = exported.readConfigs ? 'readConfigs' : 'readConfig';
      const value = (...options) => {
        const read = exported[name](...options);
        return read.then ? read.then(withHook) : withHook(read);
      };
      return Object.create(exported, { [name]: { value } });
    });
    // With no file to run, jest exits before it makes its reporters.
    lastOnExit((status) => status === 0 && !hasBegun && report?.end());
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
    report.begin(keyOf(file), wholeFile(file.path, projectOf(file)));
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
      if (
        test.status === 'pending' &&
        skipped.includes(test.fullName) &&
        !namesToSkip('jest', file.path).includes(test.fullName)
      ) {
        report.write({ whyIncomplete: `jest cannot skip "${test.fullName}" in one file alone` });
      }
    }
    if (testExecError) {
      const message = testExecError.message || failureMessage;
      report.add({ ...wholeFile(file.path, projectOf(file)), status: 'failed', message });
    }
    report.release(keyOf(file));
  }

  onRunComplete(_, { wasInterrupted, snapshot, runExecError }) {
    if (wasInterrupted) report.write({ whyIncomplete: 'jest was interrupted' });
    report.end();
    const hasObsoleteSnapshots = snapshot.failure && (snapshot.unchecked > 0 || snapshot.filesRemoved > 0);
    const missesCoverage = watchCoverage();
    const isAccountedFor = report.failed && !runExecError && !hasObsoleteSnapshots;
    succeedIf((status) => status === TESTS_FAILED && isAccountedFor && !missesCoverage());
  }
};

function withHook(read) {
  const { reporters, testNamePattern, testFailureExitCode } = read.globalConfig;
  report ??= Report.open('jest');
  projects = read.configs ?? [];
  const pattern = selection ? namePattern(selection) : skipped.length > 0 && `^(?!${endingIn(skipped)})`;
  const globalConfig = {
    ...read.globalConfig,
    ...RUNS_EVERY_TEST,
    reporters: [...(reporters ?? [['default', {}]]), [__filename, {}]],
    testFailureExitCode: testFailureExitCode && TESTS_FAILED,
    ...(pattern && !testNamePattern && { testNamePattern: pattern }),
    ...(selection && { testSequencer: __filename, passWithNoTests: true, coverageThreshold: undefined }),
  };
  return { ...read, globalConfig };
}

/** Its name, or else its place among the projects of its folder. */
function projectOf({ context: { config } }) {
  const name = config.displayName?.name ?? config.displayName;
  const place = projects.filter(({ rootDir }) => rootDir === config.rootDir).indexOf(config);
  return name || (place > 0 ? `project ${place + 1}` : '');
}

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

function keyOf(file, test) {
  return [projectOf(file), file.path, test?.fullName].join(' ');
}

function entryOf(file, { ancestorTitles, title }) {
  const name = [...ancestorTitles, title].filter(Boolean).join(' ');
  return { name, scope: scopeOf(file.path, projectOf(file)), file: file.path, id: String(title) };
}

function resultOf(file, test) {
  const { status, failureMessages, invocations } = test;
  return {
    ...entryOf(file, test),
    status: status === 'passed' || status === 'failed' ? status : 'skipped',
    message: failureMessages?.[0],
    retried: status === 'passed' && invocations > 1,
  };
}
