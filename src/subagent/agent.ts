import { setMaxListeners } from 'node:events';
import { problemOf, Unfinished } from '../settings/errors.ts';
import type { Problem } from '../settings/reasons.ts';
import { assemble } from './assembly.ts';
import { clip } from './clip.ts';
import type { Finished } from './delegation.ts';
import { type Ending, messageEnding } from './endings.ts';
import { type Equipment, equip } from './equipment.ts';
import { Journal } from './journal.ts';
import type { Launch } from './launch.ts';
import { loop, type Parts } from './loop.ts';
import type { Conversation, Outcome } from './role.ts';
import type { Run } from './run.ts';

const LONGEST_MESSAGE = 20_000;

/** One agent from start to end. Whatever goes wrong in it comes out as a value. */
export class Agent<Report> implements Conversation<Report> {
  readonly journal: Journal;
  readonly #run: Run;
  readonly #launch: Launch;
  readonly #newEnding: () => Ending<Report>;
  readonly #closing = new AbortController();
  /** Unset in a fork, which only borrows its parent's. */
  #equipment: Equipment | undefined;
  #parts: Parts | undefined;
  #problem: Problem | undefined;

  constructor(run: Run, launch: Launch, newEnding: () => Ending<Report>) {
    const signal = AbortSignal.any([launch.signal, this.#closing.signal]);
    setMaxListeners(0, signal);
    this.#run = run;
    this.#launch = { ...launch, signal };
    this.#newEnding = newEnding;
    this.journal = new Journal(run, launch);
  }

  async ask(message: string): Promise<Outcome<Report>> {
    try {
      if (this.#parts) this.#parts.context.assign(message);
      else this.#parts = await this.#begin(message);
      const { context } = this.#parts;
      const report = await loop(this.#parts, this.#newEnding());
      context.answerRest({ text: 'Received.' });
      this.journal.countReport(this.#launch.role ? context.lastCalls : context.lastText);
      return { report };
    } catch (error) {
      return this.fail(error);
    }
  }

  fail(error: unknown): { problem: Problem } {
    const { signal } = this.#launch;
    const { reason, message } = problemOf(signal.aborted ? signal.reason : error);
    this.#problem = {
      reason,
      message: this.#run.secrets.redact(`${this.journal.usage.name} did not finish. ${message}`),
    };
    return { problem: this.#problem };
  }

  /** Saves what it changed in its worktree, if anything, and gives the patch's path in the output folder. */
  async savePatch(): Promise<string | undefined> {
    const changes = await this.#equipment?.workspace.changes();
    return changes ? this.journal.savePatch(changes) : undefined;
  }

  async close(): Promise<void> {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort(new Unfinished('error', 'The agent that started it has ended.'));
    await this.#parts?.delegation.awaitReports();
    await this.#equipment?.close();
    this.#parts?.context.recordUnsent();
    this.journal.write({
      type: 'end',
      outcome: this.#problem ? `${this.#problem.reason}: ${this.#problem.message}` : 'finished',
    });
  }

  async #begin(task: string): Promise<Parts> {
    const [run, launch] = [this.#run, this.#launch];
    launch.signal.throwIfAborted();
    const equipment = launch.fork?.equipment ?? (await equip(run, launch));
    if (!launch.fork) this.#equipment = equipment;
    const parts = await assemble(run, launch, { journal: this.journal, equipment, runChild: runToEnd });
    const paths = await equipment.workspace.attach(launch.role?.attachments ?? []);
    parts.context.assign([task.trim() ? task : 'Begin.', ...paths.map((path) => `Attached: ${path}`)].join('\n\n'));
    return parts;
  }
}

/** Runs an agent that has no role, and caps its final message. */
export async function runToEnd(run: Run, launch: Launch, task: string): Promise<Finished> {
  const agent = new Agent(run, launch, messageEnding);
  let outcome = await agent.ask(task);
  try {
    const patch = await agent.savePatch();
    if ('report' in outcome) {
      const text = clip(run.secrets.redact(outcome.report.text), LONGEST_MESSAGE);
      outcome = { report: { ...outcome.report, text, ...(patch && { patch }) } };
    } else if (patch) {
      outcome.problem.message += ` What it had changed is in ${patch}.`;
    }
  } catch (error) {
    if ('report' in outcome) outcome = agent.fail(error);
  }
  await agent.close();
  return { outcome, usage: agent.journal.usage };
}
