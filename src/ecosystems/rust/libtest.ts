import { posix } from 'node:path';
import { addTest, detach, FAILURE_TEXT, type LineReader, type Report, type TestCase } from '../reports/report.ts';

const BINARY = /^ +Running (?:unittests )?(\S+) \((?:\S*\/)?([^/\s]+)-[0-9a-f]+\)$/;
const DOC_TESTS = /^ +(Doc-tests \S+)$/;
/** What hooks/cargo-runner.sh says of a binary before it starts. */
const LISTING = /^#refuter (source|test) (.+)$/;
const START = /^running (\d+) tests?$/;
const RESULT = /^test (.+?) \.\.\. (ok|FAILED|ignored)(,|$)/;
const OUTPUT_OF = /^---- (.+) stdout ----$/;
const TARGET_FAILED = /^error: (doc)?test failed/;
const STATUS = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' } as const;

/** A test binary, or a crate's documentation. */
interface Target {
  scope: string;
  /** Null for documentation. */
  binary: string | null;
  /** The crate's root comes first. */
  sources: string[];
  /** Its tests, in the order in which they start. */
  listed: string[];
  failed: boolean;
}

/** Reads what `cargo test` prints, both streams together. Stable Rust has no other report. */
export class LibtestReader implements LineReader {
  readonly firstLine = /^( +(Running|Doc-tests) |#refuter |running |error: )/;
  readonly #tests: TestCase[] = [];
  #target = newTarget('', null);
  /** By title. The output of the failures comes after all the results. */
  #running: { announced: number; tests: Map<string, TestCase> } | null = null;
  #explaining: TestCase | undefined;
  #inFailures = false;
  #recognised = false;
  #terse = false;
  #whyIncomplete: string | undefined;

  read(line: string): void {
    const heading = BINARY.exec(line) ?? DOC_TESTS.exec(line);
    const [, kind, listed = ''] = LISTING.exec(line) ?? [];
    const start = START.exec(line);
    if (heading) {
      this.#endRun(false);
      this.#target = newTarget(detach(heading.slice(1).join(' ')), heading[2] ? detach(heading[2]) : null);
    } else if (kind) {
      this.#target[kind === 'source' ? 'sources' : 'listed'].push(detach(listed));
    } else if (start && !this.#running) {
      this.#recognised = true;
      this.#running = { announced: Number(start[1]), tests: new Map() };
    } else if (line.startsWith('test result: ')) {
      this.#endRun(true);
    } else if (TARGET_FAILED.test(line) && !this.#explaining) {
      this.#failTarget();
    } else if (line.startsWith('error: could not compile') && !this.#running) {
      this.#recognised = true;
      this.#whyIncomplete ??= 'the Rust tests do not compile';
    } else if (this.#running) {
      this.#readInRun(line, this.#running.tests);
    }
  }

  finish(): Report | null {
    this.#endRun(false);
    return this.#recognised && !this.#terse ? { tests: this.#tests, whyIncomplete: this.#whyIncomplete } : null;
  }

  #readInRun(line: string, tests: Map<string, TestCase>): void {
    const [, title, outcome] = RESULT.exec(line) ?? [];
    const outputOf = OUTPUT_OF.exec(line)?.[1];
    if (outputOf || line === 'failures:') {
      this.#inFailures = true;
      this.#explaining = tests.get(outputOf ?? '');
    } else if (this.#explaining) {
      const soFar = this.#explaining.message ?? '';
      if (soFar.length < FAILURE_TEXT && !line.startsWith('note: ')) this.#explaining.message = `${soFar}${line}\n`;
    } else if (title) {
      const plain = detach(title.replace(/ - (should panic|compile( fail)?)$/, ''));
      tests.set(plain, this.#testOf(plain, STATUS[outcome as keyof typeof STATUS]));
    } else if (this.#inFailures && this.#target.listed.includes(line.trim()) && !tests.has(line.trim())) {
      tests.set(detach(line.trim()), this.#testOf(line.trim(), 'failed'));
    }
  }

  #testOf(title: string, status: TestCase['status']): TestCase {
    const { scope, binary, sources } = this.#target;
    // A documentation test is named by its line, which any edit above it moves.
    const name = detach(title.replace(/ \(line \d+\)/, ''));
    const id = binary ? `${binary} ${name}` : `doc ${name.replace(/ -$/, '').split(' ').at(-1)}`;
    const file = fileOf(name, sources);
    return { name, scope, status, selector: { runner: 'cargo', id }, ...(file && { file }) };
  }

  #endRun(finished: boolean): void {
    if (!this.#running) return;
    const { announced, tests } = this.#running;
    const unreported = this.#target.listed.filter((title) => !tests.has(title));
    if (finished) {
      // What a test's own children print can spoil its line. It passed, since the failures are listed again.
      for (const title of unreported) tests.set(title, this.#testOf(title, 'passed'));
      // With --quiet or --nocapture, results are dots or are mixed with the tests' output.
      this.#terse ||= tests.size < announced;
    } else {
      this.#whyIncomplete = 'a Rust test binary crashed before its last test';
      if (unreported[0]) tests.set(unreported[0], { ...this.#testOf(unreported[0], 'failed'), hung: true });
    }
    for (const test of tests.values()) {
      addTest(this.#tests, test);
      this.#target.failed ||= test.status === 'failed';
    }
    this.#running = null;
    this.#explaining = undefined;
    this.#inFailures = false;
  }

  /** A binary may fail with no failed test, as one with a harness of its own does. */
  #failTarget(): void {
    this.#endRun(false);
    const { scope, binary, sources, failed } = this.#target;
    this.#recognised = true;
    if (failed) return;
    const selector = binary ? { runner: 'cargo', id: binary } : undefined;
    const message = 'The test binary failed, and named no failed test.';
    addTest(this.#tests, {
      name: scope,
      scope,
      status: 'failed',
      wholeScope: true,
      message,
      file: sources[0],
      selector,
    });
  }
}

function newTarget(scope: string, binary: string | null): Target {
  return { scope, binary, sources: [], listed: [], failed: false };
}

/** The file of the innermost module in the test's path that has one. */
function fileOf(name: string, sources: string[]): string | undefined {
  const [root] = sources;
  if (!root) return undefined;
  for (let modules = name.split('::').slice(0, -1); modules.length > 0; modules = modules.slice(0, -1)) {
    const stem = posix.join(posix.dirname(root), ...modules);
    const file = [`${stem}.rs`, `${stem}/mod.rs`].find((path) => sources.includes(path));
    if (file) return file;
  }
  return root;
}
