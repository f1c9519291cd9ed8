import * as core from '@actions/core';
import { messageOf } from '../core/errors.ts';
import type { Secrets } from '../core/secrets.ts';
import { inertLine } from '../report/inert.ts';

/** The job's log. Nothing written through it holds a secret or can act as a workflow command. */
export class Log {
  readonly #secrets: Secrets;

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  info(text: string): void {
    core.info(this.#clean(text));
  }

  warn(text: string): void {
    core.warning(this.#clean(text));
  }

  error(text: string, place?: core.AnnotationProperties): void {
    core.error(this.#clean(text), this.#secrets.redactData(place ?? {}));
  }

  /** For a step that the verdict does not depend on: its failure is a warning. `what` completes "Could not ...". */
  async attempt<Value>(what: string, step: () => Promise<Value> | Value): Promise<Value | undefined> {
    try {
      return await step();
    } catch (error) {
      this.warn(`Could not ${what}: ${messageOf(error)}`);
      return undefined;
    }
  }

  #clean(text: string): string {
    return this.#secrets.redact(text).split('\n').map(inertLine).join('\n');
  }
}
