/** Where a report may point. Without them, it names the same things in plain text. */
export interface Links {
    /** Such as https://github.com/OWNER/NAME. */
    repositoryUrl?: string;
    artifactUrl?: string;
    runUrl?: string;
    /** The pull request's own last commit, where the result's head is a merge commit. */
    headCommit?: string;
}
export interface Place {
    path: string;
    line: number;
}
/** The commits that a result's paths and lines refer to. */
export interface Commits {
    base?: string;
    head: string;
    uncommitted?: boolean;
}
export declare function commitUrl({ repositoryUrl }: Links, commit: string): string | undefined;
export declare function lineUrl(links: Links, commits: Commits, place: Place & {
    side?: 'base' | 'head';
}): string | undefined;
/** Leaves nothing that could end a Markdown link or an HTML attribute, or begin a scheme. */
export declare function encodePath(path: string): string;
