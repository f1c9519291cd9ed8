// What the hooks of the Node runners share: the report, the selection and the exit status.
// The functions of fs and JSON are taken now, since tests replace them with fakes.
const { closeSync, openSync, readFileSync, writeSync } = require('node:fs');
const Module = require('node:module');
const { join } = require('node:path');

const { parse, stringify } = JSON;
const LONGEST_TEXT = { name: 1000, message: 1000, id: 1000 };
const LONGEST_PATTERN = 30_000;

/** The `HookRequest` of ecosystems/runners.ts. */
const request = parse(readFileSync(join(__dirname, 'request.json'), 'utf8'));

function newReportPath(extension) {
  return join(__dirname, '..', 'reports', `${process.hrtime.bigint()}-${process.pid}.${extension}`);
}

/** Says that a runner took these files up, whether or not they hold a test. */
function noteFiles(files) {
  const own = files.filter((file) => file.startsWith(request.root) && !file.includes('/node_modules/'));
  const descriptor = openSync(join(__dirname, '..', 'files-seen'), 'a');
  writeSync(descriptor, own.map((file) => `${file}\n`).join(''));
  closeSync(descriptor);
}

/** Writes the lines that reports/hook-lines.ts reads. */
class Report {
  ended = false;
  failed = false;

  constructor(path) {
    this.path = path;
    this.descriptor = openSync(path, 'a');
  }

  static open(runner) {
    const report = new Report(newReportPath('jsonl'));
    report.write({ refuter: runner });
    return report;
  }

  write(entry) {
    writeSync(this.descriptor, `${stringify(entry, shortened)}\n`);
  }

  add(test) {
    this.failed ||= test.status === 'failed';
    this.write(test);
  }

  /** Names what is in progress, in case it never ends. */
  begin(key, test) {
    this.write({ hold: key, ...test, status: 'failed', hung: true });
  }

  release(key) {
    this.write({ release: key });
  }

  end() {
    this.ended = true;
    this.write({ refuter: 'end' });
  }
}

/** For `JSON.stringify`: cuts long texts, and leaves out the fields that are false or null. */
function shortened(key, value) {
  if (typeof value === 'string') return value.slice(0, LONGEST_TEXT[key]);
  return value === false || value === null ? undefined : value;
}

/** One file that runs in two projects holds two sets of tests. */
function scopeOf(file, project) {
  return project ? `${file} [${project}]` : file;
}

/** An entry that stands for a whole file. */
function wholeFile(file, project) {
  return { name: file, scope: scopeOf(file, project), file, id: '', wholeScope: true };
}

function failure(error) {
  return { status: 'failed', message: String(error?.message ?? error) };
}

/** Null in a whole run. Otherwise a map from each selected file to the ids of its tests, or to null for all of them. */
function selectionFor(runner) {
  const { selection } = request;
  if (!selection) return null;
  const files = new Map(selection.files.map((file) => [file, null]));
  for (const { file, id, wholeScope } of selection.tests.filter((test) => test.runner === runner)) {
    const isWhole = !id || wholeScope || files.get(file) === null;
    files.set(file, isWhole ? null : [...(files.get(file) ?? []), id]);
  }
  return files;
}

/** The names of the tests to skip: those in one file, or all. */
function namesToSkip(runner, file) {
  return request.skip.filter((test) => test.runner === runner && (!file || test.file === file)).map(({ name }) => name);
}

/** A pattern for just this text. */
function escaped(text) {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/[\0\r\n]/g, '[^]');
}

/** A pattern for the names that end in one of these titles. */
function endingIn(titles) {
  // A title that was cut to the longest id has more to come.
  return titles.map((title) => (title.length < LONGEST_TEXT.id ? `(?:${escaped(title)})$` : escaped(title))).join('|');
}

/** The name filter by which jest and vitest run a selection. It applies to every file, so a whole file turns it off. */
function namePattern(selection) {
  const titles = [...selection.values()].flat();
  const pattern = titles.includes(null) ? '' : endingIn(titles);
  return pattern.length < LONGEST_PATTERN ? pattern : '';
}

function hasFlag(pattern) {
  return process.argv.slice(2).some((argument) => pattern.test(argument));
}

/** Adds the flags to the runner's arguments, and drops any bail-out flag. */
function addFlags(runner, flags) {
  const asStarted = [...process.argv];
  const isBail = (at) => /^(-b|--bail(=.*)?)$/.test(asStarted[at]);
  const kept = asStarted.filter((argument, at) => !isBail(at) && !(isBail(at - 1) && /^\d+$/.test(argument)));
  kept.splice(kept.includes('--') ? kept.indexOf('--') : kept.length, 0, ...flags);
  process.argv.splice(0, Infinity, ...kept);
  process.env.REFUTER_RUNNER = runner;
}

/** Calls back with what a module exports, by the end of its path. Its users get what the callback returns. */
function onLoad(pathEnd, callback) {
  const { load } = Module.prototype;
  Module.prototype.load = function (path) {
    load.call(this, path);
    if (path.endsWith(pathEnd)) this.exports = callback(this.exports);
  };
}

/** Calls back once, after the listeners for `exit`, where runners set their status. A number that it returns replaces that. */
function lastOnExit(callback) {
  const { emit, reallyExit } = process;
  let isCalled = false;
  const finalStatus = (status) => {
    const replacement = isCalled ? undefined : callback(status);
    isCalled = true;
    if (typeof replacement !== 'number') return status;
    process.exitCode = replacement;
    return replacement;
  };
  process.emit = function (...event) {
    const heard = emit.apply(this, event);
    if (event[0] === 'exit') finalStatus(Number(process.exitCode ?? event[1]));
    return heard;
  };
  // A listener that exits, as tape's does, never returns.
  process.reallyExit = (status) => reallyExit.call(process, finalStatus(status));
}

/** Exits with 0 where the report accounts for the status, so that the command goes on to its next step. */
function succeedIf(isAccountedFor) {
  let crashed = false;
  process.on('uncaughtExceptionMonitor', () => {
    crashed = true;
  });
  lastOnExit((status) => (!crashed && isAccountedFor(status) ? 0 : undefined));
}

module.exports = {
  LONGEST_PATTERN,
  LONGEST_TEXT,
  Report,
  addFlags,
  endingIn,
  escaped,
  failure,
  hasFlag,
  lastOnExit,
  namePattern,
  namesToSkip,
  newReportPath,
  noteFiles,
  onLoad,
  request,
  scopeOf,
  selectionFor,
  succeedIf,
  wholeFile,
};
