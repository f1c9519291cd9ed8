/** A step, or one command of it, that a workflow's test job has and Refuter does not run. */
export interface LeftOutStep {
    workflow: string;
    job?: string;
    step: string;
    reason: string;
}
