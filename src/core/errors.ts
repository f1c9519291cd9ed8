import type { InconclusiveReason } from './reasons.ts';
import type { Problem } from './result/result.ts';

/** The user asked for something that cannot be done. The message names the cause and the remedy. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** A needed step cannot finish, for a reason that the result has a name for. */
export class Unfinished extends Error {
  override name = 'Unfinished';
  readonly reason: InconclusiveReason;

  constructor(reason: InconclusiveReason, message: string) {
    super(message);
    this.reason = reason;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What a step's failure means for the verdict. An error that nobody foresaw still blocks. */
export function problemOf(error: unknown): Problem {
  if (error instanceof Unfinished) return { reason: error.reason, message: error.message };
  return { reason: 'error', message: messageOf(error) };
}
