import { ContextFull } from '../model/model.ts';
import type { ContextWindow } from './context-window.ts';
import type { ModelReply } from './reply.ts';

const SUMMARY_REQUEST = `Your context is nearly full. It will be replaced by your task and a summary, so write that summary \
now, and call no tool. Keep what you have found and ruled out, exact paths, lines, quotations and ids, and what is left to do.`;

/** The next reply. An agent near its window first writes a summary, and goes on from that in a new history. */
export async function replyWithinWindow(context: ContextWindow): Promise<ModelReply> {
  const { window } = context.prefix;
  const { tokens, compactable } = context.size;
  try {
    // When the task itself fills the window, a summary would free nothing.
    if (tokens > 0.8 * window && compactable > 0.1 * window) await compact(context);
    return await context.reply();
  } catch (error) {
    if (!(error instanceof ContextFull) || context.size.compactable <= 0) throw error;
    // The window is smaller than was thought, or one turn's results overshot it. Only those can still be cut.
    context.shortenAnswers(500);
    await compact(context);
    return context.reply();
  }
}

async function compact(context: ContextWindow): Promise<void> {
  const { lastText } = context;
  context.say(SUMMARY_REQUEST);
  let summary = await context.reply();
  // Forbidding tools invalidates the prompt cache, so it is not tried first.
  if (summary.calls.length > 0 || !summary.text) {
    context.respond(SUMMARY_REQUEST);
    summary = await context.reply({ withoutTools: true });
  }
  if (!summary.text) throw new ContextFull('and the model wrote no summary to go on from');
  context.restart(`You have already worked on this. Go on from your own summary:\n\n${summary.text}`);
  context.lastText = lastText;
}
