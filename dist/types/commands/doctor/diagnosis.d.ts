import type { LeftOutStep } from '../../ecosystems/plan/left-out-step.ts';
/** What `refuter doctor` found. Each problem says what is wrong, and what to do. */
export interface Diagnosis {
    /** The sandbox works, and a sound change to any project could pass. */
    ready: boolean;
    sandbox: {
        works: boolean;
        problem?: string;
    };
    /** Whether there is a key for the model. No request is made to try it. */
    key: {
        found: boolean;
        problem?: string;
    };
    projects: ProjectDiagnosis[];
    /** What the workflows' test jobs have and Refuter does not run. */
    leftOut: LeftOutStep[];
    /** The settings file, if it was written. */
    written: string | null;
}
export interface ProjectDiagnosis {
    name: string;
    /** As the `projects` setting names it, so the root is a dot. */
    path: string;
    setupCommand: string | null;
    testCommand: string | null;
    /** Where each of the two came from: the settings, a workflow's job, or the manifests. */
    setupFrom: string;
    testsFrom: string;
    /** The names of the servers that run beside its tests. */
    services: string[];
    /** How many tests were reported. Null when the command did not run, or gave no report. */
    tests: number | null;
    canRun: boolean;
    /** How many tests and test files fail or never run, whether or not `known-failures` lists them. */
    guardNothing: number;
    problems: string[];
}
export declare function describeDiagnosis({ ready, sandbox, key, projects, leftOut, written }: Diagnosis): string;
