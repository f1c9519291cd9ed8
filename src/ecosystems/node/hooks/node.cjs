// Preloaded into each Node process of a test command. A test script may chain, nest and wrap its runner in any way,
// so no flag added to the command would reach it. From in here, the runner is found wherever it starts.
const { EventEmitter } = require('node:events');
const path = require('node:path');
const { isMainThread } = require('node:worker_threads');

const { REFUTER_RUNNER, REFUTER_TEST_FILE, NODE_TEST_CONTEXT } = process.env;
if (REFUTER_RUNNER === 'vitest') require('./vitest.cjs').followWorker();
else if (REFUTER_RUNNER === 'tap') require('./tap.cjs').noteTestFiles();
else if (isMainThread && REFUTER_TEST_FILE) onRunnerStart({ nodeTest: require('./node-test.cjs').followFile() });
// Any other process below a runner is one of its workers, or was started by a test. Neither has results of its own.
else if (isMainThread && !REFUTER_RUNNER && !NODE_TEST_CONTEXT) findRunner();

function findRunner() {
  const program = path.basename(process.argv[1] ?? '').replace(/\.[cm]?js$/, '');
  if (program === 'jest') return require('./jest.cjs').attach();
  if (program === 'vitest') return require('./vitest.cjs').attach();
  // pnpm and Yarn start a package's own file, and not a link that has the command's name.
  const isPlaywright = program === 'playwright' || /\/@?playwright(\/test)?\/cli\.js$/.test(process.argv[1]);
  if (isPlaywright) return require('./playwright.cjs').attach();
  if (program === 'ava') return require('./tap.cjs').attachToAva();
  if (program === 'c8' || program === 'nyc') return dropThresholds();
  if (/^_?mocha$/.test(program)) require('./mocha.cjs').guardLoading();
  const hasRunner = onRunnerStart({
    nodeTest: (stream) => require('./node-test.cjs').followRun(stream),
    mocha: (runner) => require('./mocha.cjs').followRun(runner),
  });
  require('./tap.cjs').attach(hasRunner);
}

/** A part of the suite cannot meet a coverage threshold that was set for the whole of it. */
function dropThresholds() {
  const { onLoad, request } = require('./report.cjs');
  if (!request.selection) return;
  onLoad('/c8/lib/commands/check-coverage.js', (c8) => Object.assign(c8, { async checkCoverages() {} }));
  onLoad('/nyc/index.js', (Nyc) => {
    Nyc.prototype.checkCoverage = async () => {};
    return Nyc;
  });
}

/**
 * mocha and node:test announce their results as events, however they are started and whichever reporter they have.
 * Each callback returns the report of the run that it follows. A run that begins before that one ends was started by a
 * test, and is ignored. Returns a function that says whether either runner has started.
 */
function onRunnerStart({ nodeTest, mocha }) {
  const { init } = EventEmitter;
  const { emit } = EventEmitter.prototype;
  const isTestsStream = (emitter) => emitter.constructor?.name === 'TestsStream';
  const isIdle = () => !report || report.ended;
  let report;
  // From Node 22 on, the tests that a filter leaves out have a second stream, which may emit before the real one.
  let firstStream;
  EventEmitter.init = function (...options) {
    if (isIdle() && isTestsStream(this)) firstStream ??= this;
    return init.apply(this, options);
  };
  EventEmitter.prototype.emit = function (...event) {
    if (isIdle() && event[0] === 'start' && this.suite && typeof this.runSuite === 'function') {
      report = mocha?.(this);
    } else if (isIdle() && /^test:(enqueue|start|plan)$/.test(String(event[0])) && isTestsStream(this)) {
      report = nodeTest(firstStream ?? this);
      firstStream = undefined;
    }
    return emit.apply(this, event);
  };
  return () => Boolean(report ?? firstStream);
}
