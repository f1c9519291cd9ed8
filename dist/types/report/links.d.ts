/** Where a report may point. Without them, it names the same things in plain text. */
export interface Links {
    /** Such as https://github.com/OWNER/NAME. */
    repositoryUrl?: string;
    artifactUrl?: string;
    runUrl?: string;
    /** The pull request's own last commit, where the result's head is a merge commit. */
    headCommit?: string;
    /** The result's head is a merge that Refuter made itself and GitHub lacks, so lines link to `headCommit`. */
    headIsLocal?: boolean;
    /** The pull request that the result is about. */
    pullNumber?: number;
    /** The page of the backtest that this change is a part of. */
    backtestUrl?: string;
}
export interface SourceLine {
    path: string;
    line: number;
    /** Head, unless it is set. */
    side?: 'base' | 'head';
}
/** The commits that a result's paths and lines refer to. */
interface Commits {
    base?: string;
    head: string;
    uncommitted?: boolean;
}
export declare function commitUrl({ repositoryUrl }: Links, commit: string): string | undefined;
export declare function lineUrl(links: Links, commits: Commits, place: SourceLine): string | undefined;
/** Another file of the output folder. */
export declare function fileUrl(path: string): string;
/** Leaves nothing that could end a Markdown link or an HTML attribute, or begin a scheme. */
export declare function encodePath(path: string): string;
export {};
