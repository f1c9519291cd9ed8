import type { Cache } from '../../core/cache.ts';
import type { Progress } from '../../core/progress.ts';
import type { Secrets } from '../../core/secrets.ts';
import type { Environment, GivenSettings } from '../../core/settings/settings.ts';

/** Who asks for a run: the action, the command line or a program. It is known before the repository is opened. */
export interface Caller {
  /** Any folder of the repository. */
  cwd: string;
  /** The inputs, flags or options, which win over the settings file. */
  given: GivenSettings;
  env: Environment;
  /** The run adds the values of `test-env` and `setup-env`, and the tokens that it obtains. */
  secrets: Secrets;
  /** The output folder. */
  out: string;
  cache?: Cache;
  /** The machine is thrown away after the job, so a run may install the servers that it lacks. */
  mayInstall?: boolean;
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
