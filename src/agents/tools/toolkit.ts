import type { Secrets } from '../../core/secrets.ts';
import type { Side } from '../../sandbox/checkout.ts';
import type { Instructions } from '../context/instructions.ts';
import type { Grant } from '../definitions/grant.ts';
import type { ServerEntry } from '../definitions/server-schema.ts';
import type { McpServers, ServerHost } from '../mcp/servers.ts';
import type { Tool } from '../role.ts';
import { AgentCheckout } from './agent-checkout.ts';
import { bashTool } from './bash.ts';
import { editTool, writeTool } from './edit.ts';
import { globTool } from './glob.ts';
import { grepTool } from './grep.ts';
import { readTool } from './read.ts';

/** An agent's built-in and MCP tools, and the checkout that they work in. A fork borrows its parent's. */
export class Toolkit {
  readonly grant: Grant;
  readonly tree: AgentCheckout;
  readonly instructions: Instructions | null;
  readonly #builtIn: Tool[];
  #servers: McpServers | undefined;

  constructor(grant: Grant, side: Side, instructions: Instructions | null, secrets: Secrets) {
    const tree = new AgentCheckout(side, grant);
    this.grant = grant;
    this.tree = tree;
    this.instructions = instructions;
    this.#builtIn = [
      readTool(tree, secrets, instructions),
      grepTool(tree),
      globTool(tree),
      bashTool(tree, grant.bounds.commandPatterns),
      editTool(tree),
      writeTool(tree),
    ];
    // The shared tree gets ready while the first request is in flight. A failure shows when a tool needs it.
    if (this.tools.length > 0 && !grant.writable) tree.open().catch(() => {});
  }

  get tools(): Tool[] {
    return [...this.#builtIn, ...(this.#servers?.tools ?? [])].filter((tool) => this.grant.allows(tool.name));
  }

  /** Starts the servers whose tools it may use. With none, the MCP client is never loaded. */
  async connect(servers: ServerEntry[], host: ServerHost, signal: AbortSignal): Promise<void> {
    const wanted = servers.filter(({ name }) => this.grant.allowsServer(name));
    if (wanted.length === 0) return;
    const { connectServers } = await import('../mcp/servers.ts');
    this.#servers = await connectServers(wanted, host, signal);
  }

  async close(): Promise<void> {
    await Promise.all([this.tree.close(), this.#servers?.close()]);
  }
}
