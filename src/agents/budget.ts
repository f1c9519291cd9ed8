import { Unfinished } from '../core/errors.ts';

/** Money that several agents spend at once. Each checks it before a request, so each can overdraw by one request. */
export class Budget {
  readonly limitUsd: number;
  readonly #parent: Budget | undefined;
  #spentUsd = 0;

  constructor(usd: number, parent?: Budget) {
    this.limitUsd = usd;
    this.#parent = parent;
  }

  get spentUsd(): number {
    return this.#spentUsd;
  }

  get remainingUsd(): number {
    return Math.max(0, Math.min(this.limitUsd - this.#spentUsd, this.#parent?.remainingUsd ?? Infinity));
  }

  /** A budget with a limit of its own, which also draws on this one. */
  share(usd: number): Budget {
    return new Budget(usd, this);
  }

  requireRemainder(): void {
    if (this.remainingUsd > 0) return;
    throw new Unfinished('budget', `The budget of $${+this.limitUsd.toFixed(4)} is spent. Raise max-cost.`);
  }

  spend(usd: number): void {
    this.#spentUsd += usd;
    this.#parent?.spend(usd);
  }
}
