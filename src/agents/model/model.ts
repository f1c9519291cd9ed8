import type { Message, MessageCreateParamsBase, Usage } from '@anthropic-ai/sdk/resources/messages/messages';
import { Unfinished } from '../../core/errors.ts';

export interface SendOptions {
  signal: AbortSignal;
  /** Epoch milliseconds. No retry waits past it. */
  deadline: number;
  /** Throws to keep an attempt from being made. */
  beforeAttempt(): void;
  /** Called for each attempt that was billed, whole or not. */
  onUsage(usage: Usage): void;
  onRetry(text: string): void;
}

export interface Model {
  /** Streams one reply, and retries temporary errors. Throws `Unfinished`, or the signal's reason. */
  send(request: MessageCreateParamsBase, options: SendOptions): Promise<Message>;
}

export class ContextFull extends Unfinished {
  constructor(detail: string) {
    super('too-large', `The model's context is full (${detail}). Use a model with a larger one, or a smaller task.`);
  }
}
