import {
  type CallToolResult,
  Client,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import * as z from 'zod/v4';
import { messageOf, Unfinished } from '../../core/errors.ts';
import type { Secrets } from '../../core/secrets.ts';
import type { Environment } from '../../core/settings/settings.ts';
import { excerpt } from '../../core/truncate.ts';
import type { FileTree } from '../../git/file-tree.ts';
import type { Side } from '../../sandbox/checkout.ts';
import { mcpToolName } from '../definitions/grant.ts';
import { proxyAwareFetch } from '../model/proxy.ts';
import type { Tool } from '../role.ts';
import { configOf, type ServerConfig, type ServerEntry } from './config.ts';
import { type JsonSchema, withoutRootCombinators } from './input-schema.ts';
import { SandboxedTransport } from './stdio.ts';

const START_TIMEOUT_MS = 30_000;
const CALL_TIMEOUT_MS = 600_000;

/** Where servers run, and what their settings are read from. */
export interface ServerHost {
  base: Side;
  policy: FileTree;
  env: Environment;
  secrets: Secrets;
}

interface McpServers {
  tools: Tool[];
  close(): Promise<unknown>;
}

/** Connects one agent's servers. If one cannot start, the agent does not run without it. */
export async function connectServers(entries: ServerEntry[], host: ServerHost, signal: AbortSignal) {
  const attempts = await Promise.allSettled(entries.map((entry) => connect(entry, host, signal)));
  const servers = attempts.flatMap((attempt) => (attempt.status === 'fulfilled' ? attempt.value : []));
  const close = () => Promise.allSettled(servers.map((server) => server.close()));
  const failed = attempts.find((attempt) => attempt.status === 'rejected');
  if (failed) {
    await close();
    throw failed.reason;
  }
  const byName = new Map(servers.flatMap((server) => server.tools).map((tool) => [tool.name, tool]));
  return { tools: [...byName.values()], close };
}

async function connect(entry: ServerEntry, host: ServerHost, signal: AbortSignal): Promise<McpServers> {
  const { policy, env, secrets } = host;
  const client = new Client({ name: 'refuter', version: '1' });
  let transport: Transport | undefined;
  try {
    transport = await transportFor(await configOf(entry, policy, env, secrets), host);
    await client.connect(transport, { signal, timeout: START_TIMEOUT_MS });
    const { tools } = await client.listTools(undefined, { signal, timeout: START_TIMEOUT_MS });
    return {
      close: () => client.close(),
      tools: tools.map(
        ({ name, description = '', inputSchema }): Tool<Record<string, unknown>> => ({
          name: mcpToolName(entry.name, name),
          description: excerpt(secrets.redact(description), 2048),
          input: z.looseObject({}),
          schema: withoutRootCombinators(inputSchema as JsonSchema),
          run: async (input, signal) => {
            const result = await client.callTool({ name, arguments: input }, { signal, timeout: CALL_TIMEOUT_MS });
            return { text: textOf(result), isError: result.isError };
          },
        }),
      ),
    };
  } catch (error) {
    await transport?.close();
    if (error instanceof Unfinished) throw error;
    const stderr = transport instanceof SandboxedTransport ? transport.stderr : '';
    const cause = excerpt(secrets.redact(`${messageOf(error)}. ${stderr}`).trim(), 800);
    const remedy = 'Fix it, or take it out of mcpServers.';
    throw new Unfinished('error', `The MCP server "${entry.name}" did not start: ${cause} ${remedy}`);
  }
}

async function transportFor(server: ServerConfig, { base, env, secrets }: ServerHost): Promise<Transport> {
  if ('command' in server) {
    const checkout = await base.readOnly({ blankHome: true });
    const variables = { CLAUDE_PROJECT_DIR: checkout.root, ...server.env };
    return new SandboxedTransport(checkout.start([server.command, ...server.args], { env: variables }));
  }
  if (server.type === 'ws') throw new Error('WebSocket servers are not supported');
  const options = { requestInit: { headers: server.headers }, fetch: await proxyAwareFetch(env, secrets) };
  if (server.type === 'sse') return new SSEClientTransport(new URL(server.url), options);
  return new StreamableHTTPClientTransport(new URL(server.url), options);
}

function textOf({ content, structuredContent }: CallToolResult): string {
  const parts = content.map((block) => {
    if (block.type === 'text') return block.text;
    if (block.type === 'resource_link') return block.uri;
    return block.type === 'resource' && 'text' in block.resource ? block.resource.text : `[${block.type} left out]`;
  });
  return parts.join('\n') || JSON.stringify(structuredContent) || '';
}
