import type { LimitFunction } from 'p-limit';
import type { FileTree } from '../git/file-tree.ts';
import type { Sides } from '../sandbox/checkout.ts';
import type { Secrets } from '../settings/secrets.ts';
import type { Environment, Settings } from '../settings/settings.ts';
import type { Budget } from './budget.ts';
import type { Catalog } from './definitions/catalog.ts';
import type { Model } from './model/model.ts';
import type { AgentUsage } from './usage.ts';

export interface RuntimeOptions {
  model: Model;
  catalog: Catalog;
  budget: Budget;
  settings: Settings;
  env: Environment;
  secrets: Secrets;
  /** The commit whose instructions and servers count. */
  project: FileTree;
  sides: Sides;
  gitStatus: string;
  /** The output folder. */
  out: string;
  /** Its reason is an `Unfinished`. */
  signal: AbortSignal;
  /** Epoch milliseconds. */
  deadline: number;
  onProgress?: (progress: { source: string; text: string }) => void;
}

/** What all the agents of a run share. */
export interface Run extends RuntimeOptions {
  id: string;
  /** Each agent adds its entry when it starts, and keeps it up to date. */
  usage: AgentUsage[];
  /** A queue for each layer of delegation below the first. In a single one, waiting parents could take every place. */
  layers: LimitFunction[];
  /** The queue for the requests of all delegated agents together. */
  requests: LimitFunction;
}
