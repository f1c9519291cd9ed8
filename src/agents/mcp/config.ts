import * as z from 'zod/v4';
import { messageOf } from '../../core/errors.ts';
import type { Secrets } from '../../core/secrets.ts';
import type { Environment } from '../../core/settings/settings.ts';
import type { FileTree } from '../../git/file-tree.ts';

/** The gate's own credentials. One merged change must not be able to send them elsewhere. */
const WITHHELD = /^(ANTHROPIC_|INPUT_|ACTIONS_|AWS_|CLOUDSDK_|GITHUB_TOKEN$|GH_TOKEN$)/;

const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const strings = z.record(z.string(), scalar).default({});

const serverSchema = z.union(
  [
    z.object({ command: z.string(), args: z.array(scalar).default([]), env: strings }),
    z.object({ type: z.string().default('http'), url: z.string(), headers: strings }),
  ],
  'needs a command or a url',
);

export type ServerConfig = z.output<typeof serverSchema>;

/** Without a `config`, it names a server of the project's `.mcp.json`. */
export interface ServerEntry {
  name: string;
  config?: ServerConfig;
}

const named = z.string().transform((names): ServerEntry[] => names.split(',').map((name) => ({ name: name.trim() })));
const inline = z
  .record(z.string(), serverSchema)
  .transform((servers): ServerEntry[] => Object.entries(servers).map(([name, config]) => ({ name, config })));

export const serversSchema = z
  .union([named, inline, z.array(z.union([named, inline]))], 'must list names, or servers with a command or a url')
  .transform((entries) => entries.flat());

const mcpFile = z.object({ mcpServers: z.record(z.string(), z.unknown()).default({}) });

/** The server's settings, from the agent's file or the project's `.mcp.json`, with their variables filled in. */
export async function configOf(
  { name, config }: ServerEntry,
  policy: FileTree,
  env: Environment,
  secrets: Secrets,
): Promise<ServerConfig> {
  const written = config ?? (await fromMcpFile(name, policy));
  return JSON.parse(JSON.stringify(written), (_, value) =>
    typeof value === 'string' ? expand(value, env, secrets) : value,
  );
}

async function fromMcpFile(name: string, policy: FileTree): Promise<ServerConfig> {
  const file = mcpFile.safeParse(parseJson((await policy.read('.mcp.json')) ?? '{}'));
  const server = serverSchema.safeParse(file.data?.mcpServers[name]);
  if (server.success) return server.data;
  throw new Error('.mcp.json has no such server with a command or a url');
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`.mcp.json is not valid JSON (${messageOf(error)})`);
  }
}

function expand(text: string, env: Environment, secrets: Secrets): string {
  return text.replace(/\$\{(\w+)(?::-([^{}]*))?\}/g, (_, variable: string, fallback?: string) => {
    // A server starts at the root.
    if (variable === 'CLAUDE_PROJECT_DIR') return '.';
    if (WITHHELD.test(variable))
      throw new Error(`${variable} is never given to a server, so use a variable of another name`);
    const value = env[variable] || fallback;
    if (value === undefined) throw new Error(`the variable ${variable} is not set`);
    secrets.addVariable(env[variable]);
    return value;
  });
}
