// What the hooks of the Node runners share: the report, the selection and the exit status.
// The functions of fs and JSON are taken now, since tests replace them with fakes.
const { openSync, readFileSync, writeSync } = require('node:fs');
const { join } = require('node:path');

const { parse, stringify } = JSON;
const LONGEST_TEXT = { trace: 6000, name: 1000, message: 1000, id: 1000 };
const LONGEST_PATTERN = 30_000;

/** Writes the lines that reports/hook-lines.ts reads. */
class Report {
  ended = false;
  failed = false;

  constructor(path) {
    this.path = path;
    this.descriptor = openSync(path, 'a');
  }

  static open(runner) {
    const report = new Report(join(__dirname, '..', 'reports', `${process.hrtime.bigint()}-${process.pid}.jsonl`));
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

/** An entry that stands for a whole file. */
function wholeFile(file) {
  return { name: file, scope: file, file, id: '', wholeScope: true };
}

function failure(error) {
  const errorKind = typeof error?.name === 'string' ? error.name : undefined;
  return { status: 'failed', message: String(error?.message ?? error), errorKind, trace: String(error?.stack ?? '') };
}

/** Null in a whole run. Otherwise a map from each selected file to the ids of its tests, or to null for all of them. */
function selectionFor(runner) {
  const selection = parse(readFileSync(join(__dirname, 'selection.json'), 'utf8'));
  if (!selection) return null;
  const files = new Map(selection.files.map((file) => [file, null]));
  for (const { file, id, wholeScope } of selection.tests.filter((test) => test.runner === runner)) {
    const isWhole = !id || wholeScope || files.get(file) === null;
    files.set(file, isWhole ? null : [...(files.get(file) ?? []), id]);
  }
  return files;
}

/** A pattern for the names that end in one of these titles. */
function endingIn(titles) {
  const escaped = titles.map((title) => title.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/[\0\r\n]/g, '[^]'));
  // A title that was cut to the longest id has more to come.
  return escaped.map((title, at) => (titles[at].length < LONGEST_TEXT.id ? `(?:${title})$` : title)).join('|');
}

/** The flags by which jest and vitest run a selection. Their name filter applies to every file, so a whole file turns it off. */
function selectionFlags(selection) {
  if (!selection) return [];
  const titles = [...selection.values()].flat();
  const pattern = titles.includes(null) || hasFlag(/^(-t|--test-?name-?pattern)(=|$)/i) ? '' : endingIn(titles);
  const fits = pattern !== '' && pattern.length < LONGEST_PATTERN;
  return [
    ...(hasFlag(/^--passWithNoTests/) ? [] : ['--passWithNoTests']),
    ...(fits ? [`--testNamePattern=${pattern}`] : []),
  ];
}

function hasFlag(pattern) {
  return process.argv.slice(2).some((argument) => pattern.test(argument));
}

/** Adds the flags to the runner's arguments, and drops any bail-out flag. Returns the arguments as they were. */
function addFlags(runner, flags) {
  const asStarted = [...process.argv];
  const isBail = (at) => /^(-b|--bail(=.*)?)$/.test(asStarted[at]);
  const kept = asStarted.filter((argument, at) => !isBail(at) && !(isBail(at - 1) && /^\d+$/.test(argument)));
  kept.splice(kept.includes('--') ? kept.indexOf('--') : kept.length, 0, ...flags);
  process.argv.splice(0, Infinity, ...kept);
  process.env.REFUTER_RUNNER = runner;
  return asStarted;
}

/** Calls back after every other listener for `exit`, where the runner has set its status. */
function lastOnExit(callback) {
  const { emit } = process;
  process.emit = function (...event) {
    const heard = emit.apply(this, event);
    if (event[0] === 'exit') callback(Number(process.exitCode ?? event[1]));
    return heard;
  };
}

/** Exits with 0 where the report accounts for the status, so that the command goes on to its next step. */
function succeedIf(isAccountedFor) {
  let crashed = false;
  process.on('uncaughtExceptionMonitor', () => {
    crashed = true;
  });
  lastOnExit(() => {
    if (!crashed && isAccountedFor()) process.exitCode = 0;
  });
}

module.exports = {
  Report,
  addFlags,
  endingIn,
  failure,
  hasFlag,
  lastOnExit,
  selectionFlags,
  selectionFor,
  succeedIf,
  wholeFile,
};
