import { type Comment, findComment, markerOf, writeComment } from './comments.ts';
import type { Job } from './job.ts';
import { EMPTY_PAGE, type Ledger, type LedgerPage, readPage, writePage } from './ledger.ts';

/** The one comment that holds a pull request's verdict. */
export class VerdictComment {
  readonly #job: Job;
  readonly #slot: { pullNumber: number; marker: string };

  constructor(job: Job, pullNumber: number, id: string | undefined) {
    this.#job = job;
    this.#slot = { pullNumber, marker: markerOf(id) };
  }

  async ledger(): Promise<Ledger> {
    const { client, log } = this.#job;
    const comment = await log.attempt('read the comments', () =>
      client.persist(() => findComment(this.#job, this.#slot)),
    );
    return (await this.#pageOf(comment)).ledger;
  }

  /** `change` gets the page as it is at that moment, and gives null to leave it. */
  edit(change: (page: LedgerPage) => Promise<LedgerPage | null> | LedgerPage): Promise<void> {
    return writeComment(this.#job, this.#slot, async (existing) => {
      const page = await change(await this.#pageOf(existing));
      return page && writePage(page);
    });
  }

  async #pageOf(comment: Comment | undefined): Promise<LedgerPage> {
    return comment && (await this.#job.identity.wrote(comment)) ? readPage(comment.body ?? '') : EMPTY_PAGE;
  }
}
