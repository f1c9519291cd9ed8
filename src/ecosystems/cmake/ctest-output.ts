import { addTest, detach, FAILURE_TEXT, type LineReader, type Report, type TestCase } from '../reports/report.ts';

const START = /^ +Start +(\d+): (.+)$/;
const RESULT =
  /^ *(?:\d+\/(\d+) )?Test +#(\d+): (.+?) \.* *(?:\*\*\*)?(Passed|Failed|Skipped|Not Run|Timeout|Exception)(.*?) +[\d.]+ sec$/;
const SUMMARY = /^\d+% tests passed/;

/** Reads what CTest prints. Its JUnit report is written only at the end, and only from version 3.21 on. */
export class CTestReader implements LineReader {
  readonly firstLine = /^Test project /;
  /** By number, since two folders may use one name. A test that is repeated keeps its last result. */
  readonly #tests = new Map<string, TestCase>();
  #explaining: TestCase | undefined;
  #recognised = false;
  #ended = false;
  #total = 0;

  read(line: string): void {
    this.#recognised = true;
    const [, startedNumber = '', started] = START.exec(line) ?? [];
    const [, total, number = '', name, outcome, detail = ''] = RESULT.exec(line) ?? [];
    if (started || name || SUMMARY.test(line)) this.#explaining = undefined;
    if (started) {
      this.#ended = false;
      const retried = this.#tests.get(startedNumber)?.status === 'failed';
      this.#set(startedNumber, started, { status: 'failed', hung: true, retried });
    } else if (name) {
      if (total) this.#total = Number(total);
      const isSkipped = outcome === 'Skipped' || detail.includes('Disabled');
      const status = outcome === 'Passed' ? 'passed' : isSkipped ? 'skipped' : 'failed';
      const retried = status === 'passed' && this.#tests.get(number)?.retried;
      const test = this.#set(number, name, { status, ...(retried && { retried }), message: `${outcome}${detail}:` });
      if (status === 'failed') this.#explaining = test;
    } else if (SUMMARY.test(line)) {
      this.#ended = true;
    } else if (this.#explaining && (this.#explaining.message ?? '').length < FAILURE_TEXT) {
      this.#explaining.message += ` ${line}`;
    }
  }

  finish(): Report | null {
    if (!this.#recognised) return null;
    const tests: TestCase[] = [];
    for (const test of this.#tests.values()) addTest(tests, test);
    const isCutShort = tests.length > 0 && (!this.#ended || tests.length < this.#total);
    return { tests, ...(isCutShort && { whyIncomplete: 'CTest stopped before its last test' }) };
  }

  #set(number: string, title: string, result: Omit<TestCase, 'name' | 'scope'>): TestCase {
    const name = detach(title);
    const test = { name, scope: '', selector: { runner: 'ctest', id: name }, ...result };
    this.#tests.set(number, test);
    return test;
  }
}
