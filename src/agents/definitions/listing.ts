import { roughTokens } from '../model/models.ts';
import type { AgentListing, ListedAgent } from '../public-types.ts';
import { type Catalog, refusal } from './catalog.ts';
import type { AgentDefinition } from './definition.ts';
import { Grant, mcpToolName, NO_ROLE, OWN_TOOLS, resolves } from './grant.ts';
import type { Hook } from './hooks.ts';

const MOST_DESCRIPTION_TOKENS = 15_000;
const EVENTS = ['PreToolUse', 'PostToolUse', 'SubagentStop', 'Stop'];

export function listAgents(catalog: Catalog): AgentListing {
  const listing: AgentListing = { agents: [], warnings: [...catalog.shared.faults] };
  for (const entry of catalog.entries) {
    const winner = catalog.find(entry.name);
    if ('error' in entry) listing.agents.push({ file: entry.file, error: entry.error });
    else if (winner === entry) listing.agents.push(describe(entry, catalog));
    else if (entry.source !== 'built-in') listing.warnings.push(`${entry.file} is overridden by ${winner?.file}.`);
  }
  listing.warnings.push(...unsupportedHooks(catalog.shared.hooks));
  const tokens = roughTokens(catalog.usable.map((agent) => agent.description).join(''));
  if (tokens > MOST_DESCRIPTION_TOKENS) {
    listing.warnings.push(
      `The descriptions come to about ${tokens.toLocaleString('en')} tokens, which is over 15,000. ` +
        'An agent that can delegate is sent them all: shorten them.',
    );
  }
  return listing;
}

function describe(agent: AgentDefinition, catalog: Catalog): ListedAgent {
  const { name, description, tools, disallowedTools, model, source, file } = agent;
  const grant = new Grant(agent, NO_ROLE, catalog.settings.sandbox !== 'none');
  const patterns = grant.bounds.commandPatterns.flat().map((pattern) => `Bash(${pattern})`);
  const effectiveTools = [
    ...OWN_TOOLS.filter((tool) => grant.allows(tool)).flatMap((tool) =>
      tool === 'Bash' && patterns[0] ? patterns : tool,
    ),
    ...serverTools(agent, grant),
  ];
  const problems = problemsOf(agent, grant);
  return { name, description, tools, disallowedTools, model, source, file, effectiveTools, problems };
}

function serverTools({ mcpServers, tools }: AgentDefinition, grant: Grant): string[] {
  return mcpServers.flatMap(({ name }) => {
    const prefix = mcpToolName(name, '');
    if (grant.allows(prefix)) return `${prefix}*`;
    return tools?.filter((tool) => tool.startsWith(prefix) && grant.allows(tool)) ?? [];
  });
}

function problemsOf(agent: AgentDefinition, grant: Grant): string[] {
  const listed = (problem: string, items: string[]) => (items.length > 0 ? [`${problem}: ${items.join(', ')}.`] : []);
  const tools = agent.tools ?? [];
  const refused = refusal(agent);
  const editors = agent.isolation === 'worktree' ? [] : tools.filter((tool) => tool === 'Edit' || tool === 'Write');
  const unavailable = tools.filter((entry) => !resolves(entry, agent));
  const idleServers = agent.mcpServers.filter((server) => !grant.servers.includes(server)).map(({ name }) => name);
  const idleEvents = agent.hooks.map(({ event }) => event).filter((event) => !EVENTS.includes(event));
  return [
    ...(refused ? [refused] : listed('Not available', unavailable)),
    ...listed('Available only with "isolation: worktree"', editors),
    ...listed('MCP servers that are not started, since none of their tools is allowed', idleServers),
    ...listed('Unknown keys, which are ignored', agent.unknownKeys),
    ...listed('Hook events that never fire', idleEvents),
    ...unsupportedHooks(agent.hooks),
  ];
}

function unsupportedHooks(hooks: Hook[]): string[] {
  return hooks
    .filter(({ event, command, background }) => event === 'PreToolUse' && !command && !background)
    .map(({ type }) => `A PreToolUse hook of type "${type}" cannot run here, so it blocks every call that it matches.`);
}
