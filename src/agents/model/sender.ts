import { setTimeout as sleep } from 'node:timers/promises';
import type { Message, MessageCreateParamsBase, Usage } from '@anthropic-ai/sdk/resources/messages/messages';
import { Unfinished } from '../../core/errors.ts';
import type { Budget } from '../budget.ts';
import type { RequestPrefix } from '../context/request.ts';
import type { Transcript } from '../transcript.ts';
import { ContextFull, type Model, type RequestFailure } from './model.ts';
import { costOf, outputTokens, promptTokens } from './models.ts';

const ATTEMPTS = 6;
const FIRST_WAIT_MS = 500;

export type SendRequest = (request: MessageCreateParamsBase) => Promise<Message>;

export const NOTHING_SENT = { turns: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };

interface RequestLimits {
  budget: Budget;
  signal: AbortSignal;
  /** Epoch milliseconds. No retry waits past it. */
  deadline: number;
}

/** Sends one agent's requests, retries them after temporary errors, and charges each attempt to its budget. */
export function createSender(model: Model, prefix: RequestPrefix, limits: RequestLimits, transcript: Transcript) {
  const { budget, signal, deadline } = limits;
  const totals = { ...NOTHING_SENT };

  function charge(usage: Usage): void {
    const costUsd = costOf(usage, prefix.model, prefix.cacheTtl);
    totals.inputTokens += promptTokens(usage);
    totals.outputTokens += outputTokens(usage);
    totals.costUsd += costUsd;
    budget.spend(costUsd);
  }

  /** Throws `Unfinished`, or the signal's reason. */
  async function send(request: MessageCreateParamsBase): Promise<Message> {
    for (let attempt = 1; ; attempt++) {
      signal.throwIfAborted();
      budget.requireRemainder();
      const outcome = await model(request, signal);
      if (outcome.usage) charge(outcome.usage);
      if ('message' in outcome) {
        totals.turns++;
        return outcome.message;
      }

      signal.throwIfAborted();
      const { failure } = outcome;
      // The jitter keeps agents that failed together from coming back together.
      const waitMs = failure.waitMs ?? FIRST_WAIT_MS * 2 ** (attempt - 1) * (1 - Math.random() / 4);
      if (failure.cause !== 'temporary' || attempt === ATTEMPTS || Date.now() + waitMs >= deadline) {
        throw errorFor(failure, request.model, attempt);
      }
      transcript.note(`retrying in ${(waitMs / 1000).toFixed(1)} s: ${failure.summary}`);
      await sleep(waitMs, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }

  return { send, totals };
}

function errorFor({ cause, host, summary, remedy }: RequestFailure, model: string, attempts: number): Unfinished {
  if (cause === 'context-full') return new ContextFull(summary);
  const tries = attempts > 1 ? ` ${attempts} times` : '';
  return new Unfinished('model-error', `The request for ${model} at ${host} failed${tries}: ${summary}. ${remedy}`);
}
