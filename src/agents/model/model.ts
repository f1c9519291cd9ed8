import type { Message, MessageCreateParamsBase, Usage } from '@anthropic-ai/sdk/resources/messages/messages';
import { Unfinished } from '../../core/errors.ts';

/** Streams one reply, with no retry. `usage` is what was billed, even for a reply that broke off. */
export type Model = (
  request: MessageCreateParamsBase,
  signal: AbortSignal,
  onStart?: () => void,
) => Promise<{ usage?: Usage } & Outcome>;

type Outcome = { message: Message } | { failure: RequestFailure };

export interface RequestFailure {
  host: string;
  summary: string;
  remedy: string;
  /** A request that failed for a `temporary` cause may succeed in a moment. */
  cause: 'temporary' | 'permanent' | 'context-full';
  /** How long the service asks us to wait. */
  waitMs?: number;
}

export class ContextFull extends Unfinished {
  constructor(detail: string) {
    super('too-large', `The model's context is full (${detail}). Use a model with a larger one, or a smaller task.`);
  }
}
