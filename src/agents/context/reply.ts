import type { Message, ToolUseBlock } from '@anthropic-ai/sdk/resources/messages';
import { Unfinished } from '../../core/errors.ts';
import { ContextFull } from '../model/model.ts';

export interface ModelReply {
  text: string;
  calls: ToolUseBlock[];
  state: 'whole' | 'cut-off' | 'paused';
}

/** Null for a reply that must be discarded and asked for again. */
export function readReply({ content, stop_reason: stop, stop_details: details }: Message): ModelReply | null {
  const calls = content.filter((block) => block.type === 'tool_use');
  const text = content
    .flatMap((block) => (block.type === 'text' ? block.text : []))
    .join('\n')
    .trim();
  // Some compatible servers give no stop reason, or `end_turn` beside their calls.
  switch (stop ?? 'end_turn') {
    case 'end_turn':
    case 'stop_sequence':
    case 'tool_use':
      return { text, calls, state: 'whole' };
    case 'max_tokens':
      return { text, calls, state: 'cut-off' };
    case 'pause_turn':
      return { text, calls, state: calls.length > 0 ? 'whole' : 'paused' };
    case 'schema_enforcement_failed':
      return null;
    case 'model_context_window_exceeded':
      throw new ContextFull('it ran out in the middle of a reply');
    case 'refusal': {
      const category = details && 'category' in details && details.category ? ` (${details.category})` : '';
      throw new Unfinished('model-error', `The model ended with a refusal${category}. Try another model.`);
    }
    default:
      throw new Unfinished('model-error', `The model stopped for an unknown reason, "${stop}". Run it again.`);
  }
}
