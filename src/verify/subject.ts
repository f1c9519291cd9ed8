import type { ChangedFile } from '../git/changed-file.ts';

/** What one verifier is asked to refute. */
export interface Subject {
  /** The author's words. A `promise` must be a quotation of them. */
  claim: string;
  /** The claim and the code, as the verifier and the challenger are both shown them. */
  briefing: string;
  /** Null for a standing claim about one commit: probes then run on head alone, and any file may be quoted. */
  changes: ChangedFile[] | null;
}
