import { setMaxListeners } from 'node:events';
import { problemOf, Unfinished } from '../core/errors.ts';
import type { AgentUsage, FinalMessage, Problem } from '../core/result/result.ts';
import type { Secrets } from '../core/secrets.ts';
import { excerpt } from '../core/truncate.ts';
import type { FinishedAgent } from './delegation.ts';
import type { Ending } from './endings.ts';
import { type LoopParts, loop } from './loop.ts';
import { roughTokens } from './model/models.ts';
import { NOTHING_SENT } from './model/sender.ts';
import type { AgentOutcome, Conversation } from './role.ts';
import type { Toolkit } from './tools/toolkit.ts';
import type { Transcript } from './transcript.ts';

const LONGEST_MESSAGE = 20_000;

export interface AgentParts extends LoopParts {
  /** What it has sent so far. */
  totals: typeof NOTHING_SENT;
  /** Unset in a fork, which only borrows its parent's. */
  ownToolkit?: Toolkit;
}

interface AgentOptions<Report> {
  /** What the result says of it, whatever it does. */
  label: Pick<AgentUsage, 'name' | 'model' | 'costEstimated' | 'parent'>;
  transcript: Transcript;
  secrets: Secrets;
  signal: AbortSignal;
  newEnding(): Ending<Report>;
  /** Makes its parts, with its first task in the context. They stop when the signal aborts. */
  begin(task: string, signal: AbortSignal): Promise<AgentParts>;
}

/** One agent from start to end. Its failures are returned as problems, and never thrown. */
export class Agent<Report> implements Conversation<Report> {
  readonly #options: AgentOptions<Report>;
  readonly #closing = new AbortController();
  readonly #signal: AbortSignal;
  readonly #startedAt = new Date();
  #parts: AgentParts | undefined;
  #problem: Problem | undefined;
  #reportedTokens = 0;
  #finalUsage: AgentUsage | undefined;

  constructor(options: AgentOptions<Report>) {
    this.#options = options;
    this.#signal = AbortSignal.any([options.signal, this.#closing.signal]);
    setMaxListeners(0, this.#signal);
  }

  async ask(message: string): Promise<AgentOutcome<Report>> {
    try {
      this.#signal.throwIfAborted();
      if (this.#parts) this.#parts.context.assign(message);
      else this.#parts = await this.#options.begin(message, this.#signal);
      const { context } = this.#parts;
      const ending = this.#options.newEnding();
      const report = await loop(this.#parts, ending);
      context.answerRest({ text: 'Received.' });
      this.#reportedTokens += roughTokens(ending.tool ? context.lastCalls : context.lastText);
      return { report };
    } catch (error) {
      return this.fail(error);
    }
  }

  fail(error: unknown): { problem: Problem } {
    const { label, secrets } = this.#options;
    const { reason, message } = problemOf(this.#signal.aborted ? this.#signal.reason : error);
    const sentences = [`${label.name} did not finish.`, message, ...(this.#parts?.hooks.describeBlocks() ?? [])];
    this.#problem = { reason, message: secrets.redact(sentences.join(' ')) };
    return { problem: this.#problem };
  }

  /** Saves what it changed in its worktree, if anything, and gives the patch's path in the output folder. */
  async savePatch(): Promise<string | undefined> {
    const changes = await this.#parts?.ownToolkit?.tree.changes();
    return changes ? this.#options.transcript.savePatch(changes) : undefined;
  }

  usage(): AgentUsage {
    return (
      this.#finalUsage ?? {
        ...this.#options.label,
        ...(this.#parts?.totals ?? NOTHING_SENT),
        startedAt: this.#startedAt.toISOString(),
        durationMs: Date.now() - this.#startedAt.getTime(),
        transcript: this.#options.transcript.path,
        tokensBehindGate: Math.max(0, (this.#parts?.context.growth ?? 0) - this.#reportedTokens),
      }
    );
  }

  async close(): Promise<void> {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort(new Unfinished('error', 'The agent that started it has ended.'));
    await this.#parts?.delegation.awaitReports();
    await this.#parts?.ownToolkit?.close();
    this.#parts?.context.recordUnsent();
    this.#options.transcript.write({
      type: 'end',
      outcome: this.#problem ? `${this.#problem.reason}: ${this.#problem.message}` : 'finished',
    });
    // The run keeps every agent to its end, but need not keep their histories.
    this.#finalUsage = this.usage();
    this.#parts = undefined;
  }
}

/** Runs an agent that has no role, and caps its final message. */
export async function runToEnd(agent: Agent<FinalMessage>, task: string): Promise<FinishedAgent> {
  let outcome = await agent.ask(task);
  try {
    const patch = await agent.savePatch();
    if ('report' in outcome) {
      const text = excerpt(outcome.report.text, LONGEST_MESSAGE);
      outcome = { report: { ...outcome.report, text, ...(patch && { patch }) } };
    } else if (patch) {
      outcome.problem.message += ` What it had changed is in ${patch}.`;
    }
  } catch (error) {
    if ('report' in outcome) outcome = agent.fail(error);
  }
  await agent.close();
  return { outcome, usage: agent.usage() };
}
