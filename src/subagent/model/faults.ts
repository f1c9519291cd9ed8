import { APIConnectionError, APIError, CredentialsError } from '@anthropic-ai/sdk/core/error';
import { WorkloadIdentityError } from '@anthropic-ai/sdk/lib/credentials/types';
import { messageOf, Unfinished } from '../../settings/errors.ts';
import { clip } from '../clip.ts';
import { ContextFull } from './model.ts';

const SPEND_LIMIT = /spend.limit|usage limits?|credit balance/i;
const TOO_LONG = /prompt is too long|input is too long|exceeds? .{0,30}context|maximum context/i;
/** In Node's codes, such as SELF_SIGNED_CERT_IN_CHAIN. */
const BAD_CERTIFICATE = /_CERT\b|CERT_|UNABLE_TO_VERIFY/;
/** Of the errors that arrive inside a stream, in Anthropic's words and in Bedrock's. */
const LASTING_TYPE = /^(invalid_request|authentication|permission|not_found|billing|validation|accessDenied)/;

/** Whether the same request may succeed in a moment. */
export function isPassing(error: unknown): boolean {
  if (error instanceof APIConnectionError) return !BAD_CERTIFICATE.test(error.message);
  if (error instanceof WorkloadIdentityError) return isPassingStatus(error.statusCode ?? 503);
  if (error instanceof CredentialsError) return false;
  // What is left is a stream that ended early or was garbled.
  if (!(error instanceof APIError)) return true;
  if (SPEND_LIMIT.test(error.message) || TOO_LONG.test(error.message)) return false;
  if (error.status === undefined) return !LASTING_TYPE.test(error.type ?? '');
  return error.headers?.get('x-should-retry') !== 'false' && isPassingStatus(error.status);
}

function isPassingStatus(status: number): boolean {
  return [408, 409, 429].includes(status) || status >= 500;
}

export function requestedWaitMs(error: unknown): number | undefined {
  const header = error instanceof APIError ? error.headers?.get('retry-after') : undefined;
  if (!header) return undefined;
  const waitMs = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return waitMs >= 0 ? waitMs : undefined;
}

export function summaryOf(error: unknown): string {
  const text =
    error instanceof APIError && error.apiMessage ? `${error.status ?? ''} ${error.apiMessage}` : messageOf(error);
  return clip(text.replace(/\s+/g, ' ').trim().replace(/\.$/, ''), 400);
}

export function failureOf(error: unknown, request: { model: string; host: string; attempts: number }): Unfinished {
  const status = error instanceof APIError ? error.status : undefined;
  if (status === 413 || TOO_LONG.test(messageOf(error))) return new ContextFull(summaryOf(error));
  const tries = request.attempts > 1 ? ` ${request.attempts} times` : '';
  const failed = `The request for ${request.model} at ${request.host} failed${tries}: ${summaryOf(error)}.`;
  return new Unfinished('model-error', `${failed} ${remedyFor(error, status)}`);
}

function remedyFor(error: unknown, status: number | undefined): string {
  if (status === 402 || SPEND_LIMIT.test(messageOf(error))) return "Raise the account's spend limit, or add credit.";
  if (status === 401 || status === 403)
    return 'Check the API key or other credentials, and that they may use this model.';
  if (status === 404)
    return 'The model may be retired or misspelt: check the model setting, the agent file and base-url.';
  if (error instanceof WorkloadIdentityError) return 'Check the federation settings, and "id-token: write".';
  if (error instanceof CredentialsError) return "Check the provider's credentials.";
  if (error instanceof APIConnectionError) {
    return isPassing(error)
      ? 'Check base-url and the network, and run it again.'
      : "Check base-url and its certificate. Give a private authority's as NODE_EXTRA_CA_CERTS.";
  }
  return isPassing(error) ? 'Run it again later.' : 'Check the model setting and base-url.';
}
