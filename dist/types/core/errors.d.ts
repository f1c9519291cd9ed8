import type { InconclusiveReason } from './reasons.ts';
import type { Problem } from './result/result.ts';
/** The user asked for something that cannot be done. The message names the cause and the remedy. */
export declare class UsageError extends Error {
    name: string;
}
/** A needed step cannot finish, for a reason that the result has a name for. */
export declare class Unfinished extends Error {
    name: string;
    readonly reason: InconclusiveReason;
    constructor(reason: InconclusiveReason, message: string);
}
export declare function messageOf(error: unknown): string;
/** What a step's failure means for the verdict. An error that nobody foresaw still blocks. */
export declare function problemOf(error: unknown): Problem;
