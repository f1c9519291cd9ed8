/** A counterexample that is about to run. */
export interface PlannedRerun {
    command: string;
    /** The files that it adds to a copy of the repository. */
    files: string[];
    /** The id and summary of its finding, where it has one. */
    id?: string;
    summary?: string;
}
export interface Rerun extends PlannedRerun {
    fails: boolean;
    output: string;
}
export interface ReplayResult {
    /** At least one rerun still fails. */
    fails: boolean;
    reruns: Rerun[];
    /** The ids of the open findings that have no probe, about which a replay shows nothing. */
    unreplayed: string[];
    /** Set with `keep`. */
    kept?: KeptFile[];
}
export interface ReplayOptions {
    /** Leaves the probes' files in the working tree. */
    keep?: boolean;
    /** Called before a counterexample's command runs. */
    onRerunStart?: (rerun: PlannedRerun) => void;
    onRerunEnd?: (rerun: Rerun) => void;
}
/** What `--keep` did with one of a probe's files. */
export interface KeptFile {
    path: string;
    /** Why it was not written. Unset when the working tree now holds it. */
    refused?: string;
}
