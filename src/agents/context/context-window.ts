import type { ContentBlockParam, Message, TextBlockParam, ToolUseBlock } from '@anthropic-ai/sdk/resources/messages';
import { Unfinished } from '../../core/errors.ts';
import type { Secrets } from '../../core/secrets.ts';
import { excerpt } from '../../core/truncate.ts';
import { outputTokens, promptTokens, roughTokens } from '../model/models.ts';
import type { SendRequest } from '../model/sender.ts';
import type { ToolResult } from '../role.ts';
import type { Transcript } from '../transcript.ts';
import { type ModelReply, readReply } from './reply.ts';
import { buildRequest, type ContextSnapshot, type HistoryMessage, type RequestPrefix } from './request.ts';

const LONGEST_RESULT = 50_000;

type ContextStart = Pick<ContextSnapshot, 'prefix'> & Partial<ContextSnapshot>;

/** One agent's conversation. Its history is only ever added to, and all that enters it has its secrets removed. */
export class ContextWindow {
  readonly prefix: RequestPrefix;
  /** The last thing that the model wrote. */
  lastText = '';
  /** The tokens that it has grown by since its first request, through any compaction. */
  growth = 0;
  readonly #send: SendRequest;
  readonly #secrets: Secrets;
  readonly #transcript: Transcript;
  #history: HistoryMessage[];
  /** Its instructions and tasks, which outlive a compaction. */
  readonly #brief: TextBlockParam[];
  /** The history's size, by the model's count. */
  #tokens: number;
  /** The next message: an answer to each call of the last reply, then any text. */
  #answers = new Map<string, ToolResult>();
  #texts: TextBlockParam[] = [];
  #hasUnrecorded = false;

  constructor(start: ContextStart, send: SendRequest, transcript: Transcript, secrets: Secrets) {
    this.#send = send;
    this.#secrets = secrets;
    this.#transcript = transcript;
    this.prefix = start.prefix;
    this.#history = start.history ?? [];
    this.#brief = start.brief ?? [];
    this.#tokens = start.tokens ?? 0;
  }

  /** The size of the next request, and how much of that a summary could replace. */
  get size(): { tokens: number; compactable: number } {
    const tokens = this.#tokens + roughTokens([...this.#answers.values(), ...this.#texts]);
    return { tokens, compactable: this.#history.length > 0 ? tokens - roughTokens(this.#brief) : 0 };
  }

  get lastCalls(): ToolUseBlock[] {
    return (this.#history.at(-1)?.content ?? []).filter((block): block is ToolUseBlock => block.type === 'tool_use');
  }

  snapshot(): ContextSnapshot {
    return { prefix: this.prefix, history: [...this.#history], brief: [...this.#brief], tokens: this.#tokens };
  }

  /** Adds text that is kept word for word through a compaction. */
  assign(text: string): void {
    this.#brief.push(...this.#blocks(text));
    this.say(text);
  }

  say(text: string): void {
    this.#texts.push(...this.#blocks(text));
  }

  answer(call: ToolUseBlock, { text, isError }: ToolResult): void {
    const bounded = excerpt(this.#secrets.redact(text), LONGEST_RESULT);
    this.#answers.set(call.id, { text: wellFormed(bounded.trim() ? bounded : '(no output)'), isError });
    this.#hasUnrecorded = true;
  }

  /** Gives the calls that still have no answer this one. */
  answerRest(result: ToolResult): number {
    const open = this.lastCalls.filter((call) => !this.#answers.has(call.id));
    for (const call of open) this.answer(call, result);
    return open.length;
  }

  /** Objects to the last reply: as an error for its open calls, or else in plain text. */
  respond(objection: string): void {
    if (this.answerRest({ text: objection, isError: true }) === 0) this.say(objection);
  }

  /** Cuts down the answers that the model has not seen yet. */
  shortenAnswers(most: number): void {
    for (const answer of this.#answers.values()) answer.text = wellFormed(excerpt(answer.text, most));
  }

  /** Begins a new history, from the brief and this text. */
  restart(text: string): void {
    this.#transcript.note(`compacted a context of ${this.#tokens} tokens`);
    this.#history = [];
    this.#tokens = 0;
    this.#answers.clear();
    this.#texts = [...this.#brief, ...this.#blocks(text)];
  }

  /** Sends the next message. If that throws, the history is as it was. */
  async reply(options?: { withoutTools: boolean }): Promise<ModelReply> {
    const asked: HistoryMessage = { role: 'user', content: [...this.#results(), ...this.#texts] };
    this.#transcript.write({ type: 'user', content: asked.content });
    this.#hasUnrecorded = false;
    const request = buildRequest(this.prefix, [...this.#history, asked]);
    if (options?.withoutTools && request.tools) request.tool_choice = { type: 'none' };
    for (let attempt = 1; attempt <= 3; attempt++) {
      const message = await this.#send(request);
      const { content, stop_reason: stopReason, usage } = message;
      this.#transcript.write({ type: 'assistant', content, stopReason, usage });
      const reply = readReply(message);
      if (!reply) continue;
      this.#append(asked, message);
      this.lastText = reply.text || this.lastText;
      return reply;
    }
    throw new Unfinished('model-error', "The model's reply did not fit its tools' schemas three times. Run it again.");
  }

  /** The transcript also keeps the answers that the model never got to see. */
  recordUnsent(): void {
    if (this.#hasUnrecorded) this.#transcript.write({ type: 'user', content: this.#results() });
  }

  #append(asked: HistoryMessage, { content, usage }: Message): void {
    // The API may reply with a blank text block, but refuses a request that holds one.
    const kept = content.filter((block) => block.type !== 'text' || block.text.trim()) as ContentBlockParam[];
    this.#history.push(asked, {
      role: 'assistant',
      content: kept.length > 0 ? kept : [{ type: 'text', text: '(nothing)' }],
    });
    this.#answers.clear();
    this.#texts = [];
    const tokens = promptTokens(usage) + outputTokens(usage);
    this.growth += Math.max(0, tokens - (this.#tokens || promptTokens(usage)));
    this.#tokens = tokens;
  }

  #results(): ContentBlockParam[] {
    return this.lastCalls.map(({ id }) => {
      const { text, isError } = this.#answers.get(id) ?? { text: 'Not run.', isError: true };
      return { type: 'tool_result', tool_use_id: id, content: text, ...(isError && { is_error: true }) };
    });
  }

  #blocks(text: string): TextBlockParam[] {
    return text.trim() ? [{ type: 'text', text: wellFormed(this.#secrets.redact(text)) }] : [];
  }
}

/** A cut can leave half of a character, which the API refuses. */
function wellFormed(text: string): string {
  return Buffer.from(text).toString();
}
