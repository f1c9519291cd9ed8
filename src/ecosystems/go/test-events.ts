import { objectOn } from '../reports/lines.ts';
import {
  addTest,
  FAILURE_TEXT,
  type LineReader,
  type Report,
  type TestCase,
  type TestStatus,
} from '../reports/report.ts';

const STATUS: Record<string, TestStatus> = { pass: 'passed', fail: 'failed', skip: 'skipped' };
const FRAMING = /^\s*(=== [A-Z]+|--- [A-Z]+:|FAIL\b|PASS\b|exit status |# )/;
/** Before Go 1.24, a package that does not build is reported outside the JSON. */
const PLAIN_BUILD_FAILURE = /^FAIL\s+(\S+) \[(build|setup) failed\]$/;
/** Where hooks/go.sh found a test. */
const SOURCE = /^#refuter (\S+ \S+) (.+)$/;

interface Package {
  /** The output so far of each test that has not ended; the package's own is under ''. */
  running: Map<string, string>;
  /** Parallel tests that wait for their turn. */
  paused: Set<string>;
  failures: string[];
  panicked: boolean;
}

/** Reads the events of `go test -json`. */
export class GoJsonReader implements LineReader {
  readonly firstLine = /^(\{|#refuter|FAIL)/;
  readonly #tests: TestCase[] = [];
  readonly #packages = new Map<string, Package>();
  readonly #buildErrors = new Map<unknown, string>();
  /** By package and test. */
  readonly #files = new Map<string, string>();
  #recognised = false;
  #endsMidEvent = false;
  #whyIncomplete: string | undefined;

  read(line: string): void {
    const event = objectOn(line);
    this.#endsMidEvent = !event && line.startsWith('{');
    if (typeof event?.Action !== 'string') {
      const [, id, file = ''] = SOURCE.exec(line) ?? [];
      if (id) this.#files.set(id, file);
      const unbuilt = PLAIN_BUILD_FAILURE.exec(line)?.[1];
      if (unbuilt) this.#endPackage(unbuilt, 'failed', 'The package does not build.');
      return;
    }
    this.#recognised = true;
    const [scope, name, output] = [text(event.Package), text(event.Test), text(event.Output)];
    const status = Object.hasOwn(STATUS, event.Action) ? STATUS[event.Action] : undefined;
    if (event.Action.startsWith('build-')) append(this.#buildErrors, event.ImportPath, output);
    else if (status && !name) this.#endPackage(scope, status, this.#buildErrors.get(event.FailedBuild));
    else if (status) this.#endTest(scope, name, status);
    else this.#note(scope, name, output);
    if (event.Action === 'pause') this.#package(scope).paused.add(name);
    if (event.Action === 'cont') this.#package(scope).paused.delete(name);
  }

  finish(): Report | null {
    if (!this.#recognised) return null;
    const whyIncomplete =
      this.#packages.size > 0 || this.#endsMidEvent ? 'the events of go test break off' : this.#whyIncomplete;
    for (const [scope, { running, paused }] of this.#packages) {
      for (const name of running.keys()) {
        if (!paused.has(name)) addTest(this.#tests, { ...this.#entry(scope, name), status: 'failed', hung: true });
      }
    }
    return { tests: this.#tests, whyIncomplete };
  }

  #package(scope: string): Package {
    const state: Package = this.#packages.get(scope) ?? {
      running: new Map(),
      paused: new Set(),
      failures: [],
      panicked: false,
    };
    this.#packages.set(scope, state);
    return state;
  }

  /** With no name, it stands for the package. A subtest is selected through the test that starts it. */
  #entry(scope: string, name: string): Omit<TestCase, 'status'> {
    if (!name) return { name: scope, scope, wholeScope: true, selector: { runner: 'go', id: scope } };
    const id = `${scope} ${name.split('/')[0]}`;
    const file = this.#files.get(id);
    return { name, scope, selector: { runner: 'go', id }, ...(file && { file }) };
  }

  #note(scope: string, name: string, output: string): void {
    const state = this.#package(scope);
    state.panicked ||= output.startsWith('panic: ');
    append(state.running, name, output);
  }

  #endTest(scope: string, name: string, status: TestStatus): void {
    const state = this.#package(scope);
    const inherits = status === 'failed' && state.failures.some((failure) => failure.startsWith(`${name}/`));
    const message = state.running.get(name) || (inherits ? 'A subtest failed.' : undefined);
    addTest(this.#tests, { ...this.#entry(scope, name), status, message });
    state.running.delete(name);
    if (status === 'failed') state.failures.push(name);
  }

  #endPackage(scope: string, status: TestStatus, buildError: string | undefined): void {
    const state = this.#package(scope);
    if (status === 'failed') {
      const cutOff = [...state.running.keys()].filter((name) => name && !name.startsWith('Benchmark'));
      for (const name of cutOff.filter((each) => !state.paused.has(each))) this.#endTest(scope, name, 'failed');
      if (state.panicked || cutOff.length > 0) this.#whyIncomplete = 'a Go package crashed before its last test';
      const message = buildError ?? state.running.get('');
      if (state.failures.length === 0) addTest(this.#tests, { ...this.#entry(scope, ''), status, message });
    }
    this.#packages.delete(scope);
  }
}

function text(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

function append<Key>(outputs: Map<Key, string>, key: Key, output: string): void {
  const soFar = outputs.get(key) ?? '';
  outputs.set(key, soFar.length > FAILURE_TEXT || FRAMING.test(output) ? soFar : soFar + output);
}
