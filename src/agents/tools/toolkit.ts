import type { Sides } from '../../sandbox/checkout.ts';
import { AgentCheckout } from './agent-checkout.ts';
import { Instructions } from '../context/instructions.ts';
import type { AgentDefinition } from '../definitions/definition.ts';
import { Grant, type PermissionBounds } from '../definitions/grant.ts';
import type { Tool } from '../role.ts';
import type { AgentConfig } from '../services.ts';
import { bashTool } from './bash.ts';
import { editTool, writeTool } from './edit.ts';
import { globTool } from './glob.ts';
import { grepTool } from './grep.ts';
import { readTool } from './read.ts';

/** An agent's built-in and MCP tools, and the checkout that they work in. A fork borrows its parent's. */
export interface Toolkit {
  grant: Grant;
  tree: AgentCheckout;
  instructions: Instructions | null;
  tools: Tool[];
  close(): Promise<void>;
}

interface ToolkitOwner {
  definition: AgentDefinition;
  bounds: PermissionBounds;
  signal: AbortSignal;
}

export async function openToolkit(
  { definition, bounds, signal }: ToolkitOwner,
  config: AgentConfig,
  sides: Sides,
): Promise<Toolkit> {
  const instructions = definition.omitClaudeMd ? null : new Instructions(config);
  const grant = new Grant(definition, bounds, config.settings.sandbox !== 'none');
  const tree = new AgentCheckout(sides[grant.bounds.side], grant);
  const own: Tool[] = [
    readTool(tree, config.secrets, instructions),
    grepTool(tree),
    globTool(tree),
    bashTool(tree, grant.bounds.commandPatterns),
    editTool(tree),
    writeTool(tree),
  ].filter((tool) => grant.allows(tool.name));
  // The shared tree gets ready while the first request is in flight. A failure shows when a tool needs it.
  if (own.length > 0 && !grant.writable) tree.open().catch(() => {});

  const wanted = definition.mcpServers.filter(({ name }) => grant.allowsServer(name));
  const servers =
    wanted.length > 0
      ? await (await import('../mcp/servers.ts')).connectServers(wanted, config, sides.base, signal)
      : null;
  return {
    grant,
    tree,
    instructions,
    tools: [...own, ...(servers?.tools.filter((tool) => grant.allows(tool.name)) ?? [])],
    async close() {
      await Promise.all([tree.close(), servers?.close()]);
    },
  };
}
