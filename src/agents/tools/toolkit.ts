import type { Side } from '../../sandbox/checkout.ts';
import type { Instructions } from '../context/instructions.ts';
import type { Grant } from '../definitions/grant.ts';
import type { ServerHost } from '../mcp/servers.ts';
import type { Tool } from '../role.ts';
import { AgentCheckout } from './agent-checkout.ts';
import { bashTool } from './bash.ts';
import { editTool, writeTool } from './edit.ts';
import { globTool } from './glob.ts';
import { grepTool } from './grep.ts';
import { LongOutputs } from './long-outputs.ts';
import { readTool } from './read.ts';

/** An agent's built-in and MCP tools, and the checkout that they work in. A fork borrows its parent's. */
export interface Toolkit {
  grant: Grant;
  tree: AgentCheckout;
  outputs: LongOutputs;
  tools: Tool[];
  close(): Promise<unknown>;
}

export async function openToolkit(
  grant: Grant,
  side: Side,
  instructions: Instructions | null,
  host: ServerHost,
  signal: AbortSignal,
): Promise<Toolkit> {
  const tree = new AgentCheckout(side, grant);
  const outputs = new LongOutputs();
  const allowed = (tools: Tool[] = []) => tools.filter((tool) => grant.allows(tool.name));
  const builtIn = allowed([
    readTool(tree, outputs, host.secrets, instructions),
    grepTool(tree),
    globTool(tree),
    bashTool(tree, grant.bounds.commandPatterns),
    editTool(tree),
    writeTool(tree),
  ]);
  // The shared tree gets ready while the first request is in flight. A failure shows when a tool needs it.
  if (builtIn.length > 0 && !grant.writable) tree.open().catch(() => {});

  // With no server to start, the MCP client is never loaded.
  const mcp = grant.servers.length > 0 ? await import('../mcp/servers.ts') : undefined;
  const servers = await mcp?.connectServers(grant.servers, host, signal);
  const tools = [...builtIn, ...allowed(servers?.tools)];
  return { grant, tree, outputs, tools, close: () => Promise.all([tree.close(), servers?.close()]) };
}
