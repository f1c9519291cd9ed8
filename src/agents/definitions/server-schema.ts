import * as z from 'zod/v4';

const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const strings = z.record(z.string(), scalar).default({});

export const serverSchema = z.union(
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
