import { stat } from 'node:fs/promises';
import * as z from 'zod/v4';
import { UsageError } from '../../core/errors.ts';
import type { Session } from './range.ts';

const stopEvent = z.object({
  session_id: z.string().default(''),
  transcript_path: z.string().nullish(),
  cwd: z.string().optional(),
  hook_event_name: z.enum(['Stop', 'SubagentStop']).optional(),
  permission_mode: z.string().nullish(),
  /** Set for a subagent. */
  agent_id: z.string().nullish(),
  /** The agent is at work because a Stop hook held it back. */
  stop_hook_active: z.boolean().default(false),
  last_assistant_message: z.string().nullish(),
  background_tasks: z.array(z.object({ id: z.string().optional(), status: z.string().default('running') })).nullish(),
});

export type StopEvent = z.infer<typeof stopEvent>;

export function parseEvent(input: string): StopEvent {
  try {
    return stopEvent.parse(JSON.parse(input));
  } catch {
    throw new UsageError(
      'refuter hook takes the JSON of a Stop event on standard input, and did not get it. Add it to Claude Code as a Stop hook, or run "refuter verify".',
    );
  }
}

/** The agent is woken when a task ends, and then stops again. A subagent in the background is listed as a task itself. */
export function isWaiting({ background_tasks: tasks, agent_id: self }: StopEvent): boolean {
  return (tasks ?? []).some(({ id, status }) => ['running', 'pending'].includes(status) && !(self && id === self));
}

export async function sessionOf({ session_id: id, transcript_path: path }: StopEvent): Promise<Session> {
  const transcript = await stat(path ?? '').catch(() => null);
  return { id, startedAt: transcript?.isFile() ? transcript.birthtimeMs : 0 };
}
