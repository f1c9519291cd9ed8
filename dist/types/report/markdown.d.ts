/** Writes a report as Markdown in which GitHub finds nothing to act on. */
import type { AnyResult } from '../core/result/result.ts';
import type { Links } from './links.ts';
/** The comment, the job summary and the audit's issue. */
export declare function renderMarkdown(result: AnyResult, links?: Links): string;
/** For a run that ended before it had a result. */
export declare function renderFailure(message: string, links?: Links): string;
/** Others' words as one line of a comment. */
export declare function inertMarkdown(text: string): string;
