import type { Cache } from '../../core/cache.ts';
import type { Progress } from '../../core/progress.ts';
import type { Finding, Override, Result } from '../../core/result/result.ts';
import type { Secrets } from '../../core/secrets.ts';
import type { Environment, Settings } from '../../core/settings/settings.ts';
import type { Repository } from '../../git/repository.ts';
import type { Revisions } from '../../git/revisions.ts';

export interface Fork {
  runHasSecrets: boolean;
}

/** What a run works on. */
export interface RunTarget {
  repository: Repository;
  revisions: Revisions;
  settings: Settings;
}

/** What the action, the command line or the library gives to a run. */
export interface Caller {
  env: Environment;
  /** The run adds the values of `test-env` and `setup-env`, and the tokens that it obtains. */
  secrets: Secrets;
  /** The output folder. */
  out: string;
  cache?: Cache;
  agentOptions?: AgentOptions;
  /** Cancels the run, which still ends in a result. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface AgentOptions {
  /** Whether `~/.claude` counts, as it does on the command line. */
  userAgents?: boolean;
  /** Gets an OIDC token for federation. */
  identityToken?: () => Promise<string>;
  /** What to tell the user when there are no model credentials. */
  noModelAdvice?: string;
}

/** What every kind of run is given. */
export interface RunRequest extends RunTarget, Caller {
  /** Set when the change comes from a fork. Settings that would trust its code are then refused. */
  fork?: Fork;
  /** The sides get none of the workspace's ignored files, and so install their own dependencies. */
  bareSides?: boolean;
}

/** What the author wrote, as they wrote it. */
export interface Description {
  title: string;
  body: string;
  closedIssues: { number: number; title: string; body: string }[];
  /** Given where git cannot tell them, as in a shallow checkout. Oldest first. */
  commitMessages?: string[];
}

/** What earlier runs on the same pull request have proved. */
export interface History {
  findings: Finding[];
  /** The writers who have accepted a finding, by its id. */
  accepted: Record<string, Override>;
  /** The last verdict on this very commit, if every step of it finished. */
  verdict?: FinishedVerdict;
}

export const NO_HISTORY: History = { findings: [], accepted: {} };

/** With the findings, all that it takes to give a verdict again. */
export interface FinishedVerdict
  extends Pick<Result, 'startedAt' | 'verdict' | 'reason' | 'summary' | 'evidence' | 'notes' | 'tests'> {
  fingerprint: string;
  runUrl?: string;
}

export interface VerifyRequest extends RunRequest {
  /** Without one, the claim is the `claim` setting or the commit messages. */
  description?: Description;
  history?: History;
  isDraft?: boolean;
  scope?: 'full' | 'tests-only';
}
