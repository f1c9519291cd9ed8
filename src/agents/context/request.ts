import type {
  ContentBlockParam,
  MessageCreateParamsBase,
  TextBlockParam,
  Tool as ToolSpec,
} from '@anthropic-ai/sdk/resources/messages/messages';
import type { CacheTtl, Effort, ModelChoice } from '../model/models.ts';

/** What never changes in a context. A change would invalidate its prompt cache, and the signatures on its thinking. */
export interface RequestPrefix {
  model: ModelChoice;
  system: string;
  tools: ToolSpec[];
  effort?: Effort;
  cacheTtl?: CacheTtl;
  /** The tokens that the context may grow to. */
  window: number;
}

export interface HistoryMessage {
  role: 'user' | 'assistant';
  content: ContentBlockParam[];
}

/** A context at one moment, for a fork to go on from. */
export interface ContextSnapshot {
  prefix: RequestPrefix;
  history: HistoryMessage[];
  brief: TextBlockParam[];
  tokens: number;
}

export function buildRequest(prefix: RequestPrefix, history: HistoryMessage[]): MessageCreateParamsBase {
  const { model, system, tools, effort, cacheTtl } = prefix;
  const mark = { cache_control: { type: 'ephemeral' as const, ...(cacheTtl && { ttl: cacheTtl }) } };
  // A cache breakpoint finds a cached prefix only within 20 blocks, so the end of the previous request gets one as well.
  // So does the block before the task, where the part that other agents share ends. With the system's, that makes four.
  const messages = history.map(({ role, content }, index) => {
    if (role !== 'user' || index < history.length - 3) return { role, content };
    const firstMarked = content.length - (index === 0 ? 2 : 1);
    return { role, content: content.map((block, at) => (at >= firstMarked ? { ...block, ...mark } : block)) };
  });
  return {
    model: model.id,
    max_tokens: model.known ? 32_000 : 16_000,
    ...(system && { system: [{ type: 'text', text: system, ...mark }] }),
    ...(tools.length > 0 && { tools }),
    ...(model.thinks && { thinking: { type: 'adaptive', display: 'summarized' } }),
    ...(effort && model.efforts.includes(effort) && { output_config: { effort } }),
    ...(model.apiVersion && { anthropic_version: model.apiVersion }),
    messages,
  };
}
