// Follows tape, ava and any other Node program that prints TAP. What it prints is kept as its report, so it can exit
// with 0 after its plan, and the command goes on under any shell, package manager or task runner.
const childProcess = require('node:child_process');
const { openSync, writeSync } = require('node:fs');
const { fileURLToPath } = require('node:url');
const { isMainThread, workerData } = require('node:worker_threads');
const { addFlags, lastOnExit, newReportPath, noteFiles, request, succeedIf } = require('./report.cjs');

const TAP_LINE = /^(TAP version \d|(not )?ok\b|1\.\.\d|Bail out!|[# }])/;
const VERSION = /^TAP version \d+$/;
const PLAN = /^1\.\.\d+( +#|$)/;
const FAILURE = /^not ok\b(?!.*# *(todo|skip))/i;

/** `hasRunner` says whether another hook follows this process. */
function attach(hasRunner) {
  // What a program prints after it has started another may be that one's output, as under npm-run-all.
  let hasChild = false;
  for (const [owner, name] of [
    [childProcess.ChildProcess.prototype, 'spawn'],
    ...['spawnSync', 'execSync', 'execFileSync'].map((each) => [childProcess, each]),
  ]) {
    const start = owner[name];
    owner[name] = function (...options) {
      hasChild = true;
      return start.apply(this, options);
    };
  }
  followOutput(() => !hasChild && !hasRunner());
  noteTestFiles();
}

function attachToAva() {
  addFlags('tap', ['--no-fail-fast', ...(request.keepsOutput ? [] : ['--tap'])]);
  followOutput(() => true);
}

/** `isOwnOutput` is asked until the first test or plan. */
function followOutput(isOwnOutput) {
  let hasBegun = false;
  let hasPlan = false;
  let failures = 0;
  let descriptor;
  let unwritten = '';
  onOutputLine((line) => {
    hasBegun ||= (VERSION.test(line) || PLAN.test(line) || /^(not )?ok\b/.test(line)) && isOwnOutput();
    if (!hasBegun || !TAP_LINE.test(line)) return;
    hasPlan ||= PLAN.test(line);
    if (FAILURE.test(line)) failures++;
    unwritten += `${line}\n`;
    // Any program may say "ok". Only a version or a plan shows that it is TAP.
    if (descriptor === undefined && (hasPlan || VERSION.test(line))) {
      descriptor = openSync(newReportPath('tap'), 'a');
      process.env.REFUTER_RUNNER = 'tap';
    }
    if (descriptor === undefined) return;
    writeSync(descriptor, unwritten);
    unwritten = '';
  });
  // Any other status has another cause.
  succeedIf((status) => hasPlan && failures > 0 && (status === 1 || status === failures));
}

/** Opening standard output makes it non-blocking for every process that shares it, so that is left to the program. */
function onOutputLine(listener) {
  const descriptor = Object.getOwnPropertyDescriptor(process, 'stdout');
  let stream;
  let unfinished = '';
  const get = () => {
    if (stream) return stream;
    stream = descriptor.get.call(process);
    const { write } = stream;
    stream.write = function (chunk, ...rest) {
      const lines = `${unfinished}${chunk}`.split('\n');
      unfinished = lines.pop().slice(0, 1000);
      for (const line of lines) listener(line.trimEnd());
      return write.call(this, chunk, ...rest);
    };
    return stream;
  };
  Object.defineProperty(process, 'stdout', { ...descriptor, get });
}

/** TAP names no files, and a plain script reports nothing at all. The files that they load show which tests ran. */
function noteTestFiles() {
  // ava gives each file a thread, which it ends with no warning.
  if (!isMainThread) return noteFiles([workerData?.options?.file ?? '']);
  if (process.argv[1]?.startsWith(request.root)) lastOnExit(() => noteFiles(loadedFiles()));
}

/** Only the inspector knows of ES modules. */
function loadedFiles() {
  const files = Object.keys(require.cache);
  try {
    const session = new (require('node:inspector').Session)();
    session.connect();
    session.on('Debugger.scriptParsed', ({ params: { url } }) => {
      if (url.startsWith('file:///')) files.push(fileURLToPath(url));
    });
    session.post('Debugger.enable');
    session.disconnect();
  } catch {
    // Node's permission model keeps the inspector closed.
  }
  return files;
}

module.exports = { attach, attachToAva, noteTestFiles };
