import { replyWithinWindow } from './context/compaction.ts';
import type { ContextWindow } from './context/context-window.ts';
import type { Delegation } from './delegation.ts';
import type { Ending } from './endings.ts';
import type { AgentHooks } from './hooks.ts';
import type { ToolDispatcher } from './tools/dispatcher.ts';

export interface LoopParts {
  context: ContextWindow;
  dispatcher: ToolDispatcher;
  delegation: Delegation;
  hooks: AgentHooks;
  maxTurns: number;
}

/** Asks the model and runs its tools, until its report is accepted. Throws `Unfinished` when it cannot. */
export async function loop<Report>(parts: LoopParts, ending: Ending<Report>): Promise<Report> {
  const { context, dispatcher, delegation, hooks, maxTurns } = parts;
  for (let turn = 1; turn <= maxTurns; turn++) {
    if (turn === maxTurns && turn > 1) context.say(ending.lastTurnNotice);
    const reply = await replyWithinWindow(context);
    if (reply.state === 'paused' || (reply.state === 'cut-off' && reply.calls.length > 0)) {
      // A call that was cut off can parse as a whole one, so none is run.
      context.respond(reply.state === 'paused' ? 'Continue.' : 'Not run: your reply hit the output limit. Write less.');
      continue;
    }

    const work = reply.calls.filter((call) => call.name !== ending.tool?.name);
    await Promise.all(work.map(async (call) => context.answer(call, await dispatcher.call(call))));
    if (work.length > 0 && work.length === reply.calls.length) {
      context.say(delegation.takeReports());
      continue;
    }

    const unread = await delegation.awaitReports();
    const end = unread ? { objection: unread } : await ending.check(reply, dispatcher.activity);
    const objection = 'objection' in end ? end.objection : await hooks.beforeStop(reply.text);
    if ('report' in end && !objection) return end.report;
    context.respond(objection);
  }
  return ending.atTurnLimit(maxTurns, context.lastText);
}
