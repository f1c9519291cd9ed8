import { Parser, type Result } from 'tap-parser';
import { addTest, detach, FAILURE_TEXT, type LineReader, type Report, type TestCase } from './report.ts';

const VERSION = /^TAP version \d+$/;
const PLAN = /^1\.\.\d+( +#|$)/;
const POINT = /^ *(not )?ok( |$)/;
const STRUCTURE = /^ *(1\.\.\d+( +#|$)|Bail out!|# Subtest(:|$)|\}$)/;
/** tape's points have no dash, and belong to the test that the last comment named. */
const TAPE_POINT = /^(not )?ok \d+ (?!- )/;
const TAPE_TITLE = /^# (?!(tests|pass|fail|skip|todo) +\d+$|ok$)(.+)/;
/** How node:test marks the point of a `describe`. */
const SUITE = /^ +type: 'suite'$/;
const DIAGNOSTIC = /^ +(message|error|expected|actual): (.*)/;

/**
 * Reads TAP, whether alone, among other output, or as several streams in a row.
 * The parser keeps every line that it does not understand, so it is given the structure alone.
 */
export class TapReader implements LineReader {
  readonly firstLine = /^ *(TAP|ok|not ok|1\.\.|Bail out|#)/;
  readonly #tests: TestCase[] = [];
  #parser = this.#openStream();
  #recognised = false;
  #whyIncomplete: string | undefined;
  /** Of the current stream. */
  #versioned = false;
  #planned = false;
  #title = '';
  #isTape = false;
  /** The last point: the parser reports it only when the next line of structure comes. */
  #point = { title: '', failed: false, isSuite: false, details: '', inValue: false };

  read(line: string): void {
    if (VERSION.test(line)) {
      this.#closeStream();
      this.#recognised = this.#versioned = true;
    } else if (POINT.test(line)) {
      this.#readPoint(line);
    } else if (STRUCTURE.test(line)) {
      if (PLAN.test(line)) this.#readPlan();
      this.#parser.write(`${line}\n`);
    } else if (line.startsWith('#')) {
      this.#title = TAPE_TITLE.exec(line)?.[2] ?? this.#title;
    } else if (SUITE.test(line)) {
      this.#point.isSuite = true;
    } else if (this.#point.failed) {
      this.#readDiagnostic(line);
    }
  }

  finish(): Report | null {
    this.#closeStream();
    return this.#recognised ? { tests: this.#tests, whyIncomplete: this.#whyIncomplete } : null;
  }

  #readPlan(): void {
    if (this.#planned) this.#closeStream();
    this.#recognised = this.#planned = true;
  }

  #readPoint(line: string): void {
    if (this.#planned && /^(not )?ok 1( |$)/.test(line) && this.#parser.count >= this.#parser.planEnd) {
      this.#closeStream();
    }
    this.#parser.write(`${line}\n`);
    this.#isTape = this.#title !== '' && TAPE_POINT.test(line);
    const title = this.#isTape ? detach(this.#title) : '';
    this.#point = { title, failed: line.trimStart().startsWith('not'), isSuite: false, details: '', inValue: false };
  }

  #readDiagnostic(line: string): void {
    const point = this.#point;
    if (point.details.length > FAILURE_TEXT) return;
    const [, key, value = ''] = DIAGNOSTIC.exec(line) ?? [];
    if (key) {
      point.inValue = /^[|>][-+]?$/.test(value);
      point.details += ` ${key === 'expected' || key === 'actual' ? `${key}: ` : ''}${point.inValue ? '' : value}`;
    } else if (/^ +(\w+:( |$)|\.\.\.$)/.test(line)) {
      point.inValue = false;
    } else if (point.inValue) {
      point.details += ` ${line.trim()}`;
    }
  }

  #openStream(): Parser {
    const parser = new Parser();
    this.#listen(parser, []);
    return parser;
  }

  #listen(parser: Parser, ancestors: string[]): void {
    let firstChild: number | null = null;
    parser.on('child', (child: Parser) => {
      firstChild = this.#tests.length;
      this.#listen(child, [...ancestors, child.name]);
    });
    parser.on('assert', (result: Result) => {
      const children = firstChild === null ? [] : this.#tests.slice(firstChild);
      firstChild = null;
      // A suite's point is no test, unless it fails while none of its tests does.
      const isSuite = children.length > 0 || this.#point.isSuite;
      const failsByItself = !result.ok && !children.some((test) => test.status === 'failed');
      if (!isSuite || failsByItself) this.#add(result, ancestors);
      // The parser would keep these for the whole stream.
      parser.pointsSeen.clear();
      parser.comments.length = 0;
    });
  }

  #add(result: Result, ancestors: string[]): void {
    const { title, details } = this.#point;
    addTest(this.#tests, {
      name: [title, result.name].filter(Boolean).join(' > ') || `test ${result.id}`,
      scope: title || ancestors.join(' > '),
      status: result.skip || result.todo ? 'skipped' : result.ok ? 'passed' : 'failed',
      message: details,
    });
  }

  #closeStream(): void {
    const { count, planEnd, bailedOut } = this.#parser.end();
    if (bailedOut) {
      this.#whyIncomplete ??= 'the TAP stream bails out';
    } else if (this.#planned && count !== planEnd) {
      this.#whyIncomplete ??= `the TAP stream plans ${planEnd} tests and reports ${count}`;
    } else if (!this.#planned && this.#versioned) {
      this.#whyIncomplete ??= 'the TAP stream ends with no plan';
      if (this.#title && (this.#isTape || count === 0)) this.#addUnfinished(detach(this.#title));
    }
    this.#parser = this.#openStream();
    this.#versioned = this.#planned = this.#isTape = false;
    this.#title = '';
  }

  /** A tape run that crashes or hangs does so inside the test that it named last. */
  #addUnfinished(name: string): void {
    const message = 'The run ended inside this test.';
    addTest(this.#tests, { name, scope: name, status: 'failed', message, wholeScope: true, hung: true });
  }
}
