import type { LimitFunction } from 'p-limit';
import type { Secrets } from '../core/secrets.ts';
import type { Environment, Settings } from '../core/settings/settings.ts';
import type { FileTree } from '../git/file-tree.ts';
import type { Sides } from '../sandbox/checkout.ts';
import type { Catalog } from './definitions/catalog.ts';
import type { JournalFolder } from './transcript.ts';
import type { Model } from './model/model.ts';

/** What the user and the repository have configured. It does not change during a run. */
export interface AgentConfig {
  catalog: Catalog;
  settings: Settings;
  env: Environment;
  secrets: Secrets;
  /** The files that instructions and servers come from. */
  policy: FileTree;
  gitStatus: string;
}

/** The model, and the limits on using it. */
interface ModelAccess {
  model: Model;
  /** Epoch milliseconds. */
  deadline: number;
  /** The queue for the requests of all delegated agents together. */
  delegatedRequests: LimitFunction;
}

/** What all the agents of a run share. An agent hands each of its parts only the piece that it needs. */
export interface AgentServices {
  config: AgentConfig;
  modelAccess: ModelAccess;
  sides: Sides;
  journals: JournalFolder;
  /** One queue for each depth of delegation. In a shared queue, parents that wait for children could fill every slot. */
  childQueues: LimitFunction[];
}
