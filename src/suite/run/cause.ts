import { detach, type LineReader } from '../../ecosystems/reports/report.ts';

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

/** Keeps the line of a command's output that best says why it failed: the first of the best kind, or else the last. */
export class CauseReader implements LineReader {
  #rank = SIGNS.length;
  #line = '';

  get cause(): string | undefined {
    return detach(this.#line.trim()) || undefined;
  }

  read(whole: string): void {
    const line = whole.slice(0, LONGEST_CAUSE);
    if (PASSED.test(line)) return;
    const rank = SIGNS.findIndex((sign, at) => at < this.#rank && sign.test(line));
    if (rank >= 0) this.#rank = rank;
    if (rank >= 0 || (this.#rank === SIGNS.length && !NOISE.test(line))) this.#line = line;
  }

  finish(): null {
    return null;
  }
}
