import { setTimeout as sleep } from 'node:timers/promises';
import type { Message, MessageCreateParamsBase, Usage } from '@anthropic-ai/sdk/resources/messages/messages';
import { Unfinished } from '../../core/errors.ts';
import type { Budget } from '../budget.ts';
import type { Transcript } from '../transcript.ts';
import { ContextFull, type Model, type RequestFailure } from './model.ts';
import { type CacheTtl, costOf, type ModelChoice, outputTokens, promptTokens } from './models.ts';

const ATTEMPTS = 6;
const FIRST_WAIT_MS = 500;

export const NOTHING_SENT = { turns: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };

interface RequestLimits {
  budget: Budget;
  signal: AbortSignal;
  /** Epoch milliseconds. No retry waits past it. */
  deadline: number;
}

/** Sends one agent's requests, retries them after temporary errors, and charges each attempt to its budget. */
export class Sender {
  readonly totals = { ...NOTHING_SENT };
  readonly #model: Model;
  readonly #limits: RequestLimits;
  readonly #transcript: Transcript;

  constructor(model: Model, limits: RequestLimits, transcript: Transcript) {
    this.#model = model;
    this.#limits = limits;
    this.#transcript = transcript;
  }

  /** Throws `Unfinished`, or the signal's reason. */
  async send(request: MessageCreateParamsBase, prices: ModelChoice, cacheTtl?: CacheTtl): Promise<Message> {
    const { budget, signal, deadline } = this.#limits;
    for (let attempt = 1; ; attempt++) {
      signal.throwIfAborted();
      budget.requireRemainder();
      const outcome = await this.#model.attempt(request, signal);
      if (outcome.usage) this.#charge(outcome.usage, costOf(outcome.usage, prices, cacheTtl));
      if ('message' in outcome) {
        this.totals.turns++;
        return outcome.message;
      }

      signal.throwIfAborted();
      const { failure } = outcome;
      // The jitter keeps agents that failed together from coming back together.
      const waitMs = failure.waitMs ?? FIRST_WAIT_MS * 2 ** (attempt - 1) * (1 - Math.random() / 4);
      if (failure.cause !== 'temporary' || attempt === ATTEMPTS || Date.now() + waitMs >= deadline) {
        throw errorFor(failure, request.model, attempt);
      }
      this.#transcript.note(`retrying in ${(waitMs / 1000).toFixed(1)} s: ${failure.summary}`);
      await sleep(waitMs, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }

  #charge(usage: Usage, costUsd: number): void {
    this.totals.inputTokens += promptTokens(usage);
    this.totals.outputTokens += outputTokens(usage);
    this.totals.costUsd += costUsd;
    this.#limits.budget.spend(costUsd);
  }
}

function errorFor({ cause, host, summary, remedy }: RequestFailure, model: string, attempts: number): Unfinished {
  if (cause === 'context-full') return new ContextFull(summary);
  const tries = attempts > 1 ? ` ${attempts} times` : '';
  return new Unfinished('model-error', `The request for ${model} at ${host} failed${tries}: ${summary}. ${remedy}`);
}
