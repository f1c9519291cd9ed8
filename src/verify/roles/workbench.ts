import type { Runtime } from '../../agents/runtime.ts';
import type { FileTree } from '../../git/file-tree.ts';
import type { Subject } from '../change/subject.ts';
import type { Agents } from '../run/agents.ts';
import type { Run } from '../run/run.ts';
import { Probes } from './probe-tool.ts';

/** All that verifiers and challengers get of a run: agents to start, probes to run, and the files that they may quote. */
export interface Workbench {
  /** Throws `Unfinished` when there is no model, or no sandbox for the tools. */
  runtime(): Promise<Runtime>;
  probesOf(agent: string, subject: Subject): Probes;
  /** The repository's root, as agents see it. */
  root: string;
  trees: Record<'base' | 'head', FileTree>;
}

export function workbenchOf(run: Run, { runtime }: Agents): Workbench {
  const { repository, revisions } = run;
  return {
    runtime,
    probesOf: (agent, { changes }) => new Probes(run, agent, changes !== null),
    root: repository.root,
    trees: { base: repository.tree(revisions.base), head: repository.tree(revisions.head) },
  };
}
