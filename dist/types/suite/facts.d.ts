import type { Problem } from '../settings/reasons.ts';
export interface TestName {
    name: string;
    message?: string;
}
/** What the runs showed. It is the `tests` of result.json. */
export interface TestFacts {
    command: string | null;
    /** Where setup and the command ran, unless at the repository's root. */
    workingDirectory?: string;
    /** Counts on head; null when unknown. */
    total: number | null;
    failed: number | null;
    skipped: number | null;
    /** Fail on head, again on a rerun, and not on base. */
    broken: TestName[];
    /** Fail on both sides. */
    preexisting: TestName[];
    /** Failed on head, then passed. */
    flaky: TestName[];
    /** Fail on base's source and pass on head. */
    proving: TestName[];
    /** Ran on base, and are gone or skipped on head. */
    removed: TestName[];
    /** The change adds or edits tests, and all of them pass on base's source too. */
    passWithoutChange: boolean;
    /** Files, such as package.json, in which the change edits how the tests are run. */
    editedScripts: string[];
    /** The test-runner's reading of the failures. */
    commonCause?: string;
}
export type SuiteStatus = 
/** Tests ran, and the change broke none. */
{
    kind: 'intact';
}
/** `test-command: none`. */
 | {
    kind: 'off';
}
/** The summary is one or two plain sentences, and holds nothing from the log. */
 | {
    kind: 'broken';
    summary: string;
} | {
    kind: 'unfinished';
    problem: Problem;
};
export interface SuiteOutcome {
    status: SuiteStatus;
    facts: TestFacts;
    /** The log of head's failing run or setup, for the test-runner; null when nothing failed twice. */
    failureLog: string | null;
}
export declare function noFacts(command: string | null): TestFacts;
