import { APIConnectionError, APIError, CredentialsError } from '@anthropic-ai/sdk/core/error';
import { WorkloadIdentityError } from '@anthropic-ai/sdk/lib/credentials/types';
import type { Messages, Usage } from '@anthropic-ai/sdk/resources/messages/messages';
import { messageOf } from '../../core/errors.ts';
import { excerpt } from '../../core/truncate.ts';
import type { Model, RequestFailure } from './model.ts';

const SPEND_LIMIT = /spend.limit|usage limits?|credit balance/i;
const TOO_LONG = /prompt is too long|input is too long|exceeds? .{0,30}context|maximum context/i;
/** In Node's codes, such as SELF_SIGNED_CERT_IN_CHAIN. */
const BAD_CERTIFICATE = /_CERT\b|CERT_|UNABLE_TO_VERIFY/;
const PROXY_REFUSAL = /Proxy response \(40[137]\)|Proxy Authentication Required/;
/** Types of error inside a stream that no retry can mend, as Anthropic and Bedrock name them. */
const PERMANENT_TYPE = /^(invalid_request|authentication|permission|not_found|billing|validation|accessDenied)/;

export interface MessagesClient {
  baseURL: string;
  messages: Pick<Messages, 'stream'>;
}

export function modelOn(client: MessagesClient): Model {
  return async (request, signal, onStart) => {
    let usage: Usage | undefined;
    try {
      const stream = client.messages.stream(request, { signal }).on('streamEvent', (_, snapshot) => {
        usage = snapshot.usage;
        onStart?.();
      });
      const message = await stream.finalMessage();
      return { usage, message };
    } catch (error) {
      return { usage, failure: failureOf(error, new URL(client.baseURL).host) };
    }
  };
}

function failureOf(error: unknown, host: string): RequestFailure {
  const status = error instanceof APIError ? error.status : undefined;
  const isFull = status === 413 || TOO_LONG.test(messageOf(error));
  const cause = isFull ? 'context-full' : isRetryable(error) ? 'temporary' : 'permanent';
  return { host, cause, summary: summaryOf(error), remedy: remedyFor(error, status), waitMs: requestedWaitMs(error) };
}

/** Whether the same request may succeed in a moment. */
function isRetryable(error: unknown): boolean {
  if ([BAD_CERTIFICATE, PROXY_REFUSAL].some((fault) => fault.test(rootCauseOf(error)))) return false;
  if (error instanceof APIConnectionError) return true;
  if (error instanceof WorkloadIdentityError) return isRetryableStatus(error.statusCode ?? 503);
  if (error instanceof CredentialsError) return false;
  // What is left is a stream that ended early or was garbled.
  if (!(error instanceof APIError)) return true;
  if (SPEND_LIMIT.test(error.message)) return false;
  if (error.status === undefined) return !PERMANENT_TYPE.test(error.type ?? '');
  return error.headers?.get('x-should-retry') !== 'false' && isRetryableStatus(error.status);
}

function isRetryableStatus(status: number): boolean {
  return [408, 409, 429].includes(status) || status >= 500;
}

function requestedWaitMs(error: unknown): number | undefined {
  const header = error instanceof APIError ? error.headers?.get('retry-after') : undefined;
  if (!header) return undefined;
  const waitMs = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return waitMs >= 0 ? waitMs : undefined;
}

function summaryOf(error: unknown): string {
  const text =
    error instanceof APIError && error.apiMessage ? `${error.status ?? ''} ${error.apiMessage}` : messageOf(error);
  const cause = rootCauseOf(error);
  const parts = cause && !text.includes(cause) ? [text.replace(/\.$/, ''), `(${cause})`] : [text];
  return excerpt(parts.join(' ').replace(/\s+/g, ' ').trim().replace(/\.$/, ''), 400);
}

/** `fetch` says only "fetch failed". What went wrong on the network is at the end of the chain of causes. */
function rootCauseOf(error: unknown): string {
  if (!(error instanceof Error && error.cause instanceof Error)) return '';
  const { cause } = error;
  return rootCauseOf(cause) || [(cause as NodeJS.ErrnoException).code, cause.message].filter(Boolean).join(': ');
}

function remedyFor(error: unknown, status: number | undefined): string {
  if (BAD_CERTIFICATE.test(rootCauseOf(error)))
    return "Check base-url and its certificate. Give a private authority's certificate as NODE_EXTRA_CA_CERTS.";
  if (PROXY_REFUSAL.test(rootCauseOf(error)))
    return 'The proxy refused it. Check the login in HTTPS_PROXY, or add the host to NO_PROXY.';
  if (/anthropic-workspace-id/.test(messageOf(error)))
    return 'Set anthropic-workspace-id, or ANTHROPIC_WORKSPACE_ID, to a workspace that this key may use.';
  if (status === 402 || SPEND_LIMIT.test(messageOf(error))) return "Raise the account's spend limit, or add credit.";
  if (status === 401 || status === 403)
    return 'Check the API key or other credentials, and that they may use this model.';
  if (status === 404)
    return 'The model may be retired or misspelt: check the model setting, the agent file and base-url.';
  if (error instanceof WorkloadIdentityError) return 'Check the federation settings, and "id-token: write".';
  if (error instanceof CredentialsError) return "Check the provider's credentials.";
  if (error instanceof APIConnectionError) return 'Check base-url, the network and any HTTPS_PROXY, and run it again.';
  return isRetryable(error) ? 'Run it again later.' : 'Check the model setting and base-url.';
}
