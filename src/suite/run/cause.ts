import { stripVTControlCharacters } from 'node:util';

const LONGEST_CAUSE = 300;

/** Lines that explain a failure, the best first. A fault of the machine leads, since it can cause any of the others. */
const SIGNS = [
  /No space left on device|\bENOSPC\b|Disk quota exceeded|Cannot allocate memory|out of memory/i,
  /command not found|: not found$|executable file not found/,
  /Cannot find (module|package)|No module named|no required module provides|Could not resolve dependencies/,
  /\berror(\[E\d+\]| TS\d+| CS\d+):|:\d+(:\d+)?: (fatal )?error\b|^\S+\.go:\d+:\d+: |^\[ERROR\] \S+:\[\d+,\d+\]/,
  /threshold|Required test coverage|Coverage failure|obsolete/,
  /^(?!npm |.*\bAssertionError)\W*(\w*(Error|Exception)\b|error\b|ERROR\b|fatal\b|panic:)|^\s+\d+:\d+\s+error\s/,
  /^\S+ \S+: Failed$/, // one of several scripts under pnpm
];
/** Blank lines, and what package managers and make print after any failure. */
const NOISE =
  /^\s*($|npm (error|ERR!|warn|notice)|>|\[?ELIFECYCLE|info Visit|error Command failed|make(\[\d+\])?: |Node\.js v)/;
/** A test that passed, whose title may name any error. */
const PASSED = /^\s*(ok \d|[✓✔√]|# Subtest|\{")/;

/** The summary of a home-made runner, such as "Tests failed: 11" or "8 passed, 2 failed". Some exit with 0 after it. */
const COUNTS_FAILURES =
  /^\W*(tests? )?fail(ed|ures): *[1-9]|^\W*(\d+ [a-z ]+, )*[1-9]\d* (tests? )?(failed|failures?)(\W*$|, \d)/i;

/** The line of a command's output that best says why it failed: the first of the best kind, or else the last. */
export function causeIn(output: string): string | undefined {
  const lines = linesOf(output).filter((line) => !PASSED.test(line));
  const best = SIGNS.map((sign) => lines.find((line) => sign.test(line))).find(Boolean);
  return (best ?? lines.findLast((line) => !NOISE.test(line)))?.trim();
}

/** A line that counts failed tests. */
export function failureSummaryIn(output: string): string | undefined {
  return linesOf(output)
    .find((line) => COUNTS_FAILURES.test(line))
    ?.trim();
}

function linesOf(output: string): string[] {
  return stripVTControlCharacters(output)
    .split('\n')
    .map((line) => line.slice(0, LONGEST_CAUSE).trimEnd());
}
