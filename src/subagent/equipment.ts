import { Instructions } from './briefing/instructions.ts';
import { Grant } from './definitions/grant.ts';
import type { Launch } from './launch.ts';
import type { Tool } from './role.ts';
import type { Run } from './run.ts';
import { bashTool } from './tools/bash.ts';
import { editTool, writeTool } from './tools/edit.ts';
import { globTool } from './tools/glob.ts';
import { grepTool } from './tools/grep.ts';
import { readTool } from './tools/read.ts';
import { Workspace } from './workspace.ts';

/** What an agent works with. A fork borrows its parent's. */
export interface Equipment {
  grant: Grant;
  workspace: Workspace;
  instructions: Instructions | null;
  tools: Tool[];
  close(): Promise<void>;
}

export async function equip(run: Run, launch: Launch): Promise<Equipment> {
  const instructions = launch.definition.omitClaudeMd ? null : new Instructions(run);
  const grant = new Grant(launch.definition, launch.bounds, run.settings.sandbox !== 'none');
  const workspace = new Workspace(run.sides[grant.bounds.side], grant);
  const own: Tool[] = [
    readTool(workspace, run.secrets, instructions),
    grepTool(workspace),
    globTool(workspace),
    bashTool(workspace, grant.bounds.commandPatterns),
    editTool(workspace),
    writeTool(workspace),
  ].filter((tool) => grant.allows(tool.name));
  // The shared tree gets ready while the first request is in flight. A failure shows when a tool needs it.
  if (own.length > 0 && !grant.writable) workspace.checkout().catch(() => {});

  const wanted = launch.definition.mcpServers.filter(({ name }) => grant.allowsServer(name));
  const servers =
    wanted.length > 0 ? await (await import('./mcp/servers.ts')).connectServers(wanted, run, launch.signal) : null;
  return {
    grant,
    workspace,
    instructions,
    tools: [...own, ...(servers?.tools.filter((tool) => grant.allows(tool.name)) ?? [])],
    async close() {
      await Promise.all([workspace.close(), servers?.close()]);
    },
  };
}
