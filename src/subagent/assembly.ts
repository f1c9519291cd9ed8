import { briefingFor } from './briefing/briefing.ts';
import { Context } from './context.ts';
import { Delegation, type RunChild } from './delegation.ts';
import type { Equipment } from './equipment.ts';
import { Hooks } from './hooks.ts';
import type { Journal } from './journal.ts';
import { type Launch, setupFor } from './launch.ts';
import type { Parts } from './loop.ts';
import type { Run } from './run.ts';
import { Toolbox } from './toolbox.ts';

const DEFAULT_MAX_TURNS = 100;

interface Materials {
  journal: Journal;
  equipment: Equipment;
  runChild: RunChild;
}

/** Puts together what the loop needs, and fills the context with all that comes before the task. */
export async function assemble(run: Run, launch: Launch, { journal, equipment, runChild }: Materials): Promise<Parts> {
  const { definition, fork, role, signal } = launch;
  const { transcript } = journal.usage;
  const delegation = new Delegation(run, {
    launch,
    equipment,
    transcript,
    runChild,
    snapshot: () => context.snapshot(),
  });
  const tools = [...equipment.tools, ...delegation.tools(), ...(role?.tools ?? [])];

  // A fork is shown its parent's tools, to share its cache. Its toolbox still lacks those of the role.
  const start = fork?.snapshot ?? { setup: setupFor(launch, run, role ? [...tools, role.report] : tools) };
  const context: Context = new Context(run, launch, journal, start);
  journal.start(start.setup);
  if (fork) context.answerRest({ text: 'This call belongs to the agent that you were forked from.' });
  else for (const text of await briefingFor(definition, run, equipment.instructions, journal)) context.assign(text);

  const hooks = new Hooks(run, launch, journal);
  const toolbox = new Toolbox(tools, { hooks, journal, workspace: equipment.workspace, signal });
  return { context, toolbox, delegation, hooks, maxTurns: definition.maxTurns ?? DEFAULT_MAX_TURNS };
}
