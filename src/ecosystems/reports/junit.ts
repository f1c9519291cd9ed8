import { type Attributes, addTest, detach, type ElementReader, type Report, type TestCase } from './report.ts';

type Case = TestCase & { trace?: string };

const TRACE_TEXT = 8000;
/** pytest names a module that it cannot import as if it were a test, and gives it this message. */
const PYTEST_LOAD_FAILURE = 'collection failure';

/** One test per `testcase`, at any depth. The totals in the headers are too often wrong to be of use. */
export class JUnitReader implements ElementReader {
  readonly report: Report = { tests: [] };
  readonly #suites: string[] = [];
  #test: Case | null = null;
  /** The test whose first failure is being read. */
  #explaining: Case | null = null;

  open(element: string, attributes: Attributes): void {
    if (element === 'testsuite') this.#suites.push(attributes.name ?? '');
    else if (element === 'testcase') this.#test = this.#begin(attributes);
    else if (this.#test) this.#readResult(this.#test, element, attributes);
  }

  text(text: string): void {
    const test = this.#explaining;
    if (test) test.trace = `${test.trace ?? ''}${text.slice(0, TRACE_TEXT)}`.slice(0, TRACE_TEXT);
  }

  close(element: string): void {
    this.#explaining = null;
    if (element === 'testsuite') this.#suites.pop();
    if (element !== 'testcase' || !this.#test) return;
    const { message, trace = '', ...test } = this.#test;
    // pytest says what kept a module from loading only in the last of the lines that it marks with an E.
    const cause = message === PYTEST_LOAD_FAILURE ? trace.match(/(?<=^E +)\S.*/gm)?.at(-1) : undefined;
    addTest(this.report.tests, { ...test, message: cause ?? (message || trace) });
    this.#test = null;
  }

  #begin({ name, classname, status, file }: Attributes): Case {
    const scope = detach(classname || this.#suites.at(-1) || '');
    const isSkipped = status === 'disabled' || status === 'notrun';
    return {
      name: name || scope,
      scope,
      status: isSkipped ? 'skipped' : 'passed',
      ...(file && { file: detach(file) }),
    };
  }

  #readResult(test: Case, element: string, { message }: Attributes): void {
    if (test.status === 'failed') return;
    if (element === 'skipped') test.status = 'skipped';
    if (element === 'flakyFailure' || element === 'flakyError') test.retried = true;
    if (element !== 'failure' && element !== 'error') return;
    test.status = 'failed';
    test.message = message;
    if (message === PYTEST_LOAD_FAILURE) test.scope = test.name;
    if (test.name === test.scope) test.wholeScope = true;
    this.#explaining = test;
  }
}
