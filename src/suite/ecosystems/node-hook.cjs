// Preloaded into each Node process of a test command. A test script may chain, nest and wrap its runner in any way,
// so no flag added to the command would reach it. From in here, the runner is found wherever it starts.
const { EventEmitter } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { isMainThread } = require('node:worker_threads');

// A runner's children are its workers, or the fixtures of its tests. Neither has results of its own.
if (isMainThread && !process.env.REFUTER_RUNNER && !process.env.NODE_TEST_CONTEXT) {
  const program = path.basename(process.argv[1] ?? '').replace(/\.[cm]?js$/, '');
  if (program === 'jest') askJest();
  else if (program === 'vitest') askVitest();
  else if (program === 'ava') withArguments(['--tap']);
  else listenForRunners();
}

function askJest() {
  if (given(/^(-[hv]|--(help|version|listTests|showConfig|clearCache|outputFile))/)) return;
  const asStarted = withArguments(['--json', `--outputFile=${newReport('jest')}`, '--bail=0']);
  // jest reads its arguments at once. Tests that run in its process must not see ours.
  setImmediate(() => process.argv.splice(0, Infinity, ...asStarted));
}

function askVitest() {
  if (given(/^(-[hv]|bench|list|init|--help|--version)$|^--outputFile(\.json)?(=|$)/)) return;
  const forTheLog = given(/^--reporter/) ? [] : ['--reporter=default'];
  withArguments([...forTheLog, '--reporter=json', `--outputFile.json=${newReport('vitest')}`, '--bail=0']);
}

function given(pattern) {
  return process.argv.slice(2).some((argument) => pattern.test(argument));
}

/** Adds the flags, and drops any bail-out, which would hide every failure after the first. */
function withArguments(flags) {
  const asStarted = [...process.argv];
  const isBail = (at) => /^(-b|--bail(=.*)?)$/.test(asStarted[at]);
  const kept = asStarted.filter((argument, at) => !isBail(at) && !(isBail(at - 1) && /^\d+$/.test(argument)));
  kept.splice(kept.includes('--') ? kept.indexOf('--') : kept.length, 0, ...flags);
  process.argv.splice(0, Infinity, ...kept);
  process.env.REFUTER_RUNNER = '1';
  return asStarted;
}

/** The file is made at once, so that a runner which exits before it reports leaves an empty one. */
function newReport(extension) {
  const file = path.join(__dirname, '..', 'reports', `${process.hrtime.bigint()}-${process.pid}.${extension}`);
  fs.writeFileSync(file, '');
  return file;
}

/** Gives a function that writes a line. It holds on to what it needs, since tests replace fs and JSON with fakes. */
function newLinesReport(runner) {
  const [{ writeSync }, { stringify }] = [fs, JSON];
  const descriptor = fs.openSync(newReport('jsonl'), 'a');
  const clip = (_, value) => (typeof value === 'string' ? value.slice(0, 800) : value);
  const write = (entry) => writeSync(descriptor, `${stringify(entry, clip)}\n`);
  write({ refuter: runner });
  process.env.REFUTER_RUNNER = '1';
  return write;
}

/** mocha and node:test announce their results as events, however they are started and whichever reporter they have. */
function listenForRunners() {
  const { emit } = EventEmitter.prototype;
  let active = false;
  const onEnd = () => {
    active = false;
  };
  EventEmitter.prototype.emit = function (...event) {
    if (!active && event[0] === 'start' && this.suite && typeof this.runSuite === 'function') {
      active = true;
      followMocha(this, onEnd);
    } else if (
      !active &&
      /^test:(enqueue|start|plan)$/.test(String(event[0])) &&
      this.constructor.name === 'TestsStream'
    ) {
      active = true;
      followNodeTest(this, onEnd);
    }
    return emit.apply(this, event);
  };
}

function followMocha(runner, onEnd) {
  const write = newLinesReport('mocha');
  const record = (status) => (test, error) =>
    write({
      name: test.fullTitle(),
      scope: test.file ?? test.parent?.file ?? '',
      status,
      message: error && String(error.message),
      retried: status === 'passed' && test.currentRetry?.() > 0,
      wholeScope: test.type === 'hook',
    });
  runner.on('suite', (suite) => suite.bail?.(false));
  runner.on('pass', record('passed')).on('fail', record('failed')).on('pending', record('skipped'));
  runner.once('end', () => {
    write({ refuter: 'end' });
    onEnd();
  });
}

/** Any other file is a plain script, which passes by exiting. */
function usesNodeTest(file) {
  try {
    return fs.readFileSync(file, 'utf8').includes('node:test');
  } catch {
    return false;
  }
}

function followNodeTest(stream, onEnd) {
  const write = newLinesReport('node:test');
  const titles = [];
  const record = (outcome) => (test) => {
    const { error, type } = test.details ?? {};
    const isSuite = type === 'suite';
    if (isSuite && (!error || error.failureType === 'subtestsFailed')) return;
    const isFile = test.nesting === 0 && path.resolve(test.name) === test.file;
    write({
      name: [...titles.slice(0, test.nesting), test.name].join(' > '),
      scope: test.file ?? '',
      status: [test.skip, test.todo].some((mark) => mark !== undefined && mark !== false) ? 'skipped' : outcome,
      message: error && String(error.cause?.message ?? error.message),
      wholeScope: Boolean(error) && (isFile || isSuite),
      silent: isFile && !error && usesNodeTest(test.file),
    });
  };
  stream.on('test:start', ({ name, nesting }) => titles.splice(nesting, Infinity, name));
  stream.on('test:pass', record('passed')).on('test:fail', record('failed'));
  stream.on('test:plan', ({ nesting }) => {
    if (nesting > 0) return;
    write({ refuter: 'end' });
    onEnd();
  });
}
