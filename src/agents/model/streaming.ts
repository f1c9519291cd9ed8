import { setTimeout as sleep } from 'node:timers/promises';
import type { Message, MessageCreateParamsBase, Messages } from '@anthropic-ai/sdk/resources/messages/messages';
import { failureOf, isRetryable, requestedWaitMs, summaryOf } from './api-errors.ts';
import type { Model, SendOptions } from './model.ts';

const ATTEMPTS = 6;
const FIRST_WAIT_MS = 500;

export interface MessagesClient {
  baseURL: string;
  messages: Pick<Messages, 'stream'>;
}

export function modelOn(client: MessagesClient): Model {
  return {
    async send(request, options) {
      const { signal, deadline } = options;
      for (let attempt = 1; ; attempt++) {
        signal.throwIfAborted();
        options.beforeAttempt();
        try {
          return await streamOnce(client, request, options);
        } catch (error) {
          signal.throwIfAborted();
          // The jitter keeps agents that failed together from coming back together.
          const waitMs = requestedWaitMs(error) ?? FIRST_WAIT_MS * 2 ** (attempt - 1) * (1 - Math.random() / 4);
          if (!isRetryable(error) || attempt === ATTEMPTS || Date.now() + waitMs >= deadline) {
            throw failureOf(error, { model: request.model, host: new URL(client.baseURL).host, attempts: attempt });
          }
          options.onRetry(`retrying in ${(waitMs / 1000).toFixed(1)} s: ${summaryOf(error)}`);
          await sleep(waitMs, undefined, { signal }).catch(() => signal.throwIfAborted());
        }
      }
    },
  };
}

async function streamOnce(
  client: MessagesClient,
  request: MessageCreateParamsBase,
  options: SendOptions,
): Promise<Message> {
  const stream = client.messages.stream(request, { signal: options.signal });
  let usage: Message['usage'] | undefined;
  stream.on('streamEvent', (_, snapshot) => {
    usage = snapshot.usage;
  });
  try {
    return await stream.finalMessage();
  } finally {
    if (usage) options.onUsage(usage);
  }
}
