import type { Environment, Settings } from '../core/settings/settings.ts';
import type { Budget } from './budget.ts';
import type { ContextSnapshot, RequestPrefix } from './context/request.ts';
import type { AgentDefinition } from './definitions/definition.ts';
import type { PermissionBounds } from './definitions/grant.ts';
import { chooseModel, type Effort, isAlias, type ModelChoice } from './model/models.ts';
import type { Role } from './role.ts';
import { specOf, type ToolShape } from './tools/schema.ts';
import type { Toolkit } from './tools/toolkit.ts';

/** What is needed to start one agent. */
export interface AgentSpec {
  definition: AgentDefinition;
  bounds: PermissionBounds;
  budget: Budget;
  signal: AbortSignal;
  /** 1 for an agent that code started. */
  depth: number;
  role?: Role<unknown, unknown>;
  /** The transcript of the agent that delegated. */
  parent?: string;
  /** What the delegating call asked for. */
  model?: string;
  effort?: Effort;
  /** What a fork takes over from its parent. */
  fork?: { snapshot: ContextSnapshot; toolkit: Toolkit };
}

/** The call's model, then the file's, then Claude Code's variable, then the main model. */
export function modelFor({ definition, model, fork }: AgentSpec, settings: Settings, env: Environment): ModelChoice {
  if (fork) return fork.snapshot.prefix.model;
  // A user who gives a full id may have access to no other model, so the built-in agents use it too.
  const fromFile =
    definition.source === 'built-in' && definition.model && !isAlias(settings.model) ? 'inherit' : definition.model;
  const name = model || fromFile || env.CLAUDE_CODE_SUBAGENT_MODEL || 'inherit';
  return chooseModel(name.toLowerCase() === 'inherit' ? settings.model : name, settings.provider, env);
}

export function requestPrefixFor(spec: AgentSpec, model: ModelChoice, tools: ToolShape[]): RequestPrefix {
  const { prompt, effort, experimental, autoCompactWindow = Infinity } = spec.definition;
  return {
    model,
    system: [prompt, spec.role?.rules].filter(Boolean).join('\n\n').trim(),
    tools: tools.map(specOf),
    effort: spec.effort ?? (typeof effort === 'string' ? effort : undefined),
    cacheTtl: experimental?.cacheTtl,
    // For an unknown model, only the file can say how large its window is.
    window:
      model.known || autoCompactWindow === Infinity ? Math.min(model.window, autoCompactWindow) : autoCompactWindow,
  };
}
