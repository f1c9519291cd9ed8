// Playwright loads this file as one more reporter. Its workers and its webServer lie below the runner, and get no hook.
const { basename } = require('node:path');
const { stripVTControlCharacters } = require('node:util');
const {
  LONGEST_PATTERN,
  LONGEST_TEXT,
  Report,
  addFlags,
  escaped,
  hasFlag,
  noteFiles,
  request,
  scopeOf,
  selectionFor,
  succeedIf,
} = require('./report.cjs');

const SEPARATOR = ' › ';
/** In the text that --grep reads, each title is followed by its tags. */
const TAGS = '( @\\S+)*';

function attach() {
  if (process.argv[2] !== 'test' || hasFlag(/^(-h|--help|--list|--ui)$/)) return;
  const selection = selectionFor('playwright');
  const selected = [...(selection ?? [])].flatMap(([file, ids]) => ids?.map(patternOf) ?? escaped(basename(file)));
  const skipped = request.skip.filter(({ runner }) => runner === 'playwright').map(({ id }) => patternOf(id));
  // These stop at the first failure, or leave tests out. The word after --only-changed is its ref.
  const isNarrowing = (argument, at, all) =>
    /^(-x|--only-changed(=.*)?)$/.test(argument) || (all[at - 1] === '--only-changed' && !argument.startsWith('-'));
  process.argv = process.argv.filter((...argument) => !isNarrowing(...argument));
  addFlags('playwright', [
    '--max-failures=0',
    ...(selection ? ['--pass-with-no-tests', ...filter('--grep', '-g', ['(?!)', ...selected])] : []),
    ...(skipped.length > 0 ? filter('--grep-invert', '-G', skipped) : []),
  ]);
  // Unlike --reporter, this keeps the reporters of the configuration.
  process.env.PW_TEST_REPORTER = __filename;
}

/** Playwright takes one of each filter. Where the command has its own, more tests run than were asked for. */
function filter(flag, short, patterns) {
  const pattern = patterns.join('|');
  return hasFlag(new RegExp(`^(${flag}|${short})(=|$)`)) || pattern.length > LONGEST_PATTERN
    ? []
    : [`${flag}=/${pattern}/`];
}

function patternOf(id) {
  // An id that was cut to the longest has more to come, and a title may itself hold the separator.
  const end = id.length < LONGEST_TEXT.id ? `${TAGS}$` : '';
  return `^\\s*${id.split(SEPARATOR).map(escaped).join(`${TAGS}( ›)? `)}${end}`;
}

class PlaywrightReporter {
  static attach = attach;
  #report = Report.open('playwright');
  #tests = [];
  #strayError;

  constructor() {
    // A Playwright that a test starts must not find it.
    delete process.env.PW_TEST_REPORTER;
    succeedIf((status) => status === 1 && this.#report.ended && this.#report.failed && !this.#strayError);
  }

  printsToStdio() {
    return false;
  }

  onBegin(_, suite) {
    this.#tests = suite.allTests();
    noteFiles([...new Set(this.#tests.map((test) => entryOf(test).file))]);
  }

  onTestBegin(test) {
    this.#report.release(test.id);
    this.#report.begin(test.id, entryOf(test));
  }

  /** A retry may follow, of this test or of its serial group, so the result is only held. */
  onTestEnd(test) {
    this.#report.release(test.id);
    this.#report.write({ hold: test.id, ...resultOf(test) });
  }

  /** Such as a webServer that does not start, a file that does not load, or a failed global setup. */
  onError(error) {
    this.#strayError ??= textOf(error).split('\n')[0];
  }

  onEnd({ status }) {
    const report = this.#report;
    for (const test of this.#tests) {
      report.release(test.id);
      if (wasReached(test)) report.add(resultOf(test));
    }
    // A failure keeps the rest of a serial group from running, and the projects that depend on its own.
    const isCutShort = !['passed', 'failed'].includes(status) || !this.#tests.every(wasReached);
    if (this.#strayError) report.write({ whyIncomplete: `Playwright failed outside any test: ${this.#strayError}` });
    else if (isCutShort) report.write({ whyIncomplete: 'Playwright stopped before its last test' });
    report.end();
  }
}

function wasReached(test) {
  return test.expectedStatus === 'skipped' || test.outcome() !== 'skipped';
}

function entryOf(test) {
  const [, project, fileTitle, ...titles] = test.titlePath();
  // The test's own location may be in a helper that declares it. The suites above it end in its file, project and root.
  let fileSuite = test.parent;
  while (fileSuite.parent.parent.parent) fileSuite = fileSuite.parent;
  const { file } = fileSuite.location;
  const id = [project, fileTitle, ...titles].filter(Boolean).join(SEPARATOR);
  return { name: titles.filter(Boolean).join(' > '), scope: scopeOf(file, project), file, id };
}

function resultOf(test) {
  const outcome = test.outcome();
  if (outcome === 'skipped') return { ...entryOf(test), status: 'skipped' };
  if (outcome !== 'unexpected') return { ...entryOf(test), status: 'passed', retried: outcome === 'flaky' };
  const error = test.results.findLast((result) => result.error)?.error;
  return {
    ...entryOf(test),
    status: 'failed',
    message: error ? textOf(error) : 'It passes, and was expected to fail.',
  };
}

function textOf({ message, value }) {
  return stripVTControlCharacters(message ?? value ?? '');
}

module.exports = PlaywrightReporter;
