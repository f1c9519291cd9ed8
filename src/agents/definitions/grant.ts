import type { AgentFields } from './definition.ts';

export const OWN_TOOLS = ['Read', 'Grep', 'Glob', 'Bash', 'Edit', 'Write', 'Agent'] as const;

/** What an agent may do at most, whatever its file says. It passes from parent to child, and only ever narrows. */
export interface PermissionBounds {
  side: 'base' | 'head';
  access: 'read-only' | 'disposable';
  /** Whether `isolation: worktree` is honoured. Never under a role. */
  mayEdit: boolean;
  /** Entries of `disallowedTools`. */
  denied: string[];
  /** A command must fit one pattern of each list. */
  commandPatterns: string[][];
}

export const NO_ROLE: PermissionBounds = {
  side: 'head',
  access: 'read-only',
  mayEdit: true,
  denied: [],
  commandPatterns: [],
};

interface Rule {
  tool: string;
  /** What stands in the parentheses. */
  scope?: string;
}

/** What one agent may use: its file's lists, within its bounds. */
export class Grant {
  /** Its own bounds, and so its children's. */
  readonly bounds: PermissionBounds;
  readonly worktree: boolean;
  readonly writable: boolean;
  /** The servers to start: those of which some tool could be allowed. */
  readonly servers: AgentFields['mcpServers'];
  readonly #allowed: Rule[];
  readonly #denied: Rule[];
  readonly #confined: boolean;

  constructor(agent: AgentFields, inherited: PermissionBounds, confined: boolean) {
    this.#allowed = (agent.tools ?? ['*']).map(parseRule).filter(isEnforceable);
    const patterns = this.#scopes('Bash');
    this.bounds = {
      ...inherited,
      mayEdit: inherited.mayEdit && agent.permissionMode !== 'plan',
      denied: [...inherited.denied, ...agent.disallowedTools],
      commandPatterns: [...inherited.commandPatterns, ...(patterns?.length ? [patterns] : [])],
    };
    this.#denied = this.bounds.denied.map(parseRule);
    this.#confined = confined;
    this.worktree = this.bounds.mayEdit && agent.isolation === 'worktree';
    this.writable = this.worktree || inherited.access === 'disposable';
    this.servers = agent.mcpServers.filter(({ name }) => this.#allowsServer(name));
  }

  allows(tool: string): boolean {
    if ((tool === 'Edit' || tool === 'Write') && !this.worktree) return false;
    // Only the sandbox can keep a command from writing.
    if (tool === 'Bash' && !this.#confined && !this.writable) return false;
    return this.#allowed.some((rule) => covers(rule, tool)) && !this.#denies(tool);
  }

  #allowsServer(server: string): boolean {
    const prefix = mcpToolName(server, '');
    const wanted = this.#allowed.some((rule) => rule.tool.startsWith(prefix) || covers(rule, prefix));
    return wanted && !this.#denies(prefix);
  }

  /** `answersTo` tells whether a name is the agent's, since a plugin's agent has two. */
  allowsAgent(answersTo: (name: string) => boolean): boolean {
    const isIn = (scope = '') => scope.split(',').some((entry) => answersTo(entry.trim()));
    const denied = this.#denied.some(({ tool, scope }) => tool === 'Agent' && isIn(scope));
    return !denied && (this.#scopes('Agent')?.some(isIn) ?? true);
  }

  /** As in Claude Code, denying `Bash(rm:*)` denies all of Bash: a list of bad commands is never complete. */
  #denies(tool: string): boolean {
    const lowerCase = (rule: Rule) => ({ tool: rule.tool.toLowerCase() });
    return this.#denied.some(
      (rule) => covers(lowerCase(rule), tool.toLowerCase()) && !(tool === 'Agent' && rule.scope),
    );
  }

  /** Null when the tool is allowed whole. */
  #scopes(tool: string): string[] | null {
    const scopes = this.#allowed.filter((rule) => covers(rule, tool)).map((rule) => rule.scope);
    return scopes.every((scope) => scope !== undefined) ? scopes : null;
  }
}

export function mcpToolName(server: string, tool: string): string {
  return `mcp__${server}__${tool}`.replace(/[^\w-]/g, '_').slice(0, 128);
}

/** Whether an entry of `tools` names anything that exists here. */
export function resolves(entry: string, agent: AgentFields): boolean {
  const rule = parseRule(entry);
  const prefixes = agent.mcpServers.map(({ name }) => mcpToolName(name, ''));
  const exists = [...OWN_TOOLS, ...prefixes].some((tool) => covers(rule, tool));
  return isEnforceable(rule) && (exists || prefixes.some((prefix) => rule.tool.startsWith(prefix)));
}

export function parseRule(entry: string): Rule {
  const [before = '', inside = '*'] = entry.split(/\((.*)/s);
  const [name, scope] = [before.trim(), inside.replace(/\)$/, '').trim()];
  return { tool: name === 'Task' ? 'Agent' : name, scope: scope === '*' ? undefined : scope };
}

/** `Read(docs/**)` cannot be enforced, so it grants nothing. */
function isEnforceable({ tool, scope }: Rule): boolean {
  return scope === undefined || tool === 'Bash' || tool === 'Agent';
}

function covers({ tool: pattern }: Rule, tool: string): boolean {
  if (pattern.endsWith('*')) return tool.startsWith(pattern.slice(0, -1));
  return tool === pattern || (pattern.startsWith('mcp__') && tool.startsWith(`${pattern}__`));
}
