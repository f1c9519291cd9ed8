import { Unfinished } from '../core/errors.ts';
import type { FinalMessage } from '../core/result/result.ts';
import { excerpt } from '../core/truncate.ts';
import type { ModelReply } from './context/reply.ts';
import type { Activity, ReportTool } from './role.ts';
import { parseInput, type ToolShape } from './tools/schema.ts';

const SECOND_CHANCES = 2;
/** The comment cuts a long problem, and must still reach the name of any hook that follows this. */
const LONGEST_REJECTION = 400;

/** How an agent finishes one task. */
export interface Ending<Report> {
  /** The tool that it reports with, if any. */
  tool?: ToolShape;
  lastTurnNotice: string;
  /** Checks a reply that calls the report tool, or no tool at all. */
  check(reply: ModelReply, activity: Activity): Promise<{ report: Report } | { objection: string }>;
  atTurnLimit(turns: number, lastText: string): Report;
}

export function messageEnding(): Ending<FinalMessage> {
  let silences = 0;
  return {
    lastTurnNotice: 'This is your last turn. Give your final message now.',
    async check({ text, state }) {
      if (text) return { report: { text, partial: state === 'cut-off' } };
      if (++silences <= SECOND_CHANCES) return { objection: 'Your message was empty. Give your final message.' };
      throw new Unfinished('no-verdict', 'It gave an empty answer three times. Try a more capable model.');
    },
    atTurnLimit: (turns, lastText) => ({
      text: lastText || `It reached its limit of ${turns} turns before it wrote anything.`,
      partial: true,
    }),
  };
}

export function reportEnding<Input, Report>(tool: ReportTool<Input, Report>): Ending<Report> {
  let silences = 0;
  let rejections = 0;

  async function checkInputs(inputs: unknown[], activity: Activity) {
    if (inputs.length > 1) return { rejected: `Call ${tool.name} once, not ${inputs.length} times.` };
    const parsed = parseInput(tool.input, inputs[0]);
    return 'fault' in parsed ? { rejected: parsed.fault } : tool.check(parsed.input, { ...activity });
  }

  return {
    tool,
    lastTurnNotice: `This is your last turn. Call ${tool.name} now.`,
    async check({ calls }, activity) {
      const inputs = calls.filter((call) => call.name === tool.name).map((call) => call.input);
      if (inputs.length === 0) {
        if (++silences <= SECOND_CHANCES)
          return { objection: `Only a call to ${tool.name} is read. Call it to finish.` };
        const message = `It stopped three times without calling ${tool.name}. Try a more capable model.`;
        throw new Unfinished('no-verdict', message);
      }
      if (inputs.length < calls.length) {
        return { objection: `You had not yet seen these results. Read them, and then call ${tool.name} alone.` };
      }
      const checked = await checkInputs(inputs, activity);
      if ('accepted' in checked) return { report: checked.accepted };
      if (++rejections <= SECOND_CHANCES) return { objection: `Not accepted. ${checked.rejected}` };
      const last = excerpt(checked.rejected, LONGEST_REJECTION);
      throw new Unfinished('bad-evidence', `Its report failed the checks three times. The last time: ${last}`);
    },
    atTurnLimit(turns) {
      const message = `It reached its limit of ${turns} turns with no accepted ${tool.name}. Raise maxTurns in its file.`;
      throw new Unfinished('no-verdict', message);
    },
  };
}
