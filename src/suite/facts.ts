import { noFacts } from '../core/result/no-facts.ts';
import type { NewFile, SuiteStatus, TestFacts, TestName } from '../core/result/result.ts';

/** Tests of one file whose outcome code cannot judge, so that a challenger rules on them. */
export interface TestQuestion {
  /** `rewritten`: base's version fails on head's source. `edited`: it changed or went, and no run speaks for it. */
  kind: 'rewritten' | 'edited';
  /** The same for the same tests in every run. */
  key: string;
  project: string;
  /** Each with its failure on head's source. They are also in `rewritten`. */
  tests: TestName[];
  /** What a challenger needs beside the change's diff: the failure on each side, or the test's two versions. */
  details: string;
  /** Base's test files and a command for the repository's root, which together fail on head. */
  rerun: { files: NewFile[]; command: string } | null;
  /** The tests vanished with no edit to a test or its settings, so no run passes until a challenger has ruled. */
  needsRuling?: boolean;
}

export interface SuiteOutcome {
  status: SuiteStatus;
  facts: TestFacts;
  /** The log of head's failing run or setup, for the test-runner; null when nothing failed twice. */
  failureLog: string | null;
  /** `status` leaves these out: it is what holds if a challenger lets every one of them pass. */
  questions: TestQuestion[];
}

/** The outcome of a suite that never began. */
export function notRun(status: SuiteStatus): SuiteOutcome {
  return { status, facts: noFacts(null), failureLog: null, questions: [] };
}
