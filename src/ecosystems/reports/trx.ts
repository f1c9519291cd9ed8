import {
  type Attributes,
  addTest,
  detach,
  type ElementReader,
  type Report,
  type TestCase,
  type TestStatus,
} from './report.ts';

const PASSED = ['Passed', 'PassedButRunAborted', 'Warning', 'Completed'];
const SKIPPED = ['NotExecuted', 'NotRunnable', 'Inconclusive', 'Pending'];

/** Visual Studio's format, which `dotnet test` writes. */
export class TrxReader implements ElementReader {
  readonly report: Report = { tests: [] };
  /** A data-driven test holds one result for each row. */
  readonly #open: { test: TestCase; id: string }[] = [];
  /** For each result, the id of its definition, which names its class and usually comes later. */
  readonly #ids: string[] = [];
  readonly #classes = new Map<string, string>();
  #definition = '';
  #inMessage = false;

  open(element: string, { testName = '', outcome = '', testId = '', id = '', className = '' }: Attributes): void {
    this.#inMessage = element === 'Message';
    if (element === 'UnitTestResult') {
      this.#open.push({ test: { name: testName, scope: '', status: statusOf(outcome) }, id: testId });
    }
    if (element === 'UnitTest') this.#definition = id;
    // The name may go on with the assembly and its version.
    if (element === 'TestMethod') this.#classes.set(this.#definition, detach(className.replace(/,.*/, '')));
    if (element === 'ResultSummary' && ['Aborted', 'Timeout'].includes(outcome))
      this.report.whyIncomplete = 'the run was aborted';
  }

  text(text: string): void {
    const test = this.#open.at(-1)?.test;
    if (test && this.#inMessage) test.message ??= text;
  }

  close(element: string): void {
    this.#inMessage = false;
    const result = element === 'UnitTestResult' && this.#open.pop();
    if (result) {
      addTest(this.report.tests, result.test);
      this.#ids.push(detach(result.id));
    }
    if (element !== 'TestRun') return;
    for (const [at, test] of this.report.tests.entries()) test.scope = this.#classes.get(this.#ids[at] ?? '') ?? '';
  }
}

function statusOf(outcome: string): TestStatus {
  if (PASSED.includes(outcome)) return 'passed';
  return SKIPPED.includes(outcome) ? 'skipped' : 'failed';
}
